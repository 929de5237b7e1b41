package sdkv2_test

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

// manyTypes returns enough types for several batches. No two have the same schema.
func manyTypes() sdkv2.Types {
	types := sdkv2.Types{Resources: constructors{}, DataSources: constructors{}}
	for i := range 101 {
		name := fmt.Sprintf("t_%03d", i)
		types.Resources[name] = func() *schema.Resource {
			r := thing()
			r.Schema[name] = optional()
			r.Identity.Version = int64(i)
			return r
		}
		types.DataSources[name] = func() *schema.Resource {
			r := lookup()
			r.Description = name
			return r
		}
	}
	return types
}

var listings = map[string]reflect.Value{
	"GetProviderSchema":          reflect.ValueOf(&tfprotov5.GetProviderSchemaRequest{}),
	"GetResourceIdentitySchemas": reflect.ValueOf(&tfprotov5.GetResourceIdentitySchemasRequest{}),
}

func TestSchemasOfManyTypesAreSDKv2sOwn(t *testing.T) {
	theirs, ours := newFixture(), newFixture()
	theirs.types = manyTypes()
	ours.types = manyTypes()
	plain, lazy := theirs.eager(), ours.lazy()
	for rpc, req := range listings {
		want := outcome(t.Context(), plain, rpc, req)
		got := outcome(t.Context(), lazy, rpc, req)
		if diff := cmp.Diff(want, got, sameResponse...); diff != "" {
			t.Errorf("%s (-SDKv2 +ours):\n%s", rpc, diff)
		}
	}
}

// The last constructor waits for the first type's conversion. If that could not start until
// all were built, synctest would report a deadlock.
func TestTypesAreConvertedWhileOthersAreBuilt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		converted := make(chan struct{})
		types := manyTypes()
		types.Resources["t_000"] = withSchemaFunc(sync.OnceFunc(func() { close(converted) }))
		types.Resources["t_100"] = func() *schema.Resource {
			<-converted
			return part()
		}
		resp := schemasOf(t, sdkv2.Server(&schema.Provider{}, types)())
		if len(resp.ResourceSchemas) != len(types.Resources) {
			t.Errorf("got %d schemas, want %d", len(resp.ResourceSchemas), len(types.Resources))
		}
	})
}

// withSchemaFunc returns the constructor of a type that calls run whenever it is converted.
func withSchemaFunc(run func()) func() *schema.Resource {
	schemaFunc := func() arguments {
		run()
		return arguments{"name": optional()}
	}
	return func() *schema.Resource {
		return &schema.Resource{SchemaFunc: schemaFunc, Identity: &schema.ResourceIdentity{SchemaFunc: schemaFunc}}
	}
}

func faultyLine() { panic("kaboom") }

func TestPanicInAListingReachesItsCaller(t *testing.T) {
	for rpc, req := range listings {
		var once sync.Once
		for name, test := range map[string]struct {
			constructor func() *schema.Resource
			wantValue   any
			wantInStack string
		}{
			"a constructor":       {constructor: func() *schema.Resource { panic("kaboom") }, wantValue: "kaboom"},
			"a SchemaFunc":        {constructor: withSchemaFunc(faultyLine), wantValue: "kaboom", wantInStack: "faultyLine"},
			"only the first time": {constructor: withSchemaFunc(func() { once.Do(faultyLine) }), wantValue: "kaboom"},
			"runtime.Goexit":      {constructor: withSchemaFunc(runtime.Goexit)},
		} {
			t.Run(rpc+"/"+name, func(t *testing.T) {
				types := manyTypes()
				types.Resources["t_050"] = test.constructor
				method := reflect.ValueOf(sdkv2.Server(&schema.Provider{}, types)()).MethodByName(rpc)

				var value any
				var stack string
				var call sync.WaitGroup
				call.Go(func() {
					defer func() {
						value = recover()
						stack = string(debug.Stack())
					}()
					method.Call([]reflect.Value{reflect.ValueOf(t.Context()), req})
					t.Error("the call returned")
				})
				call.Wait()
				if value != test.wantValue || !strings.Contains(stack, test.wantInStack) {
					t.Errorf("got the panic %v at\n%s", value, stack)
				}
			})
		}
	}
}

func TestListingsReportFaultyTypesAndKeepTheRest(t *testing.T) {
	types := manyTypes()
	types.Resources["t_050"] = nil
	types.Resources["t_100"] = func() *schema.Resource { return &schema.Resource{Identity: &schema.ResourceIdentity{}} }
	server := sdkv2.Server(&schema.Provider{}, types)()

	schemas := schemasOf(t, server)
	if said := errorText(schemas.Diagnostics); !strings.Contains(said, "resource t_050") {
		t.Errorf("the schema call said %q", said)
	}
	if len(schemas.ResourceSchemas) != 100 {
		t.Errorf("got %d schemas, want all but one", len(schemas.ResourceSchemas))
	}
	identities := must(server.GetResourceIdentitySchemas(t.Context(), &tfprotov5.GetResourceIdentitySchemasRequest{}))
	if said := errorText(identities.Diagnostics); !strings.Contains(said, "t_100") {
		t.Errorf("the identity call said %q", said)
	}
}
