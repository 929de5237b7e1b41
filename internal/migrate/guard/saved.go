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
	object, err := readExisting(ctx, s, r.objectFor(s, state))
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
	after, err := s.Read(ctx, before)
	if err != nil {
		return false
	}
	for name := range names {
		if private.ValueChecksum(before.State.Fields[name]) != private.ValueChecksum(after.State.Fields[name]) {
			return true
		}
	}
	return false
}

// undo returns the prior state without the rewrites, as far as that can be known. What was
// filled is emptied. An attribute that was changed gets its value back only if the record's
// checksum shows that the configuration still has that very value.
func (r *replacement) undo(rewrites private.Rewrites) value.Value {
	state := withoutFills(r.plan.Prior, rewrites)
	changed := rewrites.Where(private.Rewrite.Changed)
	if len(changed) == 0 {
		return r.plan.Shape.State(state)
	}

	proposed := r.plan.Shape.Propose(r.plan.Prior, r.plan.Config)
	for _, rewrite := range changed {
		configured := proposed.Fields[rewrite.Attribute]
		if configured.Known() && private.ValueChecksum(configured) == rewrite.Value {
			state = state.With(rewrite.Attribute, configured)
		}
	}
	return r.plan.Shape.State(state)
}

func withoutFills(state value.Value, rewrites private.Rewrites) value.Value {
	filled := map[uint32]bool{}
	for _, rewrite := range rewrites.Where(private.Rewrite.Filled) {
		filled[rewrite.Path] = true
	}
	if len(filled) == 0 {
		return state
	}
	return value.Edit(state, func(path *value.Path, part value.Value) value.Value {
		if filled[path.Checksum()] {
			return value.Value{}
		}
		return part
	})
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

// stateBeforePort returns the state with only those values that an apply or an import stored.
func (r *replacement) stateBeforePort() value.Value {
	state := r.plan.Prior
	if stored, held := r.histories.stored(r.history); held {
		state, _ = stored.Decode()
	}
	return r.plan.Shape.State(withoutFills(state, r.data.Rewrites))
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
		applied := private.ValueChecksum(state.Fields[r.Attribute])
		untouched := applied == private.ValueChecksum(prior.Fields[r.Attribute])
		asConfigured := applied == private.ValueChecksum(config.Fields[r.Attribute])
		return untouched && !asConfigured
	})
}
