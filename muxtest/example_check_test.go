package muxtest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

// Both members declare the provider block, and their copies have drifted apart.
func ExampleCheck() {
	newServer := func() (*tf6muxserver.Server, error) {
		sdk := declaring(&tfprotov6.SchemaAttribute{Name: "token", Type: tftypes.String, Optional: true, Sensitive: true})
		framework := declaring(&tfprotov6.SchemaAttribute{Name: "token", Type: tftypes.String, Optional: true})
		return tf6muxserver.New(mux.Options{},
			tf6muxserver.V5("sdkv2", sdk.V5),
			tf6muxserver.V6("framework", framework.V6),
		)
	}

	t := printingT{} // in a test, its own *testing.T
	muxtest.Check(t, newServer)
	// Output:
	// Invalid Provider Server Combination
	//
	// "sdkv2" and "framework" declare different provider schemas. This is a bug in the provider, not in your configuration: please report it to its developers.
	//
	//   token: sensitive in "sdkv2", not sensitive in "framework"
	//     Add Sensitive where it is missing, so that the value stays hidden. The
	//     lasting fix is WithoutConfig or MergeProviderSchemas.
}

// declaring returns a member whose provider block has one argument.
func declaring(argument *tfprotov6.SchemaAttribute) *muxtest.Fake {
	block := &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{argument}}
	return &muxtest.Fake{Provider: &tfprotov6.Schema{Block: block}}
}

// A printingT stands in for the *testing.T that an example lacks. It prints the failures.
type printingT struct{ testing.TB }

func (printingT) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }
func (printingT) Logf(string, ...any)               {}
func (printingT) Helper()                           {}
func (printingT) Context() context.Context          { return context.Background() }
