package fwprovider

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/providermux/providermux/examples/files/folder"
)

type secret struct {
	folder *folder.Folder
}

func (*secret) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = "files_secret"
}

func (*secret) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema = schema.Schema{
		Description: "The content of a file, kept out of the plan and the state.",
		Attributes: map[string]schema.Attribute{
			"path":    schema.StringAttribute{Required: true},
			"content": schema.StringAttribute{Computed: true, Sensitive: true},
		},
	}
}

func (e *secret) Configure(_ context.Context, req ephemeral.ConfigureRequest, _ *ephemeral.ConfigureResponse) {
	e.folder, _ = req.ProviderData.(*folder.Folder)
}

func (e *secret) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	var model struct {
		Path    string       `tfsdk:"path"`
		Content types.String `tfsdk:"content"`
	}
	if resp.Diagnostics = req.Config.Get(ctx, &model); resp.Diagnostics.HasError() {
		return
	}
	content, found, err := e.folder.Read(model.Path)
	if err == nil && !found {
		err = fmt.Errorf("there is no file %q", model.Path)
	}
	if !failed(&resp.Diagnostics, err) {
		model.Content = types.StringValue(content)
		resp.Diagnostics = resp.Result.Set(ctx, model)
	}
}
