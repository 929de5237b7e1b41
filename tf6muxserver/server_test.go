package tf6muxserver_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake5"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

// The fake's methods are generated from every server interface, so this fails
// when plugin-go gains an optional RPC that the mux lacks.
func TestCensus(t *testing.T) {
	wantEqual(t, "RPCs", allRPCs, rpctest.RPCs(&fake6.Server{}))
	want := 28
	want += 8 // protocol 6 only
	wantEqual(t, "number of RPCs", len(allRPCs), want)
}

func TestFactoriesRunOnceInOrder(t *testing.T) {
	a, b := twoFakes()
	var built []string
	factory := func(name string, fake *fake6.Server) func() tfprotov6.ProviderServer {
		return func() tfprotov6.ProviderServer {
			built = append(built, name)
			return fake
		}
	}

	s := must(tf6muxserver.NewMuxServer(t.Context(), factory("a", a), factory("b", b)))
	wantEqual(t, "built by NewMuxServer", built, []string{"a", "b"})
	wantEqual(t, "RPCs made by NewMuxServer", len(a.Calls())+len(b.Calls()), 0)
	wantSuccess(t, rpctest.Call(t.Context(), s.ProviderServer(), "ReadResource", "t_b"))
	wantEqual(t, "built after a call", built, []string{"a", "b"})

	eachRPC(t, allRPCs, func(t *testing.T, rpc string) {
		built = nil
		s := must(tf6muxserver.New(mux.Options{}, tf6muxserver.V6("a", factory("a", a)).WithoutConfig(), tf6muxserver.V6("b", factory("b", b))))
		wantEqual(t, "built by New", built, nil)
		wantSuccess(t, rpctest.Call(t.Context(), s, rpc, "t_b"))
		wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "t_a"))
		wantEqual(t, "built", built, []string{"a", "b"})
	})
}

func TestBadFactories(t *testing.T) {
	good := fake6.New(rpctest.Types("t_a"))
	for problem, factory := range map[string]func() tfprotov6.ProviderServer{
		"returned nil":   func() tfprotov6.ProviderServer { return nil },
		"returned nil.":  func() tfprotov6.ProviderServer { return (*fake6.Server)(nil) },
		"kaboom":         func() tfprotov6.ProviderServer { panic("kaboom") },
		"runtime.Goexit": func() tfprotov6.ProviderServer { return must(fake6.New(nil), exit(t.Context())) },
	} {
		_, err := tf6muxserver.NewMuxServer(t.Context(), good.Factory, factory)
		wantError(t, err, "server 2", problem)

		s := must(tf6muxserver.New(mux.Options{}, tf6muxserver.V6("good", good.Factory), tf6muxserver.V6("bad", factory)))
		wantError(t, s.Validate(t.Context()), `"bad"`, problem)
		for _, rpc := range allRPCs {
			if rpc != mux.RPCStopProvider { // there is nothing to stop
				wantReported(t, rpctest.Call(t.Context(), s, rpc, "t_a"), `"bad"`, problem)
			}
		}
	}

	_, err := tf6muxserver.NewMuxServer(t.Context(), nil)
	wantError(t, err, "server 1 is nil")
	foreign := must(tf6muxserver.New(mux.Options{}, tf6muxserver.V5("bad", func() tfprotov5.ProviderServer { return nil })))
	wantError(t, foreign.Validate(t.Context()), `"bad" returned nil`)
}

