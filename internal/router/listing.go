package router

// Asking members for their types, and entering the answers in a draft of the table.

import (
	"context"
	"errors"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
)

// A Reply is what came of asking one member. The Description is empty if the member failed to give it.
type Reply struct {
	Description
	Err error
	// Recovered says that GetMetadata failed with Err, and that the member's schema made up for it.
	Recovered bool
}

// Failures joins the errors among replies.
func Failures(replies []Reply) error {
	errs := make([]error, len(replies))
	for i, reply := range replies {
		errs[i] = reply.Err
	}
	return errors.Join(errs...)
}

// ListAll has every member list its types, and enters the answers in the table. The
// replies are by member. It fails only if ctx ends first, in which case describe may still
// be running. A nil describe asks on the mux's own behalf.
func (r *Router) ListAll(ctx context.Context, source Source, describe Describer) (*Table, []Reply, error) {
	if describe == nil {
		describe = r.describe
	}
	replies := make([]Reply, len(r.Members))
	t, err := r.updateTable(ctx, func(ctx context.Context, t *Table) error {
		if isNested(ctx) {
			r.ServeEveryType()
		}
		if source == Schema {
			r.describeBeforeNarrowing(ctx, t)
		}
		if source == Schema && r.Options.ConcurrentSchemas {
			describe = r.startAll(forListing(ctx, t.servedTypes(ctx)), source, describe)
		}
		for i, m := range r.Members {
			replies[i] = r.replyOf(ctx, t, m, source, describe)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return t, replies, nil
}

// describeBeforeNarrowing learns every member's names if the schemas to come may leave types out.
// Only the full set of names tells whether TF_MUX_TYPES applies to this provider.
func (r *Router) describeBeforeNarrowing(ctx context.Context, t *Table) {
	if r.types.Empty() && !isNested(ctx) {
		return
	}
	for _, m := range r.Members {
		_ = r.ensureDescribed(ctx, t, m) // replyOf meets the same failure, and reports it
	}
}

// replyOf asks one member, and leaves it described if that can be done.
func (r *Router) replyOf(ctx context.Context, t *Table, m *Member, source Source, describe Describer) Reply {
	description, err := list(ctx, t, m, source, describe, t.servedTypes(ctx))
	if err == nil {
		return Reply{Description: description, Err: r.ensureDescribed(ctx, t, m)}
	}
	if source != Metadata {
		return Reply{Err: err}
	}
	schemaErr := r.fallBackOnSchema(ctx, t, m, err)
	return Reply{Err: err, Recovered: schemaErr == nil}
}

// startAll asks every member at once, and returns a Describer that waits for the answers.
func (r *Router) startAll(ctx context.Context, source Source, describe Describer) Describer {
	replies := make([]Reply, len(r.Members))
	outcomes := make([]<-chan error, len(r.Members))
	for i, m := range r.Members {
		if m.listingPanic.Load() != nil {
			continue // list does not ask for its answer
		}
		outcomes[i] = contain.Go(discoveryName, func() error {
			replies[i].Description, replies[i].Err = describe(ctx, m, source)
			return nil
		})
	}
	return func(_ context.Context, m *Member, _ Source) (Description, error) {
		if err := <-outcomes[m.Index]; err != nil {
			return Description{}, fault.NotCalled(err) // it was an interceptor's fault, not the member's
		}
		return replies[m.Index].Description, replies[m.Index].Err
	}
}

// listOnce asks a member on the mux's own behalf, unless it has answered that source before.
func (r *Router) listOnce(ctx context.Context, t *Table, m *Member, source Source) error {
	if t.members[m.Index].hasAnswered(source) {
		return nil
	}
	_, err := list(ctx, t, m, source, r.describe, t.servedTypes(ctx))
	return err
}

// list asks a member for the types that pass a filter, and enters its answer in t. The schemas
// of alsoKeep are kept beside those that the mux always uses.
//
// The filter loses no route, because a member that applies it still has every type in its metadata.
func list(ctx context.Context, t *Table, m *Member, source Source, describe Describer, filter typeFilter, alsoKeep ...Key) (Description, error) {
	if earlier := m.listingPanic.Load(); earlier != nil {
		return Description{}, *earlier
	}
	description, err := describe(forListing(ctx, filter), m, source)
	if err == nil && source == Schema {
		err = t.keepSchemas(m, &description, filter, alsoKeep)
	}
	if err != nil {
		// After a panic the framework's type cache is partial for good, and a
		// second try would quietly hide types.
		if fault.OriginOf(err) == fault.Panic && source != Identities {
			m.listingPanic.Store(&err)
		}
		return Description{}, err
	}
	t.record(m, source, &description)
	return description, nil
}
