// Command dropin is the files provider as it would be written for
// terraform-plugin-mux, with only the import paths changed.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/providermux/providermux/examples/files/fwprovider"
	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/tf5to6server"
	"github.com/providermux/providermux/tf6muxserver"
)

func main() {
	ctx := context.Background()
	sdk := sdkprovider.New()
	upgraded, err := tf5to6server.UpgradeServer(ctx, sdk.GRPCProvider)
	if err != nil {
		log.Fatal(err)
	}
	server, err := tf6muxserver.NewMuxServer(ctx,
		func() tfprotov6.ProviderServer { return upgraded },
		providerserver.NewProtocol6(framework{fwprovider.New(sdk.Meta)}),
	)
	if err != nil {
		log.Fatal(err)
	}
	if err := tf6server.Serve("example.com/acme/files", server.ProviderServer); err != nil {
		log.Fatal(err)
	}
}

// framework has what this style needs: a second copy of the provider block, and
// no type that the other half has too.
type framework struct{ *fwprovider.Provider }

// Schema matches the SDKv2 half only while FILES_DIRECTORY is unset.
func (framework) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"directory": schema.StringAttribute{Required: true, Description: "The directory that holds the files."},
	}}
}

func (framework) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{fwprovider.NewManifest}
}
