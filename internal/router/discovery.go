package router

// Discovery asks as little as it can. GetMetadata is enough for most members.
// The full schema is fetched from a member that fails or lists nothing there, or
// needs that call first, and from all of them before a type is refused.

import (
	"context"
	"errors"
	"slices"

	"github.com/providermux/providermux/mux"
)

// Ready returns a table in which every member is described. A member may be
// sent other RPCs only after that.
func (r *Router) Ready(ctx context.Context) (*Table, error) {
	if t := r.table.Load(); t.ready {
		return t, nil
	}
	return r.updateTable(ctx, func(ctx context.Context, t *Table) error {
		var errs []error
		for _, m := range r.Members {
			errs = append(errs, r.ensureDescribed(ctx, t, m))
		}
		return errors.Join(errs...)
	})
}

// ensureDescribed learns a member's types, unless they are known.
func (r *Router) ensureDescribed(ctx context.Context, t *Table, m *Member) error {
	if t.members[m.Index].described {
		return nil
	}
	metadataErr := r.listOnce(ctx, t, m, Metadata)
	return r.fallBackOnSchema(ctx, t, m, metadataErr)
}

// fallBackOnSchema describes a member whose metadata was not enough, or failed.
func (r *Router) fallBackOnSchema(ctx context.Context, t *Table, m *Member, metadataErr error) error {
	// After a panic or a cancellation, asking for the schema would fail too.
	cannotRetry := m.listingPanic.Load() != nil || ctx.Err() != nil
	if metadataErr != nil && cannotRetry {
		return metadataErr
	}
	if t.members[m.Index].described {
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
	if owner := t.Owner(key); owner != nil {
		return owner, nil
	}

	// More listings can only add claims. That helps neither a name that has too many
	// nor one that the user has left out.
	if len(t.claims[key.Kind][key.Name]) > 1 || t.LeftOut(key) {
		return nil, t.noOwnerError(key)
	}
	t, err = r.search(ctx, key)
	if err != nil {
		return nil, err
	}
	if owner := t.Owner(key); owner != nil {
		return owner, nil
	}
	return nil, t.noOwnerError(key)
}

// Capabilities returns what a member has announced so far.
func (r *Router) Capabilities(m *Member) Capabilities { return r.table.Load().Capabilities(m) }

// search consults every source that could list a type.
func (r *Router) search(ctx context.Context, key Key) (*Table, error) {
	t, err := r.requireSchemas(ctx)
	if err != nil {
		return t, err
	}
	if key.Kind != mux.Function || t.Owner(key) != nil {
		return t, nil
	}
	// Functions can appear once the provider is configured, so ask again.
	t, replies, err := r.ListAll(ctx, Functions, nil)
	return t, errors.Join(err, Failures(replies))
}

// Complete returns the table that every source together gives. An interceptor may call it,
// even during discovery.
func (r *Router) Complete(ctx context.Context) (*Table, error) {
	// No member has a function without a name, so the search for one tries every source.
	unlisted := Key{Kind: mux.Function}
	if r.intercepting.Load() == 0 {
		return r.search(ctx, unlisted)
	}

	scratch, ctx := r.detach(ctx)
	t, err := scratch.search(ctx, unlisted)
	if err == nil {
		r.detachedTable.Store(t)
	}
	return t, err
}

// requireSchemas makes sure that every member's full schema has been seen.
func (r *Router) requireSchemas(ctx context.Context) (*Table, error) {
	t := r.table.Load()
	lacksSchema := func(info memberInfo) bool { return !info.hasAnswered(Schema) }
	if !slices.ContainsFunc(t.members, lacksSchema) {
		return t, nil
	}
	return r.updateTable(ctx, func(ctx context.Context, t *Table) error {
		var errs []error
		for _, m := range r.Members {
			errs = append(errs, r.listOnce(ctx, t, m, Schema))
		}
		return errors.Join(errs...)
	})
}
