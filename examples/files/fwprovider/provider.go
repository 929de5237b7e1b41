// Package fwprovider is the framework half of the provider. It declares no
// provider block, and borrows the client of the SDKv2 half.
package fwprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/providermux/providermux/examples/files/folder"
)

// Provider is the framework half.
type Provider struct {
	meta func() any
}

// New returns the framework half. The mux configures it after the SDKv2 half,
// so by then meta returns the client.
func New(meta func() any) *Provider {
	return &Provider{meta: meta}
}

// Metadata names the provider.
func (*Provider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "files"
}

// Schema declares nothing: the SDKv2 half owns the provider block.
func (*Provider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

// Configure hands the borrowed client to everything in this half.
func (p *Provider) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	client := p.meta()
	resp.ResourceData, resp.DataSourceData, resp.ListResourceData = client, client, client
	resp.EphemeralResourceData, resp.ActionData = client, client
}

// Resources returns files_manifest and files_note.
func (*Provider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{NewManifest, NewNote}
}

// DataSources returns none.
func (*Provider) DataSources(context.Context) []func() datasource.DataSource { return nil }

// Functions returns checksum.
func (*Provider) Functions(context.Context) []func() function.Function {
	return []func() function.Function{func() function.Function { return checksum{} }}
}

// EphemeralResources returns files_secret.
func (*Provider) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{func() ephemeral.EphemeralResource { return &secret{} }}
}

// Actions returns files_append.
func (*Provider) Actions(context.Context) []func() action.Action {
	return []func() action.Action{func() action.Action { return &appendLine{} }}
}

// withFolder gives a resource the client. It is nil until the provider is configured.
type withFolder struct {
	folder *folder.Folder
}

func (w *withFolder) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	w.folder, _ = req.ProviderData.(*folder.Folder)
}

// failed adds err, if any, and reports whether there is an error by now.
func failed(diagnostics *diag.Diagnostics, err error) bool {
	if err != nil {
		diagnostics.AddError("File Operation Failed", err.Error())
	}
	return diagnostics.HasError()
}
