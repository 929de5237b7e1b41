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
			"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
			// SDKv2 stored "" for these when they were not set.
			"topic": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{KeepEmpty{}, ForceNew()}},
			"text":  schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{KeepEmpty{}}},
		},
	}
}

func (r *note) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = r.write(ctx, req.Plan, &resp.State)
}

func (r *note) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = r.write(ctx, req.Plan, &resp.State)
}

func (r *note) write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var model noteModel
	diagnostics := plan.Get(ctx, &model)
	model.ID = types.StringValue(folder.NotePath(model.Topic.ValueString(), model.Name.ValueString()))
	if diagnostics.HasError() || failed(&diagnostics, r.folder.Write(model.ID.ValueString(), model.Text.ValueString())) {
		return diagnostics
	}
	return state.Set(ctx, model)
}

func (r *note) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var model noteModel
	if resp.Diagnostics = req.State.Get(ctx, &model); resp.Diagnostics.HasError() {
		return
	}
	switch text, found, err := r.folder.Read(model.ID.ValueString()); {
	case failed(&resp.Diagnostics, err):
	case !found:
		resp.State.RemoveResource(ctx)
	case text != model.Text.ValueString(): // or else null would turn into ""
		model.Text = types.StringValue(text)
		resp.Diagnostics = resp.State.Set(ctx, model)
	}
}

func (r *note) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var model noteModel
	if resp.Diagnostics = req.State.Get(ctx, &model); !resp.Diagnostics.HasError() {
		failed(&resp.Diagnostics, r.folder.Remove(model.ID.ValueString()))
	}
}