func TestConstructorErrors(t *testing.T) {
	factory := fake6.New(nil).Factory
	a, b := tf6muxserver.V6("a", factory), tf6muxserver.V6("b", factory)
	members := func(m ...tf6muxserver.Member) []tf6muxserver.Member { return m }
	migrations := func(m ...mux.Migration) mux.Options { return mux.Options{Migrations: m} }
	valid := mux.Migration{Kind: mux.Resource, Name: "t", From: "a", To: "b"}

	for want, test := range map[string]struct {
		opts    mux.Options
		members []tf6muxserver.Member
	}{
		"at least one member":              {},
		"member 2 has an empty name":       {members: members(a, tf6muxserver.V6(" ", factory))},
		"member 1 has an empty name":       {members: members(tf6muxserver.Member{})},
		`members 1 and 3 are both named`:   {members: members(a, b, tf6muxserver.V6("a ", factory))},
		`"native" has a nil factory`:       {members: members(tf6muxserver.V6("native", nil))},
		`"foreign" has a nil factory`:      {members: members(tf6muxserver.V5("foreign", nil))},
		"every member is WithoutConfig":    {opts: mux.Options{MergeProviderSchemas: true}, members: members(a.WithoutConfig())},
		"interceptor 1 is nil":             {opts: mux.Options{Interceptors: []mux.Interceptor{nil}}, members: members(a)},
		`unknown member "B": the members`:  {opts: migrations(mux.Migration{Name: "t", From: "a", To: "B"}), members: members(a, b)},
		`has "a" as both From and To`:      {opts: migrations(mux.Migration{Name: "t", From: "a", To: "a"}), members: members(a, b)},
		"has an unknown kind":              {opts: migrations(mux.Migration{Kind: 99, Name: "t", From: "a", To: "b"}), members: members(a, b)},
		`"t " has a type name that is`:     {opts: migrations(mux.Migration{Name: "t ", From: "a", To: "b"}), members: members(a, b)},
		"is listed twice":                  {opts: migrations(valid, mux.Migration{Name: "t", From: "b", To: "a"}), members: members(a, b)},
		`rename of "t" leads to itself`:    {opts: mux.Options{Renames: map[string]string{"t": "t"}}, members: members(a)},
		`rename of "t" to "" has a type n`: {opts: mux.Options{Renames: map[string]string{"t": ""}}, members: members(a)},
	} {
		_, err := tf6muxserver.New(test.opts, test.members...)
		wantError(t, err, want)
	}
}

func TestMembersOfOneGoTypeAreNamedDistinctly(t *testing.T) {
	a, b := twoFakes()
	b.Types[mux.Resource] = []string{"t_a"}
	s := must(tf6muxserver.NewMuxServer(t.Context(), a.Factory, b.Factory))
	wantError(t, s.Validate(t.Context()), `"*fake6.Server #1" and "*fake6.Server #2"`)
}

func TestMemberOfTheOtherProtocol(t *testing.T) {
	native, foreign := fake6.New(rpctest.Types("t_a")), fake5.New(rpctest.Types("t_b"))
	delete(foreign.Types, mux.StateStore)
	s := must(tf6muxserver.New(mux.Options{}, tf6muxserver.V6("a", native.Factory), tf6muxserver.V5("b", foreign.Factory)))

	eachRPC(t, routedRPCs, func(t *testing.T, rpc string) {
		if rpctest.KindOf(rpc) != mux.StateStore {
			before := len(foreign.Calls())
			wantSuccess(t, rpctest.Call(t.Context(), s, rpc, "t_b"))
			wantEqual(t, "last type called", foreign.Calls()[before:][len(foreign.Calls())-before-1].Name, "t_b")
		}
	})
	wantEqual(t, "schema calls", foreign.Count("GetProviderSchema")+native.Count("GetProviderSchema"), 0)

	foreign.Before = func(context.Context, fake5.Call) error { panic("kaboom") }
	wantReported(t, rpctest.Call(t.Context(), s, "ApplyResourceChange", "t_b"), `"t_b" in "b" panicked`, "kaboom")
}

func TestRoutes(t *testing.T) {
	a := fake6.New(fake6.Types{mux.Resource: {"t_z", "t_both"}, mux.Function: {"f"}})
	b := fake6.New(fake6.Types{mux.Resource: {"t_y", "t_both"}, mux.DataSource: {"t_z"}})
	routes, err := newMux(t, mux.Options{}, a, b).Routes(t.Context())
	wantError(t, err, "t_both")
	wantEqual(t, "routes", routes, []mux.Route{
		{Kind: mux.Resource, Name: "t_y", Member: "b"},
		{Kind: mux.Resource, Name: "t_z", Member: "a"},
		{Kind: mux.DataSource, Name: "t_z", Member: "b"},
		{Kind: mux.Function, Name: "f", Member: "a"},
	})
}
