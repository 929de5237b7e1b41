package fwprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/providermux/providermux/examples/files/folder"
	"github.com/providermux/providermux/sdkcompat"
)

// NewNote returns the new implementation of files_note.
func NewNote() resource.Resource { return &note{} }

type note struct{ withFolder }

type noteModel struct {
	ID    types.String `tfsdk:"id"`
	Name  types.String `tfsdk:"name"`
	Topic types.String `tfsdk:"topic"`
	Text  types.String `tfsdk:"text"`
}

func (*note) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "files_note"
}

func (*note) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Description: "A note, filed under an optional topic.",
		Attributes: map[string]schema.Attribute{
			"id":   schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
			"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{sdkcompat.ForceNew()}},
			// SDKv2 stored "" for these when they were not set.
			"topic": schema.StringAttribute{
				Optional:      true,
				Computed:      true,
				PlanModifiers: []planmodifier.String{sdkcompat.KeepEmpty(), sdkcompat.ForceNew()},
			},
			"text": schema.StringAttribute{
				Optional:      true,
				Computed:      true,
				PlanModifiers: []planmodifier.String{sdkcompat.KeepEmpty()},
			},
		},
	}
}

func (*note) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	sdkcompat.RestoreComputed(ctx, req, resp)
}

func (r *note) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = r.write(ctx, req.Plan, &resp.State)
	sdkcompat.RestoreEmpty(ctx, req.Plan, &resp.State)
}

func (r *note) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = r.write(ctx, req.Plan, &resp.State)
	sdkcompat.RestoreEmpty(ctx, req.Plan, &resp.State)
}

func (r *note) write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var model noteModel
	diagnostics := plan.Get(ctx, &model)
	if diagnostics.HasError() {
		return diagnostics
	}
	id := folder.NotePath(model.Topic.ValueString(), model.Name.ValueString())
	err := r.folder.Write(id, model.Text.ValueString())
	if failed(&diagnostics, err) {
		return diagnostics
	}
	model.ID = types.StringValue(id)
	return state.Set(ctx, model)
}

func (r *note) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var model noteModel
	resp.Diagnostics = req.State.Get(ctx, &model)
	if resp.Diagnostics.HasError() {
		return
	}
	text, found, err := r.folder.Read(model.ID.ValueString())
	if failed(&resp.Diagnostics, err) {
		return
	}
	if !found {
		resp.State.RemoveResource(ctx)
		return
	}
	model.Text = types.StringValue(text)
	resp.Diagnostics.Append(resp.State.Set(ctx, model)...)
	sdkcompat.RestoreEmpty(ctx, req.State, &resp.State)
}

func (r *note) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var model noteModel
	resp.Diagnostics = req.State.Get(ctx, &model)
	if resp.Diagnostics.HasError() {
		return
	}
	failed(&resp.Diagnostics, r.folder.Remove(model.ID.ValueString()))
}
