package ports

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
)

// Old is the implementation on SDKv2. Its topic forces a replacement, and its Read
// stores "" for a topic or a text that is not set.
type Old struct {
	*sdk.Resource
	// OnRead runs at the end of a read that found the object.
	OnRead     func(*sdk.ResourceData, *Backend) error
	DataSource *sdk.Resource
}

func newOld() *Old {
	o := &Old{}
	o.Resource = &sdk.Resource{
		Schema: halves.Arguments{
			"name":  {Type: sdk.TypeString, Required: true, ForceNew: true},
			"topic": forceNew(sdk.TypeString),
			"text":  {Type: sdk.TypeString, Optional: true},
			"arn":   {Type: sdk.TypeString, Computed: true},
		},
		Importer:      &sdk.ResourceImporter{StateContext: sdk.ImportStatePassthroughContext},
		CreateContext: o.write, ReadContext: o.read, UpdateContext: o.write,
		DeleteContext: func(_ context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
			backend := meta.(*Backend)
			return diag.FromErr(errors.Join(backend.Delete(d.Id()), backend.Tell("delete-timeout", d.Timeout(sdk.TimeoutDelete).String())))
		},
	}
	return o
}

func (o *Old) write(ctx context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
	d.SetId(d.Get("name").(string))
	if err := meta.(*Backend).Put(Record{d.Id(), d.Get("topic").(string), d.Get("text").(string)}); err != nil {
		return diag.FromErr(err)
	}
	return o.read(ctx, d, meta)
}

func (o *Old) read(_ context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
	r, err := meta.(*Backend).Get(d.Id())
	if r == nil {
		d.SetId("")
		return diag.FromErr(err)
	}
	if o.OnRead != nil {
		err = o.OnRead(d, meta.(*Backend))
	}
	return diag.FromErr(errors.Join(err, d.Set("name", r.Name), d.Set("topic", r.Topic), d.Set("text", r.Text), d.Set("arn", "arn:"+r.Name)))
}

func forceNew(typ sdk.ValueType) *sdk.Schema {
	return &sdk.Schema{Type: typ, Optional: true, ForceNew: true}
}

// adding gives the old implementation one more argument.
func adding(name string, argument func() *sdk.Schema) func(*Old) {
	return func(o *Old) { o.Schema[name] = argument() }
}

func forceNewString() *sdk.Schema { return forceNew(sdk.TypeString) }

func forceNewMap() *sdk.Schema {
	argument := forceNew(sdk.TypeMap)
	argument.Elem = &sdk.Schema{Type: sdk.TypeString}
	return argument
}

func hashed() *sdk.Schema {
	argument := forceNewString()
	argument.Sensitive, argument.StateFunc = true, func(text any) string { return digest(text.(string)) }
	return argument
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
