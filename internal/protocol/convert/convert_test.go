package convert_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/providermux/providermux/internal/protocol/convert"
	"github.com/providermux/providermux/internal/rpcname"
	"github.com/providermux/providermux/internal/testing/fake5"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
)

// A bench is one RPC of an adapter, and the fake behind it.
type bench struct {
	adapter rpctest.Server
	rpc     string
	script  func(answer func(req, resp reflect.Value) reflect.Value)
}

// eachBench covers every RPC, going up, going down, and on both round trips.
func eachBench(t *testing.T, test func(*testing.T, bench)) {
	t.Helper()
	for _, name5 := range rpctest.RPCs(&fake5.Server{}) {
		name6 := rpcname.Neutral(name5)
		v5, v6 := fake5.New(nil), fake6.New(nil)
		script5 := func(answer func(req, resp reflect.Value) reflect.Value) { rpctest.Script(&v5.On, name5, answer) }
		script6 := func(answer func(req, resp reflect.Value) reflect.Value) { rpctest.Script(&v6.On, name6, answer) }
		for way, b := range map[string]bench{
			"up":           {convert.ToV6("inner", v5), name6, script5},
			"down":         {convert.ToV5("inner", v6), name5, script6},
			"up then down": {convert.ToV5("outer", convert.ToV6("inner", v5)), name5, script5},
			"down then up": {convert.ToV6("outer", convert.ToV5("inner", v6)), name6, script6},
		} {
			t.Run(name5+"/"+way, func(t *testing.T) { test(t, b) })
		}
	}
}

func checkArrival(t *testing.T, seed uint64, sparseness float64) {
	t.Helper()
	eachBench(t, func(t *testing.T, b bench) {
		var received, answered map[string]string
		b.script(func(req, resp reflect.Value) reflect.Value {
			received, answered = rpctest.Flatten(req), rpctest.Flatten(rpctest.Fill(resp, seed+1, sparseness))
			return resp
		})
		req := rpctest.Fill(rpctest.NewRequest(b.adapter, b.rpc, ""), seed, sparseness)
		o := rpctest.Send(t.Context(), b.adapter, b.rpc, req)

		if diff := cmp.Diff(rpctest.Flatten(req), received); diff != "" {
			t.Errorf("request (-sent +received):\n%s", diff)
		}
		if diff := cmp.Diff(answered, o.Fields); diff != "" {
			t.Errorf("response (-sent +received):\n%s", diff)
		}
	})
}

func TestEveryFieldArrives(t *testing.T) { checkArrival(t, 0, 0) }

// Leaving fields out at random also shows two that are swapped.
func FuzzRoundTrip(f *testing.F) {
	for seed := range uint64(12) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) { checkArrival(t, seed, 0.3) })
}

func TestNilsAreReported(t *testing.T) {
	eachBench(t, func(t *testing.T, b bench) {
		check := func(what string, o rpctest.Outcome, want string) {
			t.Helper()
			if o.Err != nil || !strings.Contains(o.Failure(), want) {
				t.Errorf("%s: got %v and %q, want %q in the response", what, o.Err, o.Errors, want)
			}
		}
		b.script(func(_, resp reflect.Value) reflect.Value { return reflect.Zero(resp.Type()) })
		if o := rpctest.Call(t.Context(), b.adapter, b.rpc, "t"); rpcname.Neutral(b.rpc) != mux.RPCValidateProviderConfig {
			check("nil response", o, `in "inner" returned no response`)
		} else if o.Failure() != "" || o.Resp.IsNil() {
			t.Errorf("got %q, want no objection", o.Failure())
		}

		typ, want := rpctest.NewRequest(b.adapter, b.rpc, "").Type(), "request is nil"
		if typ.Elem().NumField() == 0 {
			want = "returned no response" // it reached the server
		}
		check("nil request", rpctest.Send(t.Context(), b.adapter, b.rpc, reflect.Zero(typ)), want)

		if b.rpc == "ListResource" || b.rpc == "InvokeAction" {
			b.script(func(_, resp reflect.Value) reflect.Value { return resp })
			check("nil iterator", rpctest.Call(t.Context(), b.adapter, b.rpc, "t"), "returned no response")
		}
	})
}

func TestGoErrorsAndMissingInterfaces(t *testing.T) {
	cause, fake := errors.New("out to lunch"), fake5.New(nil)
	fake.Before = func(context.Context, fake5.Call) error { return cause }
	adapter := convert.ToV6("bare", struct{ tfprotov5.ProviderServer }{fake})

	if o := rpctest.Call(t.Context(), adapter, "ReadResource", "t"); !errors.Is(o.Err, cause) {
		t.Errorf("got %v, want the server's error", o.Err)
	}
	for _, rpc := range []string{"ListResource", "PlanAction", "InvokeAction"} {
		if o := rpctest.Call(t.Context(), adapter, rpc, "t"); o.Err != nil || !strings.Contains(o.Failure(), "is not implemented") {
			t.Errorf("%s: got %v and %q, want a diagnostic", rpc, o.Err, o.Errors)
		}
	}
}
