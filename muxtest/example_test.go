package muxtest_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

func ExampleFake() {
	fake := &muxtest.Fake{
		Types: map[mux.Kind][]string{mux.Resource: {"files_file"}},
		Before: func(_ context.Context, call muxtest.FakeCall) error {
			if call.RPC == "ApplyResourceChange" {
				return errors.New("the disk is full")
			}
			return nil
		},
	}
	server, err := tf6muxserver.New(mux.Options{}, tf6muxserver.V6("fake", fake.V6))
	if err != nil {
		log.Fatal(err)
	}

	resp, err := server.ApplyResourceChange(context.Background(), &tfprotov6.ApplyResourceChangeRequest{TypeName: "files_file"})
	fmt.Println(resp.Diagnostics[0].Summary, err)
	fmt.Println(fake.Calls())
	// Output:
	// Provider Call Failed <nil>
	// [{GetMetadata } {ApplyResourceChange files_file}]
}

func ExampleRolledBack() {
	newServer := func() (*tf6muxserver.Server, error) {
		types := map[mux.Kind][]string{mux.Resource: {"files_note"}}
		return tf6muxserver.New(
			mux.Options{Migrations: []mux.Migration{{Name: "files_note", From: "sdkv2", To: "framework"}}},
			tf6muxserver.V5("sdkv2", (&muxtest.Fake{Types: types}).V5),
			tf6muxserver.V6("framework", (&muxtest.Fake{Types: types}).V6),
		)
	}

	server, err := muxtest.RolledBack(newServer, "files_note")()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(server.Routes(context.Background()))
	// Output: [resource files_note -> sdkv2] <nil>
}

// The result of Shadow goes wherever newServer went in an acceptance test. The old member serves.
func ExampleShadow() {
	newServer := func() (*tf6muxserver.Server, error) {
		types := map[mux.Kind][]string{mux.Resource: {"files_note"}}
		return tf6muxserver.New(
			mux.Options{Migrations: []mux.Migration{{Name: "files_note", From: "sdkv2", To: "framework"}}},
			tf6muxserver.V5("sdkv2", (&muxtest.Fake{Types: types}).V5),
			tf6muxserver.V6("framework", (&muxtest.Fake{Types: types}).V6),
		)
	}
	t := &testing.T{} // the test's own

	server, err := muxtest.Shadow(t, newServer)()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(server.Routes(context.Background()))
	// Output: [resource files_note -> sdkv2] <nil>
}
