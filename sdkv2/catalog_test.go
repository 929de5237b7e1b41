package sdkv2_test

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

func TestOnlyTypesInUseAreBuiltAndOnce(t *testing.T) {
	f := newFixture()
	server, schemas := f.lazy(), schemasOf(t, newFixture().eager())
	call := func(rpc, name string) {
		outcome(t.Context(), server, rpc, requestFor(reflect.ValueOf(server).MethodByName(rpc).Type().In(1), name, schemas))
	}
	wantBuilt := func(after string, want ...string) {
		t.Helper()
		if got := slices.Sorted(slices.Values(f.built)); !slices.Equal(got, want) {
			t.Errorf("after %s: built %v, want %v", after, got, want)
		}
	}

	for _, rpc := range []string{"GetMetadata", "PrepareProviderConfig", "ConfigureProvider", "GetFunctions", "StopProvider"} {
		call(rpc, "")
	}
	wantBuilt("calls about the provider")

	var calls sync.WaitGroup
	for range 20 {
		calls.Go(func() { call("ReadResource", "t_thing") })
	}
	calls.Wait()
	wantBuilt("reads", "t_thing")

	call("GetProviderSchema", "")
	call("GetResourceIdentitySchemas", "")
	wantBuilt("the schema", "data.t_thing", "t_legacy", "t_part", "t_thing")
}

func TestFaultyTypeFailsOnlyItsOwnCalls(t *testing.T) {
	unfit := func() *schema.Resource { return &schema.Resource{Schema: arguments{"name": {Type: schema.TypeString}}} }
	for name, test := range map[string]struct {
		spoil func(*fixture)
		want  string
	}{
		"SDKv2 rejects it":           {want: "resource t_bad: ", spoil: func(f *fixture) { f.types.Resources["t_bad"] = unfit }},
		"it is the provider's own":   {want: "resource t_bad: ", spoil: func(f *fixture) { f.ResourcesMap["t_bad"] = unfit() }},
		"its constructor is nil":     {want: "its constructor is or returns nil", spoil: func(f *fixture) { f.types.Resources["t_bad"] = nil }},
		"its constructor gives none": {want: "returns nil", spoil: func(f *fixture) { f.types.Resources["t_bad"] = func() *schema.Resource { return nil } }},
		"it is listed twice":         {want: "remove it from one", spoil: func(f *fixture) { f.types.Resources["t_bad"], f.ResourcesMap["t_bad"] = part, part() }},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture()
			test.spoil(f)
			server, schemas := f.lazy(), schemasOf(t, newFixture().eager())
			for _, rpc := range []string{
				"PrepareProviderConfig", "ValidateResourceTypeConfig", "UpgradeResourceState", "ReadResource", "PlanResourceChange", "ApplyResourceChange",
			} {
				for _, typeName := range []string{"t_bad", "t_thing"} {
					resp := outcome(t.Context(), server, rpc, requestFor(reflect.ValueOf(server).MethodByName(rpc).Type().In(1), typeName, schemas))
					said := errorText(reflect.ValueOf(resp).Elem().FieldByName("Diagnostics").Interface().([]*tfprotov5.Diagnostic))
					if fails := typeName == "t_bad" && rpc != "PrepareProviderConfig"; fails && !strings.Contains(said, test.want) || !fails && said != "" {
						t.Errorf("%s of %s said %q", rpc, typeName, said)
					}
				}
			}
		})
	}
}

func TestConstructorThatPanicsHoldsNoOtherUp(t *testing.T) {
	server := sdkv2.Server(&schema.Provider{}, sdkv2.Types{Resources: constructors{"t_bad": func() *schema.Resource { panic("kaboom") }, "t_part": part}})()
	for _, test := range []struct {
		name   string
		panics bool
	}{{name: "t_bad", panics: true}, {name: "t_part", panics: false}, {name: "t_bad", panics: true}} {
		got := outcome(t.Context(), server, "ImportResourceState", reflect.ValueOf(&tfprotov5.ImportResourceStateRequest{TypeName: test.name}))
		if (got == "panic: kaboom") != test.panics {
			t.Errorf("%s: got %v", test.name, got)
		}
	}
}

// The race detector sees it if they do not.
func TestConstructorsRunOneAtATime(t *testing.T) {
	count, all := 0, constructors{}
	for i := range 20 {
		all[fmt.Sprint("t_", i)] = func() *schema.Resource {
			seen := count
			runtime.Gosched()
			count = seen + 1
			return part()
		}
	}
	server := sdkv2.Server(&schema.Provider{}, sdkv2.Types{Resources: all})()
	var calls sync.WaitGroup
	for name := range all {
		calls.Go(func() {
			must(server.ImportResourceState(t.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: name}))
		})
	}
	if calls.Wait(); count != len(all) {
		t.Errorf("counted %d constructors, want %d", count, len(all))
	}
}
