package router

// plugin-go cancels the calls in flight only once StopProvider has returned. So Ctrl-C is as
// prompt as this is, and nothing may hold it up: no factory, interceptor or member.

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/process/logging"
	"github.com/providermux/providermux/mux"
)

const (
	// interceptorTimeout is the time that interceptors get to pass a stop on.
	interceptorTimeout = 50 * time.Millisecond
	// stopTimeout is the time that members get to answer it.
	stopTimeout = 500 * time.Millisecond
)

// Stop sends a stop to every member that has been built, all at once, and joins their failures.
func Stop[S, Req, Resp any](ctx context.Context, members []Endpoint[S], rpc Unary[S, Req, Resp], req Req) error {
	outcomes := make([]<-chan error, len(members))
	for i, to := range members {
		if !to.built.Load() {
			continue
		}
		who := func() string { return "Stopping " + to.Name }
		outcomes[i] = contain.Go(who, func() error { return stopOne(ctx, to, rpc, req) })
	}

	waiting, cancel := context.WithTimeout(ctx, stopTimeout)
	defer cancel()
	errs := make([]error, len(members))
	for i, outcome := range outcomes {
		if outcome == nil {
			continue
		}
		select {
		case errs[i] = <-outcome:
		case <-waiting.Done():
			// When both cases are ready, select takes either. An answer that has come still counts.
			if len(outcome) > 0 {
				errs[i] = <-outcome
			} else {
				errs[i] = fault.Cancelled(waiting, fmt.Sprintf("%q", members[i].Name))
			}
		}
	}
	return errors.Join(errs...)
}

// stopOne sends a member exactly one stop: through the interceptors if they pass it on in time,
// and directly if they do not.
func stopOne[S, Req, Resp any](ctx context.Context, to Endpoint[S], rpc Unary[S, Req, Resp], req Req) error {
	call := to.Call(rpc.Name(), Key{})
	ctx = to.router.Logging.Enter(ctx, call)

	var claimed atomic.Bool
	var failure error
	answered := make(chan struct{})
	deliver := func(ctx context.Context) error {
		first := claimed.CompareAndSwap(false, true)
		if first {
			var resp Resp
			resp, failure = send(ctx, to, rpc, call, req)
			if failure == nil {
				failure = rpc.Reported(resp)
			}
			close(answered)
		}
		<-answered
		return failure
	}
	intercepted := contain.Go(func() string { return "An interceptor" }, func() error {
		late, _ := to.router.intercept(ctx, call, deliver) // an interceptor cannot refuse a stop
		if late != nil {
			logging.Undelivered(ctx, late.Summary)
		}
		return nil
	})
	select {
	case <-intercepted:
	case <-time.After(interceptorTimeout):
	}

	err := deliver(ctx)
	var reported *mux.ReportedError
	if errors.As(err, &reported) {
		return fault.Reported(call, reported.Diagnostics[0].Summary)
	}
	return err
}
