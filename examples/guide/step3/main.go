// Command step3 has files_note in both halves.
package main

import (
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/providermux/providermux/examples/files/fwprovider"
	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/examples/guide"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

func main() { guide.Serve(newServer) }

func newServer() (*tf6muxserver.Server, error) {
	sdk := sdkprovider.New()
	opts := mux.Options{Migrations: []mux.Migration{
		{Kind: mux.Resource, Name: "files_note", From: "sdkv2", To: "framework"},
	}}
	return tf6muxserver.New(opts,
		tf6muxserver.V5("sdkv2", sdk.GRPCProvider),
		tf6muxserver.V6("framework", providerserver.NewProtocol6(fwprovider.New(sdk.Meta))).WithoutConfig(),
	)
}
