package router

// Discovery asks as little as it can. GetMetadata is enough for most members.
// The full schema is fetched from a member that fails or lists nothing there, or
// needs that call first, and from all of them before a type is refused.

import (
	"context"
	"errors"
	"slices"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/mux"
)

// Ready returns a table in which every member is described. A member may be
// sent other RPCs only after that.
func (r *Router) Ready(ctx context.Context) (*Table, error) {
	if t := r.table.Load(); t.ready {
		return t, nil
	}
	return r.revise(ctx, func(ctx context.Context, t *Table) error {
		var errs []error
		for _, m := range r.Members {
			errs = append(errs, r.introduce(ctx, t, m))
		}
		return errors.Join(errs...)
	})
}

func (r *Router) introduce(ctx context.Context, t *Table, m *Member) error {
	if t.members[m.Index].described {
		return nil
	}
	return r.fallBackOnSchema(ctx, t, m, r.listOnce(ctx, t, m, Metadata))
}

// fallBackOnSchema describes a member whose metadata was not enough, or failed.
func (r *Router) fallBackOnSchema(ctx context.Context, t *Table, m *Member, metadataErr error) error {
	switch {
	case metadataErr != nil && (m.broken.Load() != nil || ctx.Err() != nil):
		return metadataErr
	case t.members[m.Index].described:
		return nil
	}
	return r.listOnce(ctx, t, m, Schema)
}

// Route returns the member that serves a type.
func (r *Router) Route(ctx context.Context, key Key) (*Member, error) {
	t, err := r.Ready(ctx)
	if err != nil {
		return nil, err
	}
	owner := t.Owner(key)
	if owner == nil && len(t.claims[key.Kind][key.Name]) < 2 && !t.LeftOut(key) {
		if t, err = r.search(ctx, key); err != nil {
			return nil, err
		}
		owner = t.Owner(key)
	}
	if owner == nil {
		return nil, t.refusal(key)
	}
	return owner, nil
}

// Capabilities returns what a member has announced so far.
func (r *Router) Capabilities(m *Member) Capabilities { return r.table.Load().Capabilities(m) }

// search consults every source that could list a type.
func (r *Router) search(ctx context.Context, key Key) (*Table, error) {
	t, err := r.requireSchemas(ctx)
	if err != nil || key.Kind != mux.Function || t.Owner(key) != nil {
		return t, err
	}
	// Functions can appear once the provider is configured, so ask afresh.
	t, replies, err := r.Survey(ctx, Functions, nil)
	return t, errors.Join(err, Failures(replies))
}

// Complete returns the table that every source together gives. An interceptor may call it,
// even during discovery.
func (r *Router) Complete(ctx context.Context) (*Table, error) {
	if r.intercepting.Load() == 0 {
		return r.search(ctx, Key{Kind: mux.Function})
	}
	scratch, ctx := r.stepAside(ctx)
	t, err := scratch.search(ctx, Key{Kind: mux.Function})
	if err == nil {
		r.asideTable.Store(t)
	}
	return t, err
}

// requireSchemas makes sure that every member's full schema has been seen.
func (r *Router) requireSchemas(ctx context.Context) (*Table, error) {
	t := r.table.Load()
	if !slices.ContainsFunc(t.members, func(k knowledge) bool { return k.heard&Schema == 0 }) {
		return t, nil
	}
	return r.revise(ctx, func(ctx context.Context, t *Table) error {
		var errs []error
		for _, m := range r.Members {
			errs = append(errs, r.listOnce(ctx, t, m, Schema))
		}
		return errors.Join(errs...)
	})
}

// A Reply is what came of asking one member.
type Reply struct {
	Description
	Err error
	// Dispensable says that the mux gets by in spite of Err.
	Dispensable bool
}

// Survey puts a question to every member, and learns from the answers in order. The
// replies are by member. It fails only if ctx ends first, in which case describe may still
// be running. A nil describe asks on the mux's own behalf.
func (r *Router) Survey(ctx context.Context, source Source, describe Describer) (*Table, []Reply, error) {
	if describe == nil {
		describe = r.describe
	}
	replies := make([]Reply, len(r.Members))
	t, err := r.revise(ctx, func(ctx context.Context, t *Table) error {
		if nested(ctx) {
			r.ServeEveryType()
		}
		if source == Schema && (!r.types.Empty() || nested(ctx)) {
			for _, m := range r.Members { // a narrow schema lacks some names, and they tell whether the variable is in force
				_ = r.introduce(ctx, t, m) // a failure comes up again below
			}
		}
		if source == Schema && r.Options.ConcurrentSchemas {
			describe = r.startAll(t.served(ctx).in(ctx), source, describe)
		}
		for i, m := range r.Members {
			reply := &replies[i]
			if reply.Description, reply.Err = list(ctx, t, m, source, describe); reply.Err == nil {
				reply.Err = r.introduce(ctx, t, m)
			} else if source == Metadata {
				reply.Dispensable = r.fallBackOnSchema(ctx, t, m, reply.Err) == nil
			}
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return t, replies, nil
}

// Failures joins the errors among replies.
func Failures(replies []Reply) error {
	errs := make([]error, len(replies))
	for i, reply := range replies {
		errs[i] = reply.Err
	}
	return errors.Join(errs...)
}

// startAll asks every member at once, and returns a Describer that waits for the
// answers.
func (r *Router) startAll(ctx context.Context, source Source, describe Describer) Describer {
	replies, outcomes := make([]Reply, len(r.Members)), make([]<-chan error, len(r.Members))
	for i, m := range r.Members {
		if m.broken.Load() == nil {
			outcomes[i] = contain.Go(discoverer, func() error {
				replies[i].Description, replies[i].Err = describe(ctx, m, source)
				return nil
			})
		}
	}
	return func(_ context.Context, m *Member, _ Source) (Description, error) {
		if err := <-outcomes[m.Index]; err != nil {
			return Description{}, fault.Unrouted(err) // it was an interceptor's fault, not the member's
		}
		return replies[m.Index].Description, replies[m.Index].Err
	}
}

func (r *Router) listOnce(ctx context.Context, t *Table, m *Member, source Source) error {
	if t.members[m.Index].heard&source != 0 {
		return nil
	}
	_, err := list(ctx, t, m, source, r.describe)
	return err
}

// list has a member list the types that are served.
func list(ctx context.Context, t *Table, m *Member, source Source, describe Describer) (Description, error) {
	return listOnly(ctx, t, m, source, describe, t.served(ctx))
}

// listOnly loses no route by leaving types out: a member that heeds a want has them all in its metadata.
func listOnly(ctx context.Context, t *Table, m *Member, source Source, describe Describer, wanted want, also ...Key) (Description, error) {
	if broken := m.broken.Load(); broken != nil {
		return Description{}, *broken
	}
	description, err := describe(wanted.in(ctx), m, source)
	if err == nil && source == Schema {
		err = t.keepSchemas(m, &description, wanted, also)
	}
	if err != nil {
		// After a panic the framework's type cache is partial for good, and a
		// second try would quietly hide types.
		if fault.OriginOf(err) == fault.Panic && source != Identities {
			m.broken.Store(&err)
		}
		return Description{}, err
	}
	t.learn(m, source, &description)
	return description, nil
}
