package tf6muxserver_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

// In a provider the factories come from the SDKs. Here they come from fakes.
func ExampleNew() {
	sdk := &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_file"}, mux.DataSource: {"files_file"}}}
	framework := &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_manifest"}, mux.Function: {"checksum"}}}

	server, err := tf6muxserver.New(mux.Options{},
		tf6muxserver.V5("sdkv2", sdk.V5),
		tf6muxserver.V6("framework", framework.V6).WithoutConfig(),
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
	// KIND         NAME            MEMBER
	// resource     files_file      sdkv2
	// resource     files_manifest  framework
	// data source  files_file      sdkv2
	// function     checksum        framework
}

func ExampleNewMuxServer() {
	first := &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_file"}}}
	second := &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_manifest"}}}

	ctx := context.Background()
	server, err := tf6muxserver.NewMuxServer(ctx, first.V6, second.V6)
	if err != nil {
		log.Fatal(err)
	}
	resp, err := server.ProviderServer().ReadResource(ctx, &tfprotov6.ReadResourceRequest{TypeName: "files_flie"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(resp.Diagnostics[0].Detail)
	// Output: This provider has no resource named "files_flie". Did you mean "files_file"?
}

// This is a provider's main function. The CLI starts the program, and stops it. With -debug
// you start it yourself, and it prints the variable with which a CLI attaches to it.
func ExampleServer_Serve() {
	debug := flag.Bool("debug", false, "wait for a CLI to attach")
	flag.Parse()
	var opts []tf6server.ServeOpt
	if *debug {
		opts = append(opts, tf6server.WithManagedDebug())
	}

	var sdk, framework muxtest.Fake
	server, err := tf6muxserver.New(mux.Options{},
		tf6muxserver.V5("sdkv2", sdk.V5),
		tf6muxserver.V6("framework", framework.V6).WithoutConfig(),
	)
	if err != nil {
		log.Fatal(err)
	}
	if err := server.Serve("example.com/acme/files", opts...); err != nil {
		log.Fatal(err)
	}
}

func ExampleServer_Validate() {
	types := map[mux.Kind][]string{mux.Resource: {"files_note"}}
	server, err := tf6muxserver.New(mux.Options{},
		tf6muxserver.V5("sdkv2", (&muxtest.Fake{Types: types}).V5),
		tf6muxserver.V6("framework", (&muxtest.Fake{Types: types}).V6),
	)
	if err != nil {
		log.Fatal(err)
	}

	var findings mux.Findings
	if errors.As(server.Validate(context.Background()), &findings) {
		for _, f := range findings {
			fmt.Println(f.Severity, f.Code, f.Member)
		}
	}

	var conflict *mux.Conflict
	if errors.As(server.Validate(context.Background()), &conflict) {
		fmt.Println(conflict.Members, conflict.Differences[0].Path, conflict.Differences[0].Field)
	}
	// Output:
	// error duplicate-type framework
	// [sdkv2 framework] files_note owner
}
