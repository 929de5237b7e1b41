// Command lazy builds the SDKv2 half in its factory, where Serve overlaps it with the handshake.
package main

import (
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/examples/guide"
	"github.com/providermux/providermux/examples/guide/fwprovider"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

func main() { guide.Serve(newServer) }

func newServer() (*tf6muxserver.Server, error) {
	sdk := sync.OnceValue(sdkprovider.New)
	framework := fwprovider.New(func() any { return sdk().Meta() })
	return tf6muxserver.New(mux.Options{ConcurrentSchemas: true},
		tf6muxserver.V5("sdkv2", func() tfprotov5.ProviderServer { return sdk().GRPCProvider() }),
		tf6muxserver.V6("framework", providerserver.NewProtocol6(framework)).WithoutConfig(),
	)
}
