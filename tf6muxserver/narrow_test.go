package tf6muxserver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

func TestTypesThatAreLeftOut(t *testing.T) {
	t.Setenv("TF_MUX_TYPES", ` "T_A*", other_provider `)
	eachRPC(t, routedRPCs, func(t *testing.T, rpc string) {
		a, b := twoFakes()
		s := started(t, a, b)
		wantSuccess(t, rpctest.Call(t.Context(), s, rpc, "t_a"))
		if o := rpctest.Call(t.Context(), s, rpc, "t_b"); rpctest.KindOf(rpc) == mux.Function {
			wantSuccess(t, o)
		} else {
			wantReported(t, o, "Not Implemented", "TF_MUX_TYPES leaves out the", `"t_b"`)
			wantSafeAnswer(t, o)
		}
		wantEqual(t, "schema calls", a.Count("GetProviderSchema")+b.Count("GetProviderSchema"), 0)
	})

	eachRPC(t, []string{"GetProviderSchema", "GetMetadata", "GetResourceIdentitySchemas"}, func(t *testing.T, rpc string) {
		a, b := twoFakes()
		a.Identities, b.Identities = map[string]*tfprotov6.ResourceIdentitySchema{"t_a": {}}, map[string]*tfprotov6.ResourceIdentitySchema{"t_b": {}}
		alone := fake6.New(rpctest.Types("t_a"))
		alone.Identities, alone.Types[mux.Function] = a.Identities, []string{"t_a", "t_b"}
		wantEqual(t, "listing", rpctest.Call(t.Context(), started(t, a, b), rpc, "").Fields, rpctest.Call(t.Context(), alone, rpc, "").Fields)
	})
}

func TestNoticeAboutTypes(t *testing.T) {
	for name, test := range map[string]struct {
		variable, warning string
		servesAll         bool
	}{
		"in force":            {variable: "t_a", warning: "TF_MUX_TYPES Is in Force"},
		"another provider's":  {variable: "aws_*", servesAll: true},
		"a slip of the hand":  {variable: "t_c", servesAll: true, warning: `lists "t_c", which matches no type`},
		"only a function":     {variable: "checksum", servesAll: true},
		"nothing but a comma": {variable: " , ", servesAll: true},
	} {
		for _, rpc := range []string{"ValidateProviderConfig", "ConfigureProvider", "ValidateResourceConfig", "ValidateDataResourceConfig"} {
			t.Run(name+" "+rpc, func(t *testing.T) {
				t.Setenv("TF_MUX_TYPES", test.variable)
				a, b := twoFakes()
				b.Types[mux.Function] = []string{"checksum"}
				s := started(t, a, b)
				warnings := rpctest.Call(t.Context(), s, rpc, "t_a").Warnings
				wantEqual(t, "warnings", len(warnings), min(1, len(test.warning)))
				wantText(t, strings.Join(warnings, ""), test.warning)
				wantEqual(t, "warnings the second time", rpctest.Call(t.Context(), s, rpc, "t_a").Warnings, nil)
				wantEqual(t, "serves all", rpctest.Call(t.Context(), s, "ReadResource", "t_b").Failure() == "", test.servesAll)
			})
		}
	}
}

func TestChecksIgnoreTheTypesVariable(t *testing.T) {
	t.Setenv("TF_MUX_TYPES", "t_a")
	newServer := func() (*tf6muxserver.Server, error) {
		a, b := fake6.New(fake6.Types{mux.Resource: {"t_a", "t_moving"}}), fake6.New(fake6.Types{mux.Resource: {"t_b", "t_moving"}})
		opts := mux.Options{Renames: map[string]string{"t_old": "t_b"}, Migrations: []mux.Migration{{Name: "t_moving", From: "a", To: "b"}}}
		return newMux(t, opts, a, b), nil
	}
	wantEqual(t, "Validate", must(newServer()).Validate(t.Context()), nil)
	wantEqual(t, "routes", len(must(must(newServer()).Routes(t.Context()))), 1)
	muxtest.Check(t, newServer)
	muxtest.AssertServes(t, must(newServer()), "b", mux.Resource, "t_b")
	wantSuccess(t, rpctest.Call(t.Context(), must(muxtest.V6Factories("t", newServer)["t"]()), "ReadResource", "t_b"))
}

func TestOnlyTheOutermostMuxNarrows(t *testing.T) {
	t.Setenv("TF_MUX_TYPES", "t_inner,t_outer")
	for _, first := range []string{"GetProviderSchema", "ConfigureProvider"} {
		inner := newMux(t, mux.Options{}, fake6.New(fake6.Types{mux.Resource: {"t_inner", "t_moving"}}))
		s := must(tf6muxserver.New(mux.Options{Migrations: []mux.Migration{{Name: "t_moving", From: "inner", To: "b"}}},
			tf6muxserver.V6("inner", inner.ProviderServer), tf6muxserver.V6("b", fake6.New(fake6.Types{mux.Resource: {"t_outer", "t_moving"}}).Factory)))
		o := rpctest.Call(t.Context(), s, first, "")
		wantSuccess(t, o)
		warnings := slices.Concat(o.Warnings, rpctest.Call(t.Context(), s, "ValidateResourceConfig", "t_inner").Warnings)
		wantEqual(t, "warnings", len(warnings), 1)
		wantEqual(t, "resources", len(must(s.GetProviderSchema(t.Context(), nil)).ResourceSchemas), 2)
	}
}
