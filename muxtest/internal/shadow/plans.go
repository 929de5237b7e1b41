package shadow

// What the port does after a plan or an apply of the old implementation.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

func (c *call) plan(ctx context.Context) {
	c.recorder.count(c.Old.Key, plans)
	code := mux.CodePlanFails
	title := "planning this configuration"
	if value.Absent(c.req.Proposed) {
		code = mux.CodeDestroyFails
		title = "planning a destroy"
		c.config = value.Value{}
	}
	own := c.portObject()
	var old dryrun.Plan
	old, c.oldErr = dryrun.PlanIn(c.Old.Shape, c.prior, c.config, c.answer)
	port, err := c.Port.Plan(ctx, own.Object, c.config)
	failed := c.checkFailure(ctx, code, title, err)
	if failed {
		return
	}
	c.plans.Store(c.subject(c.prior), port)

	differences := c.AccountForRead(c.Plans(old, port), own.before, own.State)
	refreshed := own.after == neutral.Read
	if len(differences) > 0 && !refreshed {
		differences = c.remainingAfterRead(ctx, differences, old, own.Object)
	}
	c.report(ctx, title, differences, own.State, port.Planned)

	trial := vary.Trial{Pair: c.Pair, Config: c.config, Live: true}
	if old.Action() == dryrun.Create {
		c.recorder.postpone(ctx, trial)
	}
	// Only now is the object known to be what this configuration makes.
	if old.Action() == dryrun.NoChange && refreshed {
		c.recorder.configs.Store(c.subject(c.prior.Fields["id"]), c.config)
		trial.Object = vary.Object{Old: c.oldObject(), Port: own.Object, PortBeforeRead: own.before}
		c.recorder.tryVariations(ctx, trial, c.took)
	}
}

// remainingAfterRead is for a plan without a refresh, where the port has had no chance to put
// the state its own way. It returns the differences that a refresh would leave.
func (c *call) remainingAfterRead(
	ctx context.Context, differences []compare.Difference, old dryrun.Plan, own dryrun.Object,
) []compare.Difference {
	read, err := c.Port.Read(ctx, own)
	if err != nil || read.State.IsNull() {
		return nil
	}
	port, err := c.Port.Plan(ctx, read, c.config)
	if err != nil {
		return nil
	}
	remains := map[string]bool{}
	for _, d := range c.Plans(old, port) {
		remains[d.Path] = true
	}
	return slices.DeleteFunc(differences, func(d compare.Difference) bool { return !remains[d.Path] })
}

// applied follows an apply, which the port never makes. It holds the port's last plan to the result.
func (c *call) applied(ctx context.Context) {
	if c.oldErr != nil {
		c.recorder.oldFailed(c.subject(c.config))
		return
	}
	if c.old.State.IsNull() {
		c.readDestroyed(ctx)
		return
	}
	c.recordChanges(c.prior, c.old.State)
	// The CLI plans again just before it applies.
	if port, planned := c.plans.Load(c.subject(c.prior)); planned {
		differences := c.Applied(c.prior, c.old.State, port.(dryrun.Plan))
		c.report(ctx, "applying an update to this configuration", differences)
	}
}

// readDestroyed reads an object that is gone, as a refresh does when someone else has deleted it.
func (c *call) readDestroyed(ctx context.Context) {
	const title = "a refresh of an object that has been deleted"
	// A backend may be slow to forget an object, and some Reads never ask it.
	old, err := c.Old.Read(ctx, c.oldObject())
	if err != nil || !old.State.IsNull() {
		return
	}
	c.recorder.count(c.Old.Key, readsAfterDestroy)
	port, err := c.Port.Read(ctx, c.portObject().Object)
	// A backend whose replicas disagree may have shown the object once more.
	if err == nil && !port.State.IsNull() {
		port, err = c.Port.Read(ctx, c.portObject().Object)
	}
	failed := c.checkFailure(ctx, mux.CodeReadFails, title, err)
	if !failed {
		c.report(ctx, title, compare.Existence(old.State, port.State))
	}
}
