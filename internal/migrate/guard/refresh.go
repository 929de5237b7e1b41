package guard

// The calls that come before a plan: an upgrade or an import, and then a read. What a read
// drops from the state is gone once that is saved, and no rollback brings it back.

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

func (c *call) afterUpgrade(ctx context.Context, answer neutral.Answer) error {
	state, _ := value.Decode(answer.State)
	stored, _ := c.req.Stored.Decode() // null for a flatmap, which only a member can read
	h := history{upgrade: upgradeOf(c.req.Stored)}
	switch {
	case stored.IsNull():
	case c.rolledBack():
		if err := c.checkRollback(ctx, private.PathsWithValues(stored), state); err != nil {
			return err
		}
	case !sameContent(stored, state):
		h.rewrites = private.RewritesBetween(stored, state, c.serving.Member.Name, private.InUpgrade)
	}
	c.histories.rememberUpgrade(c.serving.Key.Name, state, h)
	return nil
}

func (c *call) afterImport(answer neutral.Answer) {
	state, _ := value.Decode(answer.State)
	req := c.req
	c.histories.remember(c.serving.Key.Name, state, history{imported: &req})
}

func (c *call) afterRead(ctx context.Context, answer neutral.Answer) error {
	before, _ := value.Decode(c.req.Prior)
	after, _ := value.Decode(answer.State)
	if err := c.checkRollback(ctx, c.data.Holds, before); err != nil {
		return err
	}
	h := c.histories.find(c.serving.Key.Name, before)
	unchanged := sameContent(before, after) && h.rewrites == nil
	if !unchanged {
		if err := c.checkRefresh(ctx, h, before, after); err != nil {
			return err
		}
	}

	c.data.Answered(answer.Private, c.idleMember())
	if after.IsNull() {
		c.data.Record = private.Record{}
		return nil
	}
	if c.guarded() {
		c.recordRead(h, before, after)
	}
	// Any change in private data counts as drift, and makes saved plans stale. So the record
	// stays byte for byte, even if an earlier release wrote it, unless the port is taking over.
	ownUnchanged := bytes.Equal(answer.Private, c.received.Own)
	portTakesOver := c.data.Holds != nil && c.received.Holds == nil
	c.keepPrivate = unchanged && ownUnchanged && !portTakesOver
	return nil
}

// sameContent ignores order, and the difference between null and what holds nothing.
func sameContent(a, b value.Value) bool {
	return a.Kind == b.Kind && value.Fingerprint(a) == value.Fingerprint(b)
}

func (c *call) recordRead(h history, before, after value.Value) {
	rewrites := c.data.Rewrites.Then(h.rewrites)
	// An import gives little more than an id, so all that the first Read fills is the object's own.
	portRewrote := !c.rolledBack() && h.imported == nil && !sameContent(before, after)
	if portRewrote {
		rewrites = rewrites.Then(private.RewritesBetween(before, after, c.serving.Member.Name, private.InRead))
	}
	rewrites = rewrites.TrueOf(after)

	h.rewrites = newIn(rewrites, c.data.Rewrites)
	h.refreshed = true
	c.histories.remember(c.serving.Key.Name, after, h)
	c.data.Rewrites = rewrites
	c.recordPathsWithValues(after)
}

// A loss is what a refresh would take out of the state: the object, or some of its secrets.
type loss struct {
	ref     reference
	secrets []string // none if it is the object
	err     error    // the reference could not be asked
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
			return c.lossInRefresh(l)
		}
	}
	return nil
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
	object, err = s.Read(ctx, object)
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
