package tf6muxserver_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/rpcname"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
)

type next = func(context.Context) error

// around intercepts the calls of one RPC to member "b".
func around(rpc string, intercept func(context.Context, next) error) mux.Options {
	return mux.Options{Interceptors: []mux.Interceptor{func(ctx context.Context, call mux.Call, next next) error {
		if call.RPC != rpcname.Neutral(rpc) || call.Member != "b" {
			return next(ctx)
		}
		return intercept(ctx, next)
	}}}
}

func TestInterceptorSeesEveryCallAndChangesItsContext(t *testing.T) {
	type key struct{}
	eachRPC(t, allRPCs, func(t *testing.T, rpc string) {
		var mu sync.Mutex
		var seen []mux.Call
		a, b := twoFakes()
		b.Before = on(rpc, func(ctx context.Context) error {
			wantEqual(t, "context value", ctx.Value(key{}), "set")
			return nil
		})
		s := startedWith(t, mux.Options{Interceptors: []mux.Interceptor{func(ctx context.Context, call mux.Call, next next) error {
			mu.Lock()
			seen = append(seen, call)
			mu.Unlock()
			return next(context.WithValue(ctx, key{}, "set"))
		}}}, a, b)
		wantSuccess(t, rpctest.Call(t.Context(), s, rpc, "t_b"))

		want := mux.Call{RPC: rpcname.Neutral(rpc), Kind: rpctest.KindOf(rpc), Member: "b"}
		if want.Kind != 0 {
			want.Name = "t_b"
		}
		if !slices.Contains(seen, want) || len(seen) != len(a.Calls())+len(b.Calls()) {
			t.Errorf("saw %+v, want %+v and one for each of the members' calls", seen, want)
		}
	})
}

func TestInterceptorThatDoesNotCallNext(t *testing.T) {
	for want, intercept := range map[string]func(context.Context, next) error{
		"was refused: read-only":        func(context.Context, next) error { return errors.New("read-only") },
		"returned without calling next": func(context.Context, next) error { return nil },
		"Interceptor 1, around":         func(context.Context, next) error { panic("kaboom") },
	} {
		eachRPC(t, slices.DeleteFunc(slices.Clone(allRPCs), func(rpc string) bool { return rpc == mux.RPCStopProvider }), func(t *testing.T, rpc string) {
			a, b := twoFakes()
			o := rpctest.Call(t.Context(), newMux(t, around(rpc, intercept), a, b), rpc, "t_b")
			wantReported(t, o, want, `in "b"`)
			wantEqual(t, "calls", b.Count(rpc), 0)
			if rpctest.KindOf(rpc) != 0 {
				wantSafeAnswer(t, o)
			}
		})
	}
}

func TestInterceptorSeesFailures(t *testing.T) {
	a, b := twoFakes()
	var seen error
	s := newMux(t, around("ReadResource", func(ctx context.Context, next next) error {
		seen = next(ctx)
		return nil // which must not hide the failure
	}), a, b)

	broken := failure("Broken")
	broken.Detail = "holds a value"
	b.On.ReadResource = reporting("ReadResource", warning("Careful"), broken).On.ReadResource
	wantReported(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b"), "holds a value")
	var reported *mux.ReportedError
	wantEqual(t, "is ErrReported, ErrPanicked", []bool{errors.Is(seen, mux.ErrReported) && errors.As(seen, &reported), errors.Is(seen, mux.ErrPanicked)}, []bool{true, false})
	wantEqual(t, "diagnostics", reported.Diagnostics, []mux.Diagnostic{{Severity: mux.SeverityWarning, Summary: "Careful"}, {Severity: mux.SeverityError, Summary: "Broken"}})
	wantEqual(t, "text", seen.Error(), "the member reported an error: Broken")

	b.Before = on("ReadResource", explode)
	wantReported(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b"), "kaboom")
	wantEqual(t, "is ErrReported, ErrPanicked", []bool{errors.Is(seen, mux.ErrReported), errors.Is(seen, mux.ErrPanicked)}, []bool{false, true})
}

func TestAnswerStandsWhateverAnInterceptorDoes(t *testing.T) {
	var entered chan struct{}
	for name, test := range map[string]struct {
		intercept func(context.Context, next) error
		warnings  int
	}{
		"fails afterwards":  {intercept: func(ctx context.Context, next next) error { return errors.Join(next(ctx), errors.New("late")) }, warnings: 1},
		"panics afterwards": {intercept: func(ctx context.Context, next next) error { panic(fmt.Sprint(next(ctx))) }, warnings: 1},
		"calls next twice":  {intercept: func(ctx context.Context, next next) error { return errors.Join(next(ctx), next(ctx)) }, warnings: 0},
		"gives up waiting": {intercept: func(ctx context.Context, next next) error {
			go func() { _ = next(ctx) }()
			<-entered
			return errors.New("too slow")
		}, warnings: 1},
	} {
		t.Run(name, func(t *testing.T) {
			entered = make(chan struct{})
			a, b := twoFakes()
			b.Before = on("ApplyResourceChange", func(context.Context) error { close(entered); return nil })
			state := object(schemaOf(), nil)
			s := newMux(t, around("ApplyResourceChange", test.intercept), a, b)
			resp := must(s.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{TypeName: "t_b", PlannedState: state}))

			wantEqual(t, "state", resp.NewState, state)
			wantEqual(t, "applies", b.Count("ApplyResourceChange"), 1)
			wantEqual(t, "diagnostics", len(resp.Diagnostics), test.warnings)
			for _, d := range resp.Diagnostics {
				wantEqual(t, "severity", d.Severity, tfprotov6.DiagnosticSeverityWarning)
			}
		})
	}
}

func TestInterceptorsNestAroundAWholeStream(t *testing.T) {
	var steps []string
	named := func(name string) mux.Interceptor {
		return func(ctx context.Context, call mux.Call, next next) error {
			if call.Kind == 0 {
				return next(ctx)
			}
			steps = append(steps, "enter "+name)
			err := next(ctx)
			steps = append(steps, fmt.Sprint("leave ", name, ": ", err))
			return err
		}
	}
	fake := listing(slices.Values([]listResult{{}, {Diagnostics: []*tfprotov6.Diagnostic{failure("broken")}}}))
	for range list(t, mux.Options{Interceptors: []mux.Interceptor{named("outer"), named("inner")}}, fake) {
		steps = append(steps, "result")
	}
	wantEqual(t, "steps", steps, []string{
		"enter outer", "enter inner", "result", "result", "leave inner: the member reported an error: broken", "leave outer: the member reported an error: broken",
	})
}

func TestStreamThatAnInterceptorCutsShortFails(t *testing.T) {
	a, b := twoFakes()
	s := newMux(t, around("ListResource", func(ctx context.Context, next next) error { return errors.Join(next(ctx), context.DeadlineExceeded) }), a, b)
	wantReported(t, rpctest.Call(t.Context(), s, "ListResource", "t_b"), "deadline exceeded")
}
