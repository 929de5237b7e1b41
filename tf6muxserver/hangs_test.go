package tf6muxserver_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

func TestStopReachesEveryMemberAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		hang := func(context.Context) error { <-release; return nil }

		fakes := []*fake6.Server{fake6.New(nil), fake6.New(nil), fake6.New(nil), fake6.New(nil), fake6.New(nil)}
		fakes[0].Before = on("StopProvider", hang)
		fakes[1].Before = on("StopProvider", explode)
		fakes[2].Before = on("StopProvider", func(context.Context) error { return errors.New("cannot") })
		fakes[3].On.StopProvider = func(context.Context, *tfprotov6.StopProviderRequest) (*tfprotov6.StopProviderResponse, error) {
			return &tfprotov6.StopProviderResponse{Error: "will not"}, nil
		}
		fakes[4].Before = on("GetMetadata", hang)
		s := newMux(t, mux.Options{}, fakes...)
		go rpctest.Call(t.Context(), s, "ReadResource", "t") // discovery is stuck
		synctest.Wait()

		start := time.Now()
		wantReported(t, rpctest.Call(t.Context(), s, "StopProvider", ""), `waiting for "a"`, `in "b" panicked`, `in "c" failed: cannot`, `in "d" reported: will not`)
		wantEqual(t, "time on the fake clock", time.Since(start), 500*time.Millisecond)
		for _, fake := range fakes {
			wantEqual(t, "stops", fake.Count("StopProvider"), 1)
		}
	})
}

func TestNoInterceptorHoldsUpAStop(t *testing.T) {
	for name, intercept := range map[string]func(ctx context.Context, next next, release chan struct{}) error{
		"it queues": func(ctx context.Context, next next, release chan struct{}) error { <-release; return next(ctx) },
		"it hangs afterwards": func(ctx context.Context, next next, release chan struct{}) error {
			defer func() { <-release }()
			return next(ctx)
		},
		"it refuses": func(context.Context, next, chan struct{}) error { return errors.New("no") },
		"it panics":  func(ctx context.Context, _ next, _ chan struct{}) error { return explode(ctx) },
		"it exits":   func(ctx context.Context, _ next, _ chan struct{}) error { return exit(ctx) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				release := make(chan struct{})
				a, b := twoFakes()
				s := newMux(t, around("StopProvider", func(ctx context.Context, next next) error { return intercept(ctx, next, release) }), a, b)
				wantSuccess(t, rpctest.Call(t.Context(), s, "GetMetadata", ""))

				wantSuccess(t, rpctest.Call(t.Context(), s, "StopProvider", ""))
				wantEqual(t, "stops", b.Count("StopProvider"), 1)
				close(release)
				synctest.Wait()
				wantEqual(t, "stops once the interceptor goes on", b.Count("StopProvider"), 1)
			})
		})
	}
}

func TestStopBuildsNoMemberAndWaitsForNoFactory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		a, b := twoFakes()
		var factories atomic.Int32
		s := must(tf6muxserver.New(mux.Options{},
			tf6muxserver.V6("a", func() tfprotov6.ProviderServer { factories.Add(1); return a }),
			tf6muxserver.V6("b", func() tfprotov6.ProviderServer { <-release; return b }),
		))
		wantSuccess(t, rpctest.Call(t.Context(), s, "StopProvider", ""))
		wantEqual(t, "factories called", factories.Load(), 0)

		go rpctest.Call(t.Context(), s, "ReadResource", "t_b")
		synctest.Wait()
		wantSuccess(t, rpctest.Call(t.Context(), s, "StopProvider", ""))
		wantEqual(t, "stops", []int{a.Count("StopProvider"), b.Count("StopProvider")}, []int{1, 0})
	})
}

func exit(context.Context) error {
	runtime.Goexit()
	return nil
}

func TestGoexitInDiscovery(t *testing.T) {
	for _, concurrent := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			a, b := twoFakes()
			b.Before = on("GetProviderSchema", exit)
			s := newMux(t, mux.Options{ConcurrentSchemas: concurrent}, a, b)
			for _, rpc := range []string{"GetProviderSchema", "ReadResource"} { // it is as lasting as a panic
				wantReported(t, rpctest.Call(t.Context(), s, rpc, "t_b"), `GetProviderSchema in "b"`, "runtime.Goexit", "tf6muxserver_test.exit")
			}

			var exited atomic.Bool
			opts := around("GetProviderSchema", func(ctx context.Context, next next) error {
				if exited.Swap(true) {
					return next(ctx)
				}
				return exit(ctx)
			})
			a, b = twoFakes()
			opts.ConcurrentSchemas = concurrent
			s = newMux(t, opts, a, b)
			wantReported(t, rpctest.Call(t.Context(), s, "GetProviderSchema", ""), "runtime.Goexit")
			wantSuccess(t, rpctest.Call(t.Context(), s, "GetProviderSchema", ""))
		})
	}
}

func TestInterceptorMayCallRoutes(t *testing.T) {
	for name, contextOf := range map[string]func(context.Context) context.Context{
		"with its own context": func(ctx context.Context) context.Context { return ctx },
		"with a fresh context": func(context.Context) context.Context { return context.Background() },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var s *tf6muxserver.Server
				a, b := fake6.New(fake6.Types{mux.Resource: {"t_a"}}), fake6.New(fake6.Types{mux.Resource: {"t_b"}})
				s = newMux(t, mux.Options{Interceptors: []mux.Interceptor{func(ctx context.Context, _ mux.Call, next next) error {
					routes, err := s.Routes(contextOf(ctx))
					wantEqual(t, "routes", len(routes), 2)
					return errors.Join(err, next(ctx))
				}}}, a, b)
				wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b"))
			})
		})
	}
}

func TestOtherCallsFromInsideDiscoveryFail(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s *tf6muxserver.Server
		a, b := twoFakes()
		s = newMux(t, around("GetMetadata", func(ctx context.Context, next next) error {
			wantError(t, s.Validate(ctx), "would have waited for itself")
			return next(ctx)
		}), a, b)
		wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b"))
	})
}

// Provider code may share state between its members' listings.
func TestCallersThatStepAsideStillListOneAtATime(t *testing.T) {
	var inside atomic.Int32
	a, b := twoFakes()
	a.Before = func(context.Context, fake6.Call) error {
		defer inside.Add(-1)
		wantEqual(t, "members listing at once", inside.Add(1), 1)
		time.Sleep(time.Millisecond)
		return nil
	}
	b.Before = a.Before
	s := newMux(t, around("none", nil), a, b)
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { must(s.Routes(t.Context())) })
	}
	callers.Wait()
}

func TestInterceptorThatHoldsALimitMayCallRoutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s *tf6muxserver.Server
		slot := make(chan struct{}, 1)
		a, b := twoFakes()
		s = newMux(t, mux.Options{Interceptors: []mux.Interceptor{func(ctx context.Context, _ mux.Call, next next) error {
			slot <- struct{}{}
			defer func() { <-slot }()
			_, err := s.Routes(ctx)
			return errors.Join(err, next(ctx))
		}}}, a, b)
		for range 3 {
			wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b"))
		}
		wantEqual(t, "schema calls", b.Count("GetProviderSchema"), 1)
	})
}
