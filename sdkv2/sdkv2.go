// Package sdkv2 serves an SDKv2 provider that builds only the types in use.
//
// A CLI starts a provider several times for each command, and twice more for each alias. With
// its own GRPCProvider, SDKv2 builds every type in each of those processes, and checks them all
// whenever it validates the provider block. Here a type is built and checked on first use, once.
//
// The package is a module of its own, so that the rest of providermux requires no SDK.
package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Types holds the constructors of a provider's types, by name. A server calls them one at a time,
// but while the types that it has already built are in use. So a constructor must not change a
// schema that another type shares.
type Types struct {
	Resources, DataSources map[string]func() *schema.Resource
	// ListResources serve terraform query. Each needs a resource of its name that has an Identity.
	ListResources map[string]func() *List
}

// Server returns the factory of a server that behaves as p.GRPCProvider would if p's maps held
// the types too. What they do hold is served as well. The maps are never written to, so code
// that looks a type up in them does not find those in types. Give such code a provider from [Full].
//
// SDKv2's InternalValidate rejects a faulty type only when that is used. To hear of it before
// your users do, call muxtest.Check in a test.
func Server(p *schema.Provider, types Types) func() tfprotov5.ProviderServer {
	return func() tfprotov5.ProviderServer {
		s := &server{GRPCProviderServer: schema.NewGRPCProviderServer(p), provider: p, catalog: newCatalog(p, types)}
		s.takeSnapshot()
		return s
	}
}

// A List finds the existing objects of a resource type.
type List struct {
	// Schema declares the arguments of a list block's config. As in a provider block, none may
	// be named "alias" or "version".
	Schema map[string]*schema.Schema

	// Find yields each object, with its ID and its identity set, until yield returns false.
	// That happens at the query's limit. An object with an empty ID is skipped. As after a
	// Read, write-only values are left out of the result.
	Find func(ctx context.Context, q Query, yield func(*schema.ResourceData) bool) diag.Diagnostics

	// DisplayName names an object for the user. Without it, the ID does.
	DisplayName func(*schema.ResourceData) string
}

// A Query is one list block.
type Query struct {
	// Config holds the arguments that [List.Schema] declares.
	Config *schema.ResourceData
	// Meta is what the provider's configure function returned.
	Meta any
	// Limit is the most objects that are wanted, or zero for all.
	Limit int64
	// IncludeResource says that the objects' attributes are wanted, and not only their identities.
	IncludeResource bool
	// NewData returns an empty object of the resource type.
	NewData func() *schema.ResourceData
}
