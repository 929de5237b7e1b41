package cases

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/examples/internal/ports"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/sdkv2"
	"github.com/providermux/providermux/tf6muxserver"
)

// lazily puts a pair together with package sdkv2, with two more types, and records what is built.
func lazily(pair halves.Pair, built *[]string) *tf6muxserver.Server {
	pair.SDK.ResourcesMap["files_other"], pair.SDK.ResourcesMap["files_unused"] = halves.SDKThing(nothing), halves.SDKThing(nothing)
	types := sdkv2.Types{Resources: map[string]func() *sdk.Resource{}}
	for name, r := range pair.SDK.ResourcesMap {
		types.Resources[name] = func() *sdk.Resource {
			*built = append(*built, name)
			return r
		}
	}
	pair.SDK.ResourcesMap = nil
	return must(tf6muxserver.New(pair.Options,
		tf6muxserver.V5("sdkv2", sdkv2.Server(pair.SDK, types)), tf6muxserver.V6("framework", providerserver.NewProtocol6(pair.Framework))))
}

func TestMuxHasOnlyWhatItNeedsBuilt(t *testing.T) {
	thing := func(topic any) object {
		return object{"id": "it", "arn": "arn:it", "name": "it", "topic": topic, "text": nil}
	}
	for name, test := range map[string]struct {
		variable string
		merge    bool
		rpcs     []string
		typeName string
		values   object
		failure  string
		want     []string
	}{
		"merging the provider block": {merge: true, rpcs: []string{"ValidateProviderConfig", "ConfigureProvider"}, values: object{"Config": object{}}},
		"the guard's second opinion": {
			rpcs: []string{"PlanResourceChange"}, typeName: ports.Type, failure: "Unexpected Resource Replacement", want: []string{ports.Type},
			values: object{"PriorState": thing(""), "ProposedNewState": thing(nil), "Config": object{"id": nil, "arn": nil, "name": "it", "topic": nil, "text": nil}},
		},
		"the schema":         {rpcs: []string{"GetProviderSchema"}, want: []string{"files_other", ports.Type, "files_unused"}},
		"under TF_MUX_TYPES": {variable: "files_o*", rpcs: []string{"GetProviderSchema", "GetResourceIdentitySchemas", "GetFunctions"}, want: []string{"files_other"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_MUX_TYPES", test.variable)
			pair := ports.Cases["plans null for an empty string"].Pair(t.TempDir(), true)
			pair.Options.MergeProviderSchemas = test.merge
			var built []string
			s := lazily(pair, &built)
			for _, rpc := range test.rpcs {
				failure := send(t, s, rpc, test.typeName, test.values).Failure()
				if wantText(t, failure, test.failure); test.failure == "" && failure != "" {
					t.Errorf("%s failed: %s", rpc, failure)
				}
			}
			if slices.Sort(built); !slices.Equal(built, test.want) {
				t.Errorf("built %v, want %v", built, test.want)
			}
		})
	}
}

func TestCheckCoversEveryLazyType(t *testing.T) {
	t.Setenv("TF_MUX_TYPES", "files_other")
	t.Setenv(halves.TokenEnv, "set")
	for want, newPair := range map[string]func() halves.Pair{
		"resource files_map: entries: TypeMap with Elem *Resource": mapOfResources,
		"token is Required and has a DefaultFunc": func() halves.Pair {
			pair := tokenPair(nil)
			pair.SDK.ResourcesMap, pair.Options = map[string]*sdk.Resource{}, mux.Options{}
			return pair
		},
	} {
		r := &recorder{TB: t}
		muxtest.Check(r, func() (*tf6muxserver.Server, error) { return lazily(newPair(), new([]string)), nil })
		r.want(want, "")
	}
}

// The provider block is fetched alone, which must not pass for the type having no schema.
func TestGuardAfterANarrowListing(t *testing.T) {
	pair := ports.Cases["plans null for an empty string"].Pair(t.TempDir(), true)
	pair.Options.MergeProviderSchemas = true
	s := lazily(pair, new([]string))
	send(t, s, "ConfigureProvider", "", object{"Config": object{}})
	thing := func(id, topic any) object {
		return object{"id": id, "arn": id, "name": "it", "topic": topic, "text": nil}
	}
	o := send(t, s, "PlanResourceChange", ports.Type, object{"PriorState": thing("it", ""), "ProposedNewState": thing("it", nil), "Config": thing(nil, nil)})
	wantText(t, o.Failure(), "would keep it")
}

func TestValidateSeesTypesThatAreLeftOut(t *testing.T) {
	t.Setenv("TF_MUX_TYPES", "files_other")
	s := lazily(ports.Cases["made an argument read-only"].Pair("", true), new([]string))
	wantText(t, fmt.Sprint(s.Validate(t.Context())), `read-only in "framework"`)
}
