package reference_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	sdkschema "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

// The two provider blocks look alike. But SDKv2 serves a required argument as optional once
// its DefaultFunc gives a value, so the provider would fail for users who set the variable.
func Example_check() {
	newServer := func() (*tf6muxserver.Server, error) {
		sdk := &sdkschema.Provider{Schema: map[string]*sdkschema.Schema{
			"token": {Type: sdkschema.TypeString, Required: true, DefaultFunc: sdkschema.EnvDefaultFunc("FILES_TOKEN", nil)},
		}}
		framework := halves.Framework{Block: schema.Schema{Attributes: map[string]schema.Attribute{
			"token": schema.StringAttribute{Required: true},
		}}}
		return tf6muxserver.New(mux.Options{},
			tf6muxserver.V5("sdkv2", sdk.GRPCProvider),
			tf6muxserver.V6("framework", providerserver.NewProtocol6(framework)),
		)
	}

	muxtest.Check(exampleT{}, newServer, "FILES_TOKEN")
	// Output:
	// With FILES_TOKEN set:
	// Invalid Provider Server Combination
	//
	// "sdkv2" and "framework" declare different provider schemas. This is a bug in the provider, not in your configuration: please report it to its developers.
	//
	//   token: optional in "sdkv2", required in "framework"
	//     SDKv2 turns Required into Optional whenever its DefaultFunc returns a
	//     value, so this can depend on environment variables. With a DefaultFunc,
	//     make it Optional in both. Without one, give both the same setting. The
	//     lasting fix is WithoutConfig or MergeProviderSchemas.
}

// An exampleT prints what would fail a test.
type exampleT struct{ testing.TB }

func (exampleT) Helper()                           {}
func (exampleT) Context() context.Context          { return context.Background() }
func (exampleT) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }
func (exampleT) Setenv(name, value string)         { _ = os.Setenv(name, value) }
