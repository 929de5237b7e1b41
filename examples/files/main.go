// Command files is a Terraform provider for the files in one folder. Half of it
// is written with SDKv2 and half with the framework.
package main

import (
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/providermux/providermux/examples/files/fwprovider"
	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/sdkv2"
	"github.com/providermux/providermux/tf6muxserver"
)

func main() {
	server, err := newServer()
	if err != nil {
		log.Fatal(err)
	}
	if err := server.Serve("example.com/acme/files"); err != nil {
		log.Fatal(err)
	}
}

func newServer() (*tf6muxserver.Server, error) {
	sdk := sdkprovider.WithoutTypes()
	return tf6muxserver.New(
		mux.Options{
			Migrations: []mux.Migration{{Kind: mux.Resource, Name: "files_note", From: "sdkv2", To: "framework"}},
			Renames:    map[string]string{"files_text": "files_file"},
		},
		tf6muxserver.V5("sdkv2", sdkv2.Server(sdk, sdkprovider.Types)),
		tf6muxserver.V6("framework", providerserver.NewProtocol6(fwprovider.New(sdk.Meta))).WithoutConfig(),
	)
}
