package router

// Whatever changes the table passes through one gate, and members list their types one at a
// time. Interceptors and provider code run inside the gate, so it has to open again whatever
// they do: hang, panic, end their goroutine, or call back into the mux.

import (
	"cmp"
	"context"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/mux"
)

// A role says what part the user of a context has in discovery.
type role int

const (
	notListing role = iota // an ordinary call
	holdsGate              // a call made while the table is updated
	detached               // a call made for a copy of the router, which has a gate of its own
)

// A roleKey names its router, because a member may itself be a mux.
type roleKey struct{ router *Router }

func (r *Router) roleIn(ctx context.Context) role {
	found, _ := ctx.Value(roleKey{router: r}).(role)
	return found
}

func (r *Router) withRole(ctx context.Context, role role) context.Context {
	return context.WithValue(ctx, roleKey{router: r}, role)
}

// discoveryName is what a message blames for a panic that is no member's.
func discoveryName() string { return "Listing the provider's types" }

// updateTable lets change work on a draft of the table, and publishes it. One change
// runs at a time, under its own caller's context: if that caller gives up, the
// next one carries on from what was learnt.
func (r *Router) updateTable(ctx context.Context, change func(context.Context, *Table) error) (*Table, error) {
	const awaited = "the provider to list its types"
	if r.roleIn(ctx) != notListing {
		return nil, fault.Combination("An interceptor or a member called the mux while that was listing its types, " +
			"and would have waited for itself. " + fault.ReportIt)
	}
	select {
	case r.gate <- struct{}{}:
	case <-ctx.Done():
		return nil, fault.Cancelled(ctx, awaited)
	}

	t := r.table.Load().draft()
	// The change has its own goroutine, so that a member that ignores ctx cannot block the caller.
	done := contain.Go(discoveryName, func() error {
		defer func() {
			t.finish()
			r.table.Store(t)
			<-r.gate
		}()
		return change(r.withRole(ctx, holdsGate), t)
	})
	select {
	case err := <-done:
		return t, err
	case <-ctx.Done():
		return nil, fault.Cancelled(ctx, awaited)
	}
}

// detach returns a copy of r with a gate and a table of its own, for a caller that may be an
// interceptor. That caller may hold the gate, or a concurrency limit of its own, so the copy's
// calls skip both the gate and the interceptors.
func (r *Router) detach(ctx context.Context) (*Router, context.Context) {
	scratch := &Router{
		Members:  r.Members,
		Options:  r.Options,
		describe: r.describe,
		gate:     make(chan struct{}, 1),
	}
	scratch.table.Store(cmp.Or(r.detachedTable.Load(), r.table.Load()))
	return scratch, r.withRole(outsideListing(ctx), detached)
}

// attemptListing is Attempt for a call that is part of discovery. The call has its own
// goroutine, so that a member that ends it is reported like one that panics.
func attemptListing[S, Req, Resp any](ctx context.Context, r *Router, server S, rpc Method[S, Req, Resp], call mux.Call, req Req) (resp Resp, err error) {
	if !r.Options.ConcurrentSchemas {
		r.listing.Lock()
		defer r.listing.Unlock()
	}
	who := func() string { return fault.Describe(call) }
	err = <-contain.Go(who, func() (err error) {
		resp, err = Attempt(ctx, server, rpc, call, req)
		return err
	})
	return resp, err
}
