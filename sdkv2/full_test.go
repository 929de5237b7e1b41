package sdkv2_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

func TestFullIsTheProviderAsItWasBeforeTheMove(t *testing.T) {
	f := newFixture()
	ownMap := f.ResourcesMap
	full := sdkv2.Full(f.Provider, f.types)

	// A configure function often refers to the provider that it was made with.
	if full != f.Provider {
		t.Error("Full returned a copy")
	}
	if diff := cmp.Diff(schemasOf(t, newFixture().eager()), schemasOf(t, full.GRPCProvider()), sameResponse...); diff != "" {
		t.Errorf("(-SDKv2 +ours):\n%s", diff)
	}
	if names := slices.Collect(maps.Keys(ownMap)); len(names) != 1 {
		t.Errorf("a map that other providers may share now holds %v", names)
	}
}

func TestInternalValidateSeesTheTypesOfAFullProvider(t *testing.T) {
	unfit := func() *schema.Resource { return &schema.Resource{Schema: arguments{"name": {Type: schema.TypeString}}} }
	types := sdkv2.Types{Resources: constructors{"t_bad": unfit}, DataSources: constructors{"t_worse": unfit}}
	said := fmt.Sprint(sdkv2.Full(&schema.Provider{}, types).InternalValidate())
	if !strings.Contains(said, "resource t_bad") || !strings.Contains(said, "data source t_worse") {
		t.Errorf("got %q, want both types rejected", said)
	}
}

func TestFullNamesEveryTypeThatItCannotBuild(t *testing.T) {
	f := newFixture()
	f.types.Resources["t_own"] = part
	f.types.DataSources["t_nil"] = nil
	defer func() {
		said := fmt.Sprint(recover())
		if !strings.Contains(said, "resource t_own: it is both") || !strings.Contains(said, "data source t_nil: it is nil") {
			t.Errorf("got %q, want both types named", said)
		}
	}()
	sdkv2.Full(f.Provider, f.types)
}
