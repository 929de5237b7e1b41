package tf5muxserver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf5muxserver"
)

// In a provider the factories come from the SDKs. In these examples they come from fakes.
var (
	sdkProvider       = &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_file"}}}
	frameworkProvider = &muxtest.Fake{Types: map[mux.Kind][]string{mux.Function: {"checksum"}}}
)

// Both SDKs speak protocol 5, so both members are V5.
func ExampleNew() {
	server, err := tf5muxserver.New(mux.Options{},
		tf5muxserver.V5("sdkv2", sdkProvider.V5),
		tf5muxserver.V5("framework", frameworkProvider.V5).WithoutConfig(),
	)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(server.Routes(context.Background()))
	// Output: [resource files_file -> sdkv2 function checksum -> framework] <nil>
}

// This is the main function of a provider that was written for terraform-plugin-mux.
func ExampleNewMuxServer() {
	factories := []func() tfprotov5.ProviderServer{sdkProvider.V5, frameworkProvider.V5}
	server, err := tf5muxserver.NewMuxServer(context.Background(), factories...)
	if err != nil {
		log.Fatal(err)
	}
	if err := tf5server.Serve("example.com/acme/files", server.ProviderServer); err != nil {
		log.Fatal(err)
	}
}

// The mux names what protocol 5 cannot carry.
func ExampleV6() {
	nested := &tfprotov6.SchemaObject{Nesting: tfprotov6.SchemaObjectNestingModeSingle}
	member := &muxtest.Fake{Provider: &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{
		Attributes: []*tfprotov6.SchemaAttribute{{Name: "retry", NestedType: nested, Optional: true}},
	}}}

	server, err := tf5muxserver.New(mux.Options{}, tf5muxserver.V6("framework", member.V6))
	if err != nil {
		log.Fatal(err)
	}
	resp, err := server.GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(resp.Diagnostics[0].Detail)
	// Output:
	// "framework" uses what protocol 5 cannot carry. This is a bug in the provider, not in your configuration: please report it to its developers.
	//
	//   the provider block: nested attribute retry
	//
	// Serve the provider on protocol 6, with tf6muxserver. Nested attributes can also become blocks or attributes of object type.
}

// This is a provider's main function. The CLI starts the program, and stops it.
func ExampleServer_Serve() {
	server, err := tf5muxserver.New(mux.Options{},
		tf5muxserver.V5("sdkv2", sdkProvider.V5),
		tf5muxserver.V5("framework", frameworkProvider.V5).WithoutConfig(),
	)
	if err != nil {
		log.Fatal(err)
	}
	if err := server.Serve("example.com/acme/files"); err != nil {
		log.Fatal(err)
	}
}
