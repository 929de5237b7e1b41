package halves

import (
	"context"
	"errors"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A Behaviour is what a thing does when it is created, updated or deleted. A thing
// is a resource with a name, a mode, private data and an identity.
type Behaviour func(ctx context.Context, operation, name, mode string) error

// SDKThing returns a thing on SDKv2.
func SDKThing(behave Behaviour) *sdk.Resource {
	do := func(operation string) func(context.Context, *sdk.ResourceData, any) sdkdiag.Diagnostics {
		return func(ctx context.Context, d *sdk.ResourceData, _ any) sdkdiag.Diagnostics {
			name := d.Get("name").(string)
			err := behave(ctx, operation, name, d.Get("mode").(string))
			d.SetId(name)
			identity, identityErr := d.Identity()
			return sdkdiag.FromErr(errors.Join(err, identityErr, identity.Set("name", name)))
		}
	}
	return &sdk.Resource{
		Schema: Arguments{"name": {Type: sdk.TypeString, Required: true}, "mode": {Type: sdk.TypeString, Optional: true}},
		Identity: &sdk.ResourceIdentity{SchemaFunc: func() Arguments {
			return Arguments{"name": {Type: sdk.TypeString, RequiredForImport: true}}
		}},
		Timeouts:      &sdk.ResourceTimeout{Create: sdk.DefaultTimeout(time.Minute)}, // which SDKv2 keeps in private data
		CreateContext: do("create"), ReadContext: do("read"), UpdateContext: do("update"), DeleteContext: do("delete"),
	}
}

// FrameworkThing returns a thing on the framework.
func FrameworkThing(typeName string, behave Behaviour) func() resource.Resource {
	return func() resource.Resource { return thing{typeName, behave} }
}

type thing struct {
	typeName string
	behave   Behaviour
}

func (t thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = t.typeName
}

func (thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}, "mode": schema.StringAttribute{Optional: true}}
}

func (thing) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"name": identityschema.StringAttribute{RequiredForImport: true}}
}

func (t thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics = append(t.do(ctx, "create", resp.State, resp.Identity), resp.Private.SetKey(ctx, "kept", []byte("true"))...)
}

func (t thing) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics = t.do(ctx, "read", req.State, resp.Identity)
}

func (t thing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics = t.do(ctx, "update", resp.State, resp.Identity)
}

func (t thing) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	resp.Diagnostics = t.do(ctx, "delete", req.State, nil)
}

func (t thing) do(ctx context.Context, operation string, state tfsdk.State, identity *tfsdk.ResourceIdentity) diag.Diagnostics {
	var name, mode types.String
	diagnostics := append(state.GetAttribute(ctx, path.Root("name"), &name), state.GetAttribute(ctx, path.Root("mode"), &mode)...)
	if err := t.behave(ctx, operation, name.ValueString(), mode.ValueString()); err != nil {
		diagnostics.AddError(err.Error(), "")
	}
	if identity != nil {
		diagnostics.Append(identity.SetAttribute(ctx, path.Root("name"), name)...)
	}
	return diagnostics
}
