package servers

import (
	"context"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
)

// old is the implementation on SDKv2.
type old struct{ api API }

func (o old) resource() *sdk.Resource {
	forceNewString := func() *sdk.Schema { return &sdk.Schema{Type: sdk.TypeString, Optional: true, ForceNew: true} }
	return &sdk.Resource{
		Schema: halves.Arguments{
			"name":     {Type: sdk.TypeString, Required: true, ForceNew: true},
			"text":     {Type: sdk.TypeString, Optional: true},
			"topic":    forceNewString(),
			"class":    forceNewString(),
			"password": {Type: sdk.TypeString, Optional: true, ForceNew: true, Sensitive: true},
			"tier":     {Type: sdk.TypeString, Optional: true, ForceNew: true, Default: "standard"},
			"zone": {Type: sdk.TypeString, Optional: true, ForceNew: true, DiffSuppressFunc: func(_, stored, configured string, _ *sdk.ResourceData) bool {
				return strings.EqualFold(stored, configured)
			}},
			"key":     {Type: sdk.TypeString, Optional: true, ForceNew: true, StateFunc: func(text any) string { return digest(text.(string)) }},
			"keepers": {Type: sdk.TypeMap, Optional: true, ForceNew: true, Elem: &sdk.Schema{Type: sdk.TypeString}},
			"hash":    {Type: sdk.TypeString, Computed: true, ForceNew: true},
			"region":  {Type: sdk.TypeString, Optional: true, Computed: true, ForceNew: true},
			"token":   {Type: sdk.TypeString, Computed: true, Sensitive: true},
			"rule": {Type: sdk.TypeSet, Optional: true, ForceNew: true, Elem: &sdk.Resource{Schema: halves.Arguments{
				"port":    {Type: sdk.TypeInt, Required: true, ForceNew: true},
				"note":    forceNewString(),
				"rule_id": {Type: sdk.TypeString, Computed: true},
			}}},
			"disk": {Type: sdk.TypeList, Optional: true, ForceNew: true, MaxItems: 1, Elem: &sdk.Resource{Schema: halves.Arguments{
				"size": {Type: sdk.TypeInt, Optional: true, ForceNew: true},
			}}},
		},
		Importer:      &sdk.ResourceImporter{StateContext: sdk.ImportStatePassthroughContext},
		CustomizeDiff: o.customizeDiff,
		CreateContext: o.create,
		ReadContext:   o.read,
		UpdateContext: o.update,
		DeleteContext: o.delete,
	}
}

func (o old) customizeDiff(_ context.Context, d *sdk.ResourceDiff, _ any) (err error) {
	for name, text := range o.api.derived(d.Get("name").(string)) {
		configured := !d.GetRawConfig().GetAttr(name).IsNull()
		if !configured && d.Get(name) != text {
			err = errors.Join(err, d.SetNew(name, text))
		}
	}
	return err
}

func (o old) create(ctx context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
	text := func(name string) string { return d.Get(name).(string) }
	s := Server{
		Name: text("name"), Text: text("text"), Topic: text("topic"), Zone: text("zone"), Class: text("class"),
		Hash: text("hash"), Region: text("region"), DiskSize: int64(d.Get("disk.0.size").(int)),
	}
	for _, element := range d.Get("rule").(*sdk.Set).List() {
		rule := element.(map[string]any)
		s.Rules = append(s.Rules, Rule{Port: int64(rule["port"].(int)), Note: rule["note"].(string)})
	}
	d.SetId(s.Name)
	if err := errors.Join(o.api.Put("create", s), d.Set("token", tokenOf(s.Name))); err != nil {
		return diag.FromErr(err)
	}
	return o.read(ctx, d, meta)
}

func (o old) read(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
	s, err := o.api.Get(d.Id())
	if err != nil {
		return diag.FromErr(err)
	}
	if s == nil {
		d.SetId("")
		return nil
	}
	var rules, disks []map[string]any
	for _, rule := range s.Rules {
		rules = append(rules, map[string]any{"port": rule.Port, "note": rule.Note, "rule_id": rule.id()})
	}
	if s.DiskSize > 0 {
		disks = append(disks, map[string]any{"size": s.DiskSize})
	}
	err = errors.Join(d.Set("rule", rules), d.Set("disk", disks))
	for name, text := range s.readStrings() {
		err = errors.Join(err, d.Set(name, text))
	}
	return diag.FromErr(err)
}

// readStrings returns the strings that a Read stores.
func (s *Server) readStrings() map[string]string {
	return map[string]string{"name": s.Name, "text": s.Text, "topic": s.Topic, "zone": s.Zone, "hash": s.Hash, "region": s.Region}
}

func (o old) update(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
	return diag.FromErr(o.api.SetText(d.Id(), d.Get("text").(string)))
}

func (o old) delete(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
	return diag.FromErr(o.api.Delete(d.Id()))
}
