package reference_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/examples/guide/fwprovider"
	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf6muxserver"
)

// The main function of a provider on protocol 6.
func Example_serveProtocol6() {
	sdk := sdkprovider.New()
	framework := fwprovider.New(sdk.Meta)

	server, err := tf6muxserver.New(mux.Options{},
		tf6muxserver.V5("sdkv2", sdk.GRPCProvider),
		tf6muxserver.V6("framework", providerserver.NewProtocol6(framework)).WithoutConfig(),
	)
	if err != nil {
		log.Fatal(err)
	}
	if err := server.Serve("example.com/acme/files"); err != nil {
		log.Fatal(err)
	}
}

// The main function of a provider on protocol 5.
func Example_serveProtocol5() {
	sdk := sdkprovider.New()
	framework := halves.Framework{} // yours, which must have no nested attributes

	server, err := tf5muxserver.New(mux.Options{},
		tf5muxserver.V5("sdkv2", sdk.GRPCProvider),
		tf5muxserver.V5("framework", providerserver.NewProtocol5(framework)).WithoutConfig(),
	)
	if err != nil {
		log.Fatal(err)
	}
	if err := server.Serve("example.com/acme/files"); err != nil {
		log.Fatal(err)
	}
}

// Which SDK serves each type.
func Example_routes() {
	sdk := sdkprovider.New()
	server, err := tf6muxserver.New(mux.Options{},
		tf6muxserver.V5("sdkv2", sdk.GRPCProvider),
		tf6muxserver.V6("framework", providerserver.NewProtocol6(fwprovider.New(sdk.Meta))).WithoutConfig(),
	)
	if err != nil {
		log.Fatal(err)
	}
	routes, err := server.Routes(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(mux.Table(routes))
	// Output:
	// KIND                NAME            MEMBER
	// resource            files_file      sdkv2
	// resource            files_manifest  framework
	// resource            files_note      sdkv2
	// resource            files_text      sdkv2
	// data source         files_file      sdkv2
	// ephemeral resource  files_secret    framework
	// function            checksum        framework
	// action              files_append    framework
}
