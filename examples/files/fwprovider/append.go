package fwprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/action/schema"

	"github.com/providermux/providermux/examples/files/folder"
)

type appendLine struct {
	folder *folder.Folder
}

func (*appendLine) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = "files_append"
}

func (*appendLine) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema = schema.Schema{
		Description: "Appends a line to a file, such as a log.",
		Attributes: map[string]schema.Attribute{
			"path": schema.StringAttribute{Required: true},
			"line": schema.StringAttribute{Required: true},
		},
	}
}

func (a *appendLine) Configure(_ context.Context, req action.ConfigureRequest, _ *action.ConfigureResponse) {
	a.folder, _ = req.ProviderData.(*folder.Folder)
}

func (a *appendLine) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	var model struct {
		Path string `tfsdk:"path"`
		Line string `tfsdk:"line"`
	}
	if resp.Diagnostics = req.Config.Get(ctx, &model); resp.Diagnostics.HasError() {
		return
	}
	resp.SendProgress(action.InvokeProgressEvent{Message: "Appending to " + model.Path})
	failed(&resp.Diagnostics, a.folder.Append(model.Path, model.Line+"\n"))
}
