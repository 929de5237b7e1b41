package fwprovider

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// NewManifest returns files_manifest. It has a map of objects and a map of maps,
// which SDKv2 cannot express.
func NewManifest() resource.Resource { return &manifest{} }

type manifest struct{ withFolder }

// manifestModel is both the resource's state and the content of its file.
type manifestModel struct {
	Path     string                       `json:"-"        tfsdk:"path"`
	Services map[string]service           `json:"services" tfsdk:"services"`
	Settings map[string]map[string]string `json:"settings" tfsdk:"settings"`
}

type service struct {
	Image string `json:"image" tfsdk:"image"`
	Port  int64  `json:"port"  tfsdk:"port"`
}

func (*manifest) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "files_manifest"
}

func (*manifest) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	// An object type, unlike a nested attribute, also fits protocol 5.
	serviceType := types.ObjectType{AttrTypes: map[string]attr.Type{"image": types.StringType, "port": types.Int64Type}}
	resp.Schema = schema.Schema{
		Description: "A JSON file that lists services, and settings by environment.",
		Attributes: map[string]schema.Attribute{
			"path":     schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
			"services": schema.MapAttribute{Required: true, ElementType: serviceType},
			"settings": schema.MapAttribute{Optional: true, ElementType: types.MapType{ElemType: types.StringType}},
		},
	}
}

func (r *manifest) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = r.write(ctx, req.Plan, &resp.State)
}

func (r *manifest) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = r.write(ctx, req.Plan, &resp.State)
}

func (r *manifest) write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var model manifestModel
	diagnostics := plan.Get(ctx, &model)
	content, err := json.MarshalIndent(model, "", "  ")
	if failed(&diagnostics, err) || failed(&diagnostics, r.folder.Write(model.Path, string(content)+"\n")) {
		return diagnostics
	}
	return state.Set(ctx, model)
}

func (r *manifest) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var prior manifestModel
	if resp.Diagnostics = req.State.Get(ctx, &prior); resp.Diagnostics.HasError() {
		return
	}
	current := manifestModel{Path: prior.Path}
	switch content, found, err := r.folder.Read(prior.Path); {
	case failed(&resp.Diagnostics, err):
	case !found:
		resp.State.RemoveResource(ctx)
	case !failed(&resp.Diagnostics, json.Unmarshal([]byte(content), &current)):
		resp.Diagnostics.Append(resp.State.Set(ctx, current)...)
	}
}

func (r *manifest) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var model manifestModel
	if resp.Diagnostics = req.State.Get(ctx, &model); !resp.Diagnostics.HasError() {
		failed(&resp.Diagnostics, r.folder.Remove(model.Path))
	}
}
