package ports

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/sdkcompat"
)

// Port is the implementation on the framework. As it stands it is a correct one.
type Port struct {
	Name string
	schema.Schema
	Upgraders map[int64]resource.StateUpgrader
	NoImport  bool
	// HasIdentity gives it one, which the hooks have to set.
	HasIdentity bool
	DataSource  datasource.DataSource

	OnValidate func(context.Context, resource.ValidateConfigRequest, *resource.ValidateConfigResponse)
	OnPlan     func(context.Context, *Backend, resource.ModifyPlanRequest, *resource.ModifyPlanResponse)
	OnCreate   func(context.Context, *resource.CreateResponse)
	// OnRead runs at the end of a read, whether that found the object or not.
	OnRead func(context.Context, *Backend, resource.ReadRequest, *resource.ReadResponse)
}

func newPort(name string) *Port {
	return &Port{Name: name, Schema: schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":    stable(),
			"arn":   stable(),
			"name":  schema.StringAttribute{Required: true, PlanModifiers: replace},
			"topic": carefulString(sdkcompat.ForceNew()),
			"text":  carefulString(),
		},
		Blocks: map[string]schema.Block{},
	}}
}

func (p *Port) resource() resource.Resource {
	if p.NoImport {
		return &thing{port: p}
	}
	if p.HasIdentity {
		return identified{importable{&thing{port: p}}}
	}
	return importable{&thing{port: p}}
}

type thing struct {
	port    *Port
	backend *Backend
}

type importable struct{ *thing }

func (importable) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

type identified struct{ importable }

func (identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"id": identityschema.StringAttribute{RequiredForImport: true}}
}

func (t *thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = t.port.Name
}

func (t *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = t.port.Schema
}

func (t *thing) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	t.backend, _ = req.ProviderData.(*Backend)
}

func (t *thing) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return t.port.Upgraders
}

func (t *thing) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if t.port.OnValidate != nil {
		t.port.OnValidate(ctx, req, resp)
	}
}

func (t *thing) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if t.port.OnPlan != nil {
		t.port.OnPlan(ctx, t.backend, req, resp)
	}
}

func (t *thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if resp.Diagnostics = t.write(ctx, req.Plan, &resp.State); t.port.OnCreate != nil {
		t.port.OnCreate(ctx, resp)
	}
}

func (t *thing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = t.write(ctx, req.Plan, &resp.State)
}

func (t *thing) write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) (diagnostics diag.Diagnostics) {
	var err error
	state.Raw, err = tftypes.Transform(plan.Raw, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsKnown() {
			return v, nil
		}
		return tftypes.NewValue(v.Type(), nil), nil
	})
	r := Record{get(ctx, state, "name").ValueString(), get(ctx, state, "topic").ValueString(), get(ctx, state, "text").ValueString()}
	report(&diagnostics, err, t.backend.Put(r))
	return append(diagnostics, store(ctx, state, r)...)
}

func (t *thing) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r, err := t.backend.Get(get(ctx, &req.State, "id").ValueString())
	if report(&resp.Diagnostics, err); r == nil {
		resp.State.RemoveResource(ctx)
	} else {
		resp.Diagnostics.Append(store(ctx, &resp.State, *r)...)
	}
	if t.port.OnRead != nil {
		t.port.OnRead(ctx, t.backend, req, resp)
	}
}

func (t *thing) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	report(&resp.Diagnostics, t.backend.Delete(get(ctx, &req.State, "id").ValueString()))
}

// store leaves null as it is where the backend has "".
func store(ctx context.Context, state *tfsdk.State, r Record) (diagnostics diag.Diagnostics) {
	for name, text := range map[string]string{"id": r.Name, "arn": "arn:" + r.Name, "name": r.Name, "topic": r.Topic, "text": r.Text} {
		if get(ctx, state, name).ValueString() != text {
			diagnostics.Append(state.SetAttribute(ctx, path.Root(name), text)...)
		}
	}
	return diagnostics
}

func get(ctx context.Context, state *tfsdk.State, name string) (text types.String) {
	state.GetAttribute(ctx, path.Root(name), &text)
	return text
}

func report(diagnostics *diag.Diagnostics, errs ...error) {
	for _, err := range errs {
		if err != nil {
			diagnostics.AddError("Backend Failed", err.Error())
		}
	}
}
