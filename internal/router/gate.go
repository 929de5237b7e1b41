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

// A discovery says on whose behalf a context is used.
type discovery int

const (
	outside discovery = iota
	holding           // the caller that holds the gate
	aside             // one that has stepped aside
)

type discoveryKey struct{ *Router }

func (r *Router) discoveryIn(ctx context.Context) discovery {
	d, _ := ctx.Value(discoveryKey{r}).(discovery)
	return d
}

func discoverer() string { return "Listing the provider's types" }

// revise lets change work on a draft of the table, and publishes it. One change
// runs at a time, under its own caller's context: if that caller gives up, the
// next one carries on from what was learnt.
func (r *Router) revise(ctx context.Context, change func(context.Context, *Table) error) (*Table, error) {
	const awaited = "the provider to list its types"
	if r.discoveryIn(ctx) != outside {
		return nil, fault.Combination("An interceptor or a member called the mux while that was listing its types, and would have waited for itself. " + fault.ReportIt)
	}
	select {
	case r.gate <- struct{}{}:
	case <-ctx.Done():
		return nil, fault.Abandoned(ctx, awaited)
	}

	t := r.table.Load().draft()
	// On its own goroutine, so that a member that ignores ctx cannot hold the caller.
	done := contain.Go(discoverer, func() error {
		defer func() {
			t.finish()
			r.table.Store(t)
			<-r.gate
		}()
		return change(context.WithValue(ctx, discoveryKey{r}, holding), t)
	})
	select {
	case err := <-done:
		return t, err
	case <-ctx.Done():
		return nil, fault.Abandoned(ctx, awaited)
	}
}

// stepAside returns a copy of r with a gate and a table of its own, for a caller that may be
// an interceptor. That may hold the gate, or a limit of its own, so the copy's calls go past both.
func (r *Router) stepAside(ctx context.Context) (*Router, context.Context) {
	scratch := &Router{Members: r.Members, Options: r.Options, describe: r.describe, gate: make(chan struct{}, 1)}
	scratch.table.Store(cmp.Or(r.asideTable.Load(), r.table.Load()))
	return scratch, context.WithValue(context.WithValue(ctx, wantedKey, nil), discoveryKey{r}, aside)
}

// attemptListing is Attempt for a call that is part of discovery.
func attemptListing[S, Req, Resp any](ctx context.Context, r *Router, server S, rpc Method[S, Req, Resp], call mux.Call, req Req) (resp Resp, err error) {
	if !r.Options.ConcurrentSchemas {
		r.listing.Lock()
		defer r.listing.Unlock()
	}
	err = <-contain.Go(func() string { return fault.Describe(call) }, func() (err error) {
		resp, err = Attempt(ctx, server, rpc, call, req)
		return err
	})
	return resp, err
}
