package ports

// A data source that returns its inputs, and a nonce that differs on every read.

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
)

func oldEcho() *sdk.Resource {
	text := &sdk.Schema{Type: sdk.TypeString}
	return &sdk.Resource{
		Schema: halves.Arguments{
			"inputs":  {Type: sdk.TypeMap, Required: true, Elem: text},
			"outputs": {Type: sdk.TypeMap, Computed: true, Elem: text},
			"nonce":   {Type: sdk.TypeString, Computed: true},
		},
		ReadContext: func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
			d.SetId("echo")
			return diag.FromErr(errors.Join(d.Set("outputs", d.Get("inputs")), d.Set("nonce", rand.Text())))
		},
	}
}

type echo struct {
	name  string
	fault echoFault
}

type echoFault int

const (
	noFault echoFault = iota
	passesNullAsEmpty
	dropsEmptyEntries
	failsOnNull
	returnsNullForEmpty
)

// echoing returns the case of a data source with a fault, whose test has those inputs.
func echoing(fault echoFault, inputs string) Case {
	return Case{
		Data: "inputs = " + inputs,
		Old:  func(o *Old) { o.DataSource = oldEcho() },
		Port: func(p *Port, faulty bool) {
			p.DataSource = echo{name: p.Name}
			if faulty {
				p.DataSource = echo{name: p.Name, fault: fault}
			}
		},
	}
}

func (e echo) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = e.name
}

func (echo) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":      schema.StringAttribute{Computed: true},
		"nonce":   schema.StringAttribute{Computed: true},
		"inputs":  schema.MapAttribute{Required: true, ElementType: types.StringType},
		"outputs": schema.MapAttribute{Computed: true, ElementType: types.StringType},
	}
}

func (e echo) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var inputs map[string]types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("inputs"), &inputs)...)
	if e.fault == failsOnNull {
		resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("inputs"), new(map[string]string))...)
	}
	outputs := map[string]string{}
	for key, entry := range inputs {
		if entry.IsNull() && e.fault != passesNullAsEmpty {
			continue
		}
		if entry.ValueString() == "" && e.fault == dropsEmptyEntries {
			continue
		}
		outputs[key] = entry.ValueString()
	}
	if len(outputs) == 0 && e.fault == returnsNullForEmpty {
		outputs = nil
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("outputs"), outputs)...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), "echo")...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("nonce"), rand.Text())...)
}
