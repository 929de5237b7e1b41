package guard

// SDKv2 keeps the id in the plan of an update. The framework makes it unknown unless it is
// told not to, and whatever depends on the id is then replaced.
//
// This cannot be a refusal. The CLI plans an update again while it applies it, when it has
// deleted the dependants already, and no request shows which of the two plans it is.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/project"
	"github.com/providermux/providermux/internal/schema/value"
)

const id = "id"

func idTurnsUnknown(prior, planned value.Value) bool {
	return !prior.Fields[id].Blank() && planned.Fields[id].Kind == value.Unknown
}

// withStoredID returns the planned state of an update with the stored id in place of an
// unknown one, or nil if the plan is to stay as it is.
func (c *call) withStoredID(ctx context.Context, plan dryrun.Plan, planned *value.Encoded) *value.Encoded {
	if c.rolledBack() || !idTurnsUnknown(plan.Prior, plan.Planned) {
		return nil
	}
	// An id that is configured stays unknown for as long as its configuration does.
	if !plan.Config.Fields[id].IsNull() {
		return nil
	}
	old := c.references()[0]
	if old.accepted.Covers(id) || c.changesID(ctx, old, plan) {
		return nil
	}

	stored := plan.Shape.Attributes[id].Encode(plan.Prior.Fields[id])
	amended, err := project.WithAttribute(planned, id, stored)
	if err != nil {
		return nil
	}
	return amended
}

// changesID reports whether the old implementation would also make the id unknown: in an
// update, or by a replacement that the port is meant to turn into an update.
//
// An id that the plan keeps must not turn unknown at the apply. So the old one plans from the
// request alone, with no Read. If it cannot be asked, it is taken to keep the id, as SDKv2 does.
// An accepted argument that is still unknown counts as a replacement, since it may turn out to be one.
func (c *call) changesID(ctx context.Context, old reference, plan dryrun.Plan) bool {
	for path, part := range value.Walk(plan.Shape, plan.Config) {
		if part.Kind == value.Unknown && old.accepted.Covers(path.String()) {
			return true
		}
	}
	s, err := c.runnerOf(ctx, old.Implementation)
	if err != nil {
		return false
	}
	theirs, err := planLike(ctx, s, c.objectFor(s, plan.Prior), plan)
	if err != nil {
		return false
	}
	if !theirs.Legacy && theirs.Planned.Fields[id].Kind == value.Unknown {
		return true
	}
	return slices.ContainsFunc(withoutIgnorable(theirs.Causes), func(cause dryrun.Cause) bool {
		path := cause.Path.String()
		return old.accepted.Covers(path) && !lacks(plan.Shape, theirs.Shape, path)
	})
}

// changedKeptID reports whether the port's update has changed an id that its plan kept. SDKv2
// may do that, and a port of such a resource plans an unknown id. Having put the stored one
// there, the guard must not let the apply fail for it.
func (c *call) changedKeptID(state value.Value) bool {
	if !c.guarded() || c.rolledBack() {
		return false
	}
	planned, _ := value.Decode(c.req.Proposed)
	kept := planned.Fields[id].Text
	return kept != "" && kept != state.Fields[id].Text
}
