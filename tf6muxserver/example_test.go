package tf6muxserver_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

// In a provider the factories come from the SDKs. Here they come from fakes.
func ExampleNew() {
	owner := &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_file"}, mux.DataSource: {"files_file"}}}
	borrower := &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_manifest"}, mux.Function: {"checksum"}}}

	server, err := tf6muxserver.New(mux.Options{},
		tf6muxserver.V6("owner", owner.V6),
		tf6muxserver.V5("borrower", borrower.V5).WithoutConfig(),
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
	// resource     files_file      owner
	// resource     files_manifest  borrower
	// data source  files_file      owner
	// function     checksum        borrower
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

func ExampleServer_Validate() {
	types := map[mux.Kind][]string{mux.Resource: {"files_note"}}
	server, err := tf6muxserver.New(mux.Options{},
		tf6muxserver.V6("sdkv2", (&muxtest.Fake{Types: types}).V6),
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
