// Command borrow has the SDKv2 half borrow the client of the framework half.
package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/examples/guide"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

func main() { guide.Serve(newServer) }

func newServer() (*tf6muxserver.Server, error) {
	framework := &guide.Provider{}
	sdk := &schema.Provider{
		ResourcesMap: map[string]*schema.Resource{"files_file": sdkprovider.File()},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			return framework.Client, nil
		},
	}
	return tf6muxserver.New(mux.Options{},
		tf6muxserver.V5("sdkv2", sdk.GRPCProvider).WithoutConfig(),
		tf6muxserver.V6("framework", providerserver.NewProtocol6(framework)),
	)
}
