package guard

// Once a refresh is saved, the old implementation is given what the port wrote. It would
// then agree to replace an object for a value that it would never have stored. The rewrites
// in the record let the guard see past that.

import (
	"context"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
)

// onlyBecauseOf reports whether two implementations agree on some attributes only because
// of the port's rewrites. The old one is given the state without them, and reads the object.
//
// Real drift passes, since that Read finds it again. The API's default, stored by a Read that
// the old implementation does not have, does not.
func (r *replacement) onlyBecauseOf(ctx context.Context, rewrites private.Rewrites, ref reference, agreed attributes) (bool, error) {
	if len(rewrites) == 0 {
		return false, nil
	}
	// What an upgrader emptied is lost, so nothing can show that the user has changed it.
	emptied := rewrites.Where(private.Rewrite.Emptied)
	for _, c := range r.plan.Causes {
		if _, lost := emptied.Around(c.Path); lost {
			delete(agreed, c.Path.Top())
		}
	}
	if len(agreed) == 0 {
		return true, nil
	}

	undone := r.undo(rewrites)
	if !r.differsInAll(agreed, undone) {
		return false, nil
	}

	old := ref.Implementation
	ported := r.serving
	if ref.role == port {
		old = r.serving
		ported = ref.Implementation
	}
	stillReplaces, err := r.replacesFrom(ctx, old, undone, agreed)
	if stillReplaces || r.isStale(ctx, ported, agreed) {
		return false, nil
	}
	return err == nil, err
}

// replacesFrom reports whether the old implementation, after reading from some state, would
// replace the object for one of the attributes.
func (r *replacement) replacesFrom(ctx context.Context, old neutral.Implementation, state value.Value, names attributes) (bool, error) {
	s, err := r.runnerOf(ctx, old)
	if err != nil {
		return false, err
	}
	object, err := r.readExisting(ctx, s, r.objectFor(s, state))
	if err != nil {
		return false, err
	}
	plan, err := planLike(ctx, s, object, r.plan)
	if err != nil {
		return false, err
	}
	for name := range r.replacedByOld(plan) {
		if names[name] {
			return true, nil
		}
	}
	return false, nil
}

// isStale reports whether a run without a refresh plans from drift that has since been
// reverted. The old Read no longer finds that, and the port's own Read would not either.
func (r *replacement) isStale(ctx context.Context, ported neutral.Implementation, names attributes) bool {
	if r.history.refreshed {
		return false
	}
	s, err := r.runnerOf(ctx, ported)
	if err != nil {
		return false
	}
	before := r.objectFor(s, r.plan.Prior)
	after, err := r.read(ctx, s, before)
	if err != nil {
		return false
	}
	for name := range names {
		if !private.SameContents(before.State.Fields[name], after.State.Fields[name]) {
			return true
		}
	}
	return false
}

// differsInAll reports whether a state differs from the prior one in each of the attributes.
func (r *replacement) differsInAll(names attributes, state value.Value) bool {
	for name := range names {
		if r.plan.Shape.Attributes[name].Equal(state.Fields[name], r.plan.Prior.Fields[name]) {
			return false
		}
	}
	return true
}

// statesBeforePort returns the stored state and the prior one, without the values that the port
// filled in. Only the first has what drift has since emptied, and only the second has what an
// upgrader has moved.
func (r *replacement) statesBeforePort() []value.Value {
	states := []value.Value{r.plan.Prior}
	if stored, held := r.histories.stored(r.history); held {
		state, _ := stored.Decode()
		states = append(states, state)
	}
	for i, state := range states {
		states[i] = r.plan.Shape.State(withoutFills(state, r.data.Rewrites))
	}
	return states
}

// rewritesAfterApply returns the rewrites that outlast an apply. An apply writes the
// configuration, and so ends them, except in an argument that ignore_changes kept from it.
func (c *call) rewritesAfterApply(state value.Value) private.Rewrites {
	if c.migration == nil || len(c.data.Rewrites) == 0 {
		return nil
	}
	prior, _ := value.Decode(c.req.Prior)
	config, _ := value.Decode(c.req.Config) // which, unlike that of a plan, is as the user wrote it
	return c.data.Rewrites.Where(func(r private.Rewrite) bool {
		applied := state.Fields[r.Attribute]
		untouched := private.SameContents(applied, prior.Fields[r.Attribute])
		asConfigured := private.SameContents(applied, config.Fields[r.Attribute])
		return untouched && !asConfigured
	})
}
