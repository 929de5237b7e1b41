package tf6muxserver_test

import (
	"context"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
)

// reporting returns a member that answers an RPC with the diagnostics.
func reporting(rpc string, diagnostics ...*tfprotov6.Diagnostic) *fake6.Server {
	fake := fake6.New(nil)
	rpctest.Script(&fake.On, rpc, func(_, resp reflect.Value) reflect.Value {
		resp.Elem().FieldByName("Diagnostics").Set(reflect.ValueOf(diagnostics))
		return resp
	})
	return fake
}

func diagnosticsOf(o rpctest.Outcome) []*tfprotov6.Diagnostic {
	return o.Resp.Elem().FieldByName("Diagnostics").Interface().([]*tfprotov6.Diagnostic)
}

func TestBroadcastsKeepEveryDiagnostic(t *testing.T) {
	eachRPC(t, broadcastRPCs, func(t *testing.T, rpc string) {
		if rpc == "StopProvider" {
			return // it has a string instead
		}
		first := append(make([]*tfprotov6.Diagnostic, 0, 9), warning("before"))
		c := reporting(rpc, warning("after"))
		s := newMux(t, mux.Options{}, reporting(rpc, first...), reporting(rpc, failure("one"), warning("two"), failure("three")), c)

		want := []*tfprotov6.Diagnostic{warning("before"), failure("one"), warning("two"), failure("three"), warning("after")}
		if rpc == "ConfigureProvider" {
			want = want[:4]
		}
		got := diagnosticsOf(rpctest.Call(t.Context(), s, rpc, ""))
		wantEqual(t, "diagnostics", got, want)
		wantEqual(t, "last member called", c.Count(rpc) > 0, rpc != "ConfigureProvider")

		clear(got) // as a caller may
		wantEqual(t, "diagnostics of a second call", diagnosticsOf(rpctest.Call(t.Context(), s, rpc, "")), want)
		wantEqual(t, "the member's slice", first[:2], []*tfprotov6.Diagnostic{warning("before"), nil})
	})
}

func TestWhatMembersReportAlikeIsShownOnce(t *testing.T) {
	at := func(name string, d *tfprotov6.Diagnostic) *tfprotov6.Diagnostic {
		d.Attribute, d.Detail = pathTo(name), "Use something else."
		return d
	}
	const rpc = "ValidateProviderConfig"
	first := []*tfprotov6.Diagnostic{failure("same"), at("x", warning("Argument is deprecated")), at("x", failure("Invalid")), warning("twice"), warning("twice")}
	distinct := []*tfprotov6.Diagnostic{warning("same"), at("y", warning("Attribute Deprecated")), at("y", failure("Invalid")), at("x", failure("Wrong"))}
	second := append([]*tfprotov6.Diagnostic{failure("same"), at("x", warning("Attribute Deprecated"))}, distinct...)

	s := newMux(t, mux.Options{}, reporting(rpc, first...), reporting(rpc, second...), reporting(rpc, second...))
	wantEqual(t, "diagnostics", diagnosticsOf(rpctest.Call(t.Context(), s, rpc, "")), append(first, distinct...))
}

func TestListingsAreMerged(t *testing.T) {
	a, b := twoFakes()
	a.Identities, b.Identities = map[string]*tfprotov6.ResourceIdentitySchema{"t_a": {Version: 1}}, map[string]*tfprotov6.ResourceIdentitySchema{"t_b": {Version: 2}}
	whole := fake6.New(fake6.Types{})
	for _, kind := range rpctest.Kinds {
		whole.Types[kind] = []string{"t_a", "t_b"}
	}
	whole.Identities = map[string]*tfprotov6.ResourceIdentitySchema{"t_a": {Version: 1}, "t_b": {Version: 2}}

	s := newMux(t, mux.Options{}, a, b)
	eachRPC(t, []string{"GetProviderSchema", "GetMetadata", "GetFunctions", "GetResourceIdentitySchemas"}, func(t *testing.T, rpc string) {
		wantEqual(t, "response", rpctest.Call(t.Context(), s, rpc, "").Fields, rpctest.Call(t.Context(), whole, rpc, "").Fields)
	})

	b.Identities["t_a"] = &tfprotov6.ResourceIdentitySchema{}
	wantReported(t, rpctest.Call(t.Context(), s, "GetResourceIdentitySchemas", ""), `t_a: resource identity in both "a" and "b"`)
	wantError(t, s.Validate(t.Context()), "t_a: resource identity in both")
}

func TestSchemasAreFetchedSideBySideOnlyOnRequest(t *testing.T) {
	for concurrent, want := range map[bool]time.Duration{false: 3 * time.Second, true: 2 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			slow := func(name string, delay time.Duration) *fake6.Server {
				fake := reporting("GetProviderSchema", warning(name))
				fake.Before = on("GetProviderSchema", func(context.Context) error { time.Sleep(delay); return nil })
				return fake
			}
			s, start := newMux(t, mux.Options{ConcurrentSchemas: concurrent}, slow("a", 2*time.Second), slow("b", time.Second)), time.Now()
			wantEqual(t, "diagnostics", must(s.GetProviderSchema(t.Context(), nil)).Diagnostics, []*tfprotov6.Diagnostic{warning("a"), warning("b")})
			wantEqual(t, "time on the fake clock", time.Since(start), want)
		})
	}
}
