package guard

// What a refresh drops from the state is gone once that is saved, and no rollback brings it back.

import (
	"context"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A loss is what a refresh would take out of the state: the object, or some of its secrets.
type loss struct {
	ref     reference
	secrets []string // none if it is the object
	err     error    // the reference could not be asked
	// inUpgrade says that an upgrader has emptied something, which no way of running avoids.
	inUpgrade bool
}

// checkRefresh refuses a refresh by the port that loses what an older implementation keeps.
func (c *call) checkRefresh(ctx context.Context, h history, before, after value.Value) error {
	// An import has nothing to lose yet.
	if !c.guarded() || c.rolledBack() || h.imported != nil || before.IsNull() || c.overridden() {
		return nil
	}
	var secrets []string
	if !after.IsNull() {
		secrets = c.blankedSecrets(ctx, c.stateBeforeUpgrade(h, before), after)
		if len(secrets) == 0 {
			return nil
		}
	}
	for _, ref := range c.references() {
		if l := c.lossAgainst(ctx, ref, h, before, after, secrets); l != nil {
			l.inUpgrade = h.upgraderEmptied()
			return c.lossInRefresh(l)
		}
	}
	return nil
}

// checkUpgradeWithoutRefresh refuses a plan that would save an upgraded state without a secret,
// unless the port's next Read will find that again.
func (c *call) checkUpgradeWithoutRefresh(ctx context.Context, h history, upgraded value.Value) error {
	if h.refreshed || !h.upgraderEmptied() {
		return nil
	}
	if len(c.blankedSecrets(ctx, c.stateBeforeUpgrade(h, upgraded), upgraded)) == 0 {
		return nil
	}
	after := upgraded
	if s, err := c.runnerOf(ctx, c.serving); err == nil {
		if object, err := c.readExisting(ctx, s, c.objectFor(s, upgraded)); err == nil {
			after = object.State
		}
	}
	return c.checkRefresh(ctx, h, upgraded, after)
}

// lossAgainst has a reference read the object too.
//
// An object that was really deleted passes, as does a secret that the old Read blanks too.
// An outage that the port takes for a deletion does not.
func (c *call) lossAgainst(ctx context.Context, ref reference, h history, before, after value.Value, secrets []string) *loss {
	secrets = slices.DeleteFunc(slices.Clone(secrets), ref.accepted.Covers)
	accepted := len(secrets) == 0
	if after.IsNull() {
		accepted = ref.accepted.Silences(mux.CodeExistence, "")
	}
	if accepted {
		return nil
	}

	s, err := c.runnerOf(ctx, ref.Implementation)
	if err != nil {
		return &loss{ref: ref, secrets: secrets, err: err}
	}
	object, _ := c.load(ctx, s, ref, h, before)
	object, err = c.read(ctx, s, object)
	switch {
	case err != nil:
		return &loss{ref: ref, secrets: secrets, err: err}
	case object.State.IsNull():
		return nil
	case after.IsNull():
		return &loss{ref: ref}
	}

	keptByOld := c.blankedSecrets(ctx, object.State, after)
	secrets = slices.DeleteFunc(secrets, func(path string) bool { return !slices.Contains(keptByOld, path) })
	if len(secrets) == 0 {
		return nil
	}
	return &loss{ref: ref, secrets: secrets}
}

// stateBeforeUpgrade returns the stored state if an upgrader has changed it, so that a secret
// which the upgrader forgot counts too.
func (c *call) stateBeforeUpgrade(h history, upgraded value.Value) value.Value {
	stored, held := c.histories.stored(h)
	if !held || h.rewrites == nil {
		return upgraded
	}
	state, _ := stored.Decode()
	return state
}

// blankedSecrets returns the computed Sensitive attributes in which one state has more values
// than a later one. It fetches the schema only if some value is gone.
func (c *call) blankedSecrets(ctx context.Context, before, after value.Value) []string {
	blanked := countValues(before)
	for checksum, count := range countValues(after) {
		blanked[checksum] -= count
	}
	maps.DeleteFunc(blanked, func(_ uint32, count int) bool { return count <= 0 })
	if len(blanked) == 0 {
		return nil
	}
	shape, err := c.serving.Shape(ctx)
	if err != nil {
		return nil
	}

	secrets := map[string]bool{}
	for path := range value.Walk(shape, shape.State(before)) {
		usage := path.Usage()
		if usage.Computed && usage.Sensitive && blanked[path.Checksum()] > 0 {
			secrets[path.String()] = true
		}
	}
	return slices.Sorted(maps.Keys(secrets))
}

// countValues returns the number of strings, numbers and booleans at each path, other than "".
func countValues(state value.Value) map[uint32]int {
	counts := map[uint32]int{}
	for path, part := range value.Walk(nil, state) {
		if part.Text != "" {
			counts[path.Checksum()]++
		}
	}
	return counts
}
