package router

import (
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/process/logging"
	"github.com/providermux/providermux/mux"
)

// A Stream is a Method whose response holds a sequence of items.
type Stream[S, Req, Resp, Item any] interface {
	Method[S, *Req, *Resp]
	// Items returns the place of the sequence in a response.
	Items(resp *Resp) *iter.Seq[Item]
	// Inspector returns a function that readies an item for the consumer, and
	// returns whether it must be the last, and its failure.
	Inspector() func(*Item) (last bool, failure error)
	// Failure returns the item that reports a problem.
	Failure(problem error) Item
}

// Open starts a stream from a member. The items are read only when the consumer
// asks, on its goroutine, and a panic among them becomes a last item that
// reports it.
//
// Interceptors cover the call and its items together, so with any in place the
// call itself also waits for the consumer.
func Open[S, Req, Resp, Item any](ctx context.Context, to Endpoint[S], rpc Stream[S, Req, Resp, Item], key Key, req *Req) (*Resp, error) {
	call := to.Call(rpc.Name(), key)
	ctx = to.router.Logging.Enter(ctx, call)
	interceptors := to.router.Options.Interceptors

	var (
		once   sync.Once
		opened *Resp
		err    error
	)
	open := func(ctx context.Context) error {
		once.Do(func() { opened, err = send(ctx, to, rpc, call, req) })
		return err
	}

	var guarded Resp
	if len(interceptors) == 0 {
		if err := open(ctx); err != nil {
			return nil, err
		}
		guarded = *opened
	}
	*rpc.Items(&guarded) = func(yield func(Item) bool) {
		r := relay[Item]{yield: yield, inspect: rpc.Inspector()}
		late, err := to.router.intercept(ctx, call, func(ctx context.Context) error {
			if err := open(ctx); err != nil {
				return err
			}
			return r.run(call, *rpc.Items(opened))
		})
		if r.consumerPanic != nil {
			panic(r.consumerPanic)
		}

		problem := problemOfStream(err, late)
		if problem == nil {
			return
		}
		if r.stopped || r.complete {
			logging.Undelivered(ctx, problem.Summary)
			return
		}
		yield(rpc.Failure(problem))
	}
	return &guarded, nil
}

// problemOfStream returns what the consumer has yet to be told, given the results of intercept.
// An error that the member put in an item is no Problem, and the consumer has seen it.
func problemOfStream(err error, late *fault.Problem) *fault.Problem {
	var problem *fault.Problem
	if errors.As(err, &problem) {
		return problem
	}
	if late != nil {
		// The interceptor may have cut the stream short, which must not read as a success.
		late.Warning = false
	}
	return late
}

// A relay passes a member's items to a consumer, and tells their panics apart. It never calls
// yield once that has returned false or panicked.
type relay[Item any] struct {
	yield   func(Item) bool
	inspect func(*Item) (last bool, failure error)
	item    Item // the current one; a local variable would cost an allocation for each

	consuming     bool  // the consumer's code is running
	stopped       bool  // the consumer wants no more
	complete      bool  // the protocol allows no more
	failure       error // the first that an item reported
	consumerPanic any
}

// run passes on all the items, and returns the member's first failure or its panic.
func (r *relay[Item]) run(call mux.Call, items iter.Seq[Item]) (err error) {
	defer contain.Recover(&err, call)
	// The consumer's panic is held back until the interceptors have returned, so
	// that the member is not blamed for it and nothing swallows it.
	defer func() {
		if r.consuming {
			r.consumerPanic = recover()
			r.stopped = true
		}
	}()

	items(func(item Item) bool {
		// A member may go on after it was told to stop, or after it recovered the consumer's panic.
		if r.stopped || r.consuming {
			return false
		}
		r.item = item
		last, failure := r.inspect(&r.item)
		if last {
			r.complete = true
		}
		if r.failure == nil {
			r.failure = failure
		}

		r.consuming = true
		r.stopped = !r.yield(r.item)
		r.consuming = false
		return !r.stopped
	})
	return r.failure
}
