// Command step2 adds a framework member, with resources of its own. It is the README's main.go.
package main

import (
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/providermux/providermux/examples/files/sdkprovider" // your SDKv2 provider
	"github.com/providermux/providermux/examples/guide/fwprovider"  // your framework provider
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

func newServer() (*tf6muxserver.Server, error) {
	sdk := sdkprovider.New()
	framework := fwprovider.New(sdk.Meta) // it declares no provider block, and uses the SDKv2 client
	return tf6muxserver.New(mux.Options{},
		tf6muxserver.V5("sdkv2", sdk.GRPCProvider),
		tf6muxserver.V6("framework", providerserver.NewProtocol6(framework)).WithoutConfig(),
	)
}

func main() {
	server, err := newServer()
	if err == nil {
		err = server.Serve("example.com/acme/files")
	}
	if err != nil {
		log.Fatal(err)
	}
}
