package guide

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/providermux/providermux/examples/files/folder"
	"github.com/providermux/providermux/examples/files/fwprovider"
)

// Provider is a framework half that has taken over the provider block.
type Provider struct {
	Client *folder.Folder // set by Configure
}

// Metadata names the provider.
func (*Provider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "files"
}

// Schema declares the provider block.
func (*Provider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"directory": schema.StringAttribute{Required: true}}
}

// Configure opens the client. An unknown directory is an error.
func (o *Provider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var directory string
	if resp.Diagnostics = req.Config.GetAttribute(ctx, path.Root("directory"), &directory); resp.Diagnostics.HasError() {
		return
	}
	client, err := folder.Open(directory)
	if err != nil {
		resp.Diagnostics.AddAttributeError(path.Root("directory"), "Invalid Directory", err.Error())
	}
	o.Client, resp.ResourceData = client, client
}

// Resources returns the resources that are on the framework.
func (*Provider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{fwprovider.NewManifest, fwprovider.NewNote}
}

// DataSources returns none.
func (*Provider) DataSources(context.Context) []func() datasource.DataSource { return nil }
