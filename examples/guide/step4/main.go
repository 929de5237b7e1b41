// Command step4 has deleted the old files_note.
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
	delete(sdk.ResourcesMap, "files_note") // in your provider, delete its code
	return tf6muxserver.New(mux.Options{},
		tf6muxserver.V5("sdkv2", sdk.GRPCProvider),
		tf6muxserver.V6("framework", providerserver.NewProtocol6(fwprovider.New(sdk.Meta))).WithoutConfig(),
	)
}
