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
	// headStart is the time that interceptors get to pass a stop on.
	headStart = 50 * time.Millisecond
	// patience is the time that members get to answer it.
	patience = 500 * time.Millisecond
)

// Stop sends a stop to every member that has been built, all at once, and joins their failures.
func Stop[S, Req, Resp any](ctx context.Context, members []Endpoint[S], rpc Unary[S, Req, Resp], req Req) error {
	outcomes := make([]<-chan error, len(members))
	for i, to := range members {
		if to.built.Load() {
			outcomes[i] = contain.Go(func() string { return "Stopping " + to.Name }, func() error { return stopOne(ctx, to, rpc, req) })
		}
	}

	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	errs := make([]error, len(members))
	for i, outcome := range outcomes {
		if outcome == nil {
			continue
		}
		select {
		case errs[i] = <-outcome:
		case <-waiting.Done():
			if errs[i] = fault.Abandoned(waiting, fmt.Sprintf("%q", members[i].Name)); len(outcome) > 0 {
				errs[i] = <-outcome
			}
		}
	}
	return errors.Join(errs...)
}

func stopOne[S, Req, Resp any](ctx context.Context, to Endpoint[S], rpc Unary[S, Req, Resp], req Req) error {
	call := to.Call(rpc.Name(), Key{})
	ctx = to.router.Logging.Enter(ctx, call)

	var claimed atomic.Bool
	var failure error
	answered := make(chan struct{})
	deliver := func(ctx context.Context) error {
		if !claimed.Swap(true) {
			var resp Resp
			if resp, failure = send(ctx, to, rpc, call, req); failure == nil {
				failure = rpc.Reported(resp)
			}
			close(answered)
		}
		<-answered
		return failure
	}
	intercepted := contain.Go(func() string { return "An interceptor" }, func() error {
		if late, _ := to.router.intercept(ctx, call, deliver); late != nil {
			logging.Undelivered(ctx, late.Summary)
		}
		return nil
	})
	select {
	case <-intercepted:
	case <-time.After(headStart):
	}

	var reported *mux.ReportedError
	if errors.As(deliver(ctx), &reported) {
		return fault.Reported(call, reported.Diagnostics[0].Summary)
	}
	return failure
}
