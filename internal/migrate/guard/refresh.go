package guard

// The calls that come before a plan: an upgrade or an import, and then a read.

import (
	"bytes"
	"context"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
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
	case !sameFingerprint(stored, state):
		h.rewrites = private.RewritesBetween(stored, state, c.serving.Member.Name, private.InUpgrade)
		if h.upgraderEmptied() {
			h.rewrites = newIn(h.rewrites, c.rewritesByOldUpgraders(ctx, h, stored))
		}
	}
	c.histories.rememberUpgrade(c.serving.Key.Name, state, h)
	return nil
}

// rewritesByOldUpgraders returns what the old implementation would have changed in a stored
// state too. A port that has taken over its upgraders is not to blame for that.
func (c *call) rewritesByOldUpgraders(ctx context.Context, h history, stored value.Value) private.Rewrites {
	old := c.references()[0]
	s, err := c.runnerOf(ctx, old.Implementation)
	if err != nil {
		return nil
	}
	object, upgraded := c.load(ctx, s, old, h, stored)
	if !upgraded {
		return nil
	}
	rewrites := private.RewritesBetween(stored, object.State, c.serving.Member.Name, private.InUpgrade)
	return rewrites.Where(func(r private.Rewrite) bool { return s.Shape.Attributes[r.Attribute] != nil })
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
	readChanged := !sameFingerprint(before, after)
	unchanged := !readChanged && h.rewrites == nil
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
		c.recordRead(h, before, after, readChanged)
	}
	// Any change in private data counts as drift, and makes saved plans stale. So the record
	// stays byte for byte, even if an earlier release wrote it, unless the port is taking over.
	ownUnchanged := bytes.Equal(answer.Private, c.received.Own)
	portTakesOver := c.data.Holds != nil && c.received.Holds == nil
	c.keepPrivate = unchanged && ownUnchanged && !portTakesOver
	return nil
}

// sameFingerprint ignores order, and the difference between null and what holds nothing.
func sameFingerprint(a, b value.Value) bool {
	return a.Kind == b.Kind && value.Fingerprint(a) == value.Fingerprint(b)
}

func (c *call) recordRead(h history, before, after value.Value, changed bool) {
	rewrites := c.data.Rewrites.Then(h.rewrites)
	// An import gives little more than an id, so all that the first Read fills is the object's own.
	portRewrote := changed && !c.rolledBack() && h.imported == nil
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
