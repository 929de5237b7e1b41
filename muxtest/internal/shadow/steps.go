package shadow

// What the port does after each step of the old implementation.

import (
	"context"
	"fmt"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

func (c *call) validate(ctx context.Context) {
	const title = "validating this configuration"
	c.journal.count(c.Old.Key, validations)
	if c.oldErr == nil {
		c.report(ctx, title, c.Unfit(c.config))
	}
	portErr := c.Port.Validate(ctx, c.config)
	// The port may have moved the check to a later step.
	if c.oldErr != nil && portErr == nil {
		if c.Port.Key.Kind == mux.DataSource {
			_, portErr = c.Port.ReadData(ctx, c.config)
		} else {
			_, portErr = c.Port.Plan(ctx, dryrun.Object{}, c.config)
		}
	}
	c.failure(ctx, mux.CodeValidation, title, portErr)
}

func (c *call) upgrade(ctx context.Context) {
	title := fmt.Sprintf("loading a state of version %d", c.req.Stored.Version)
	c.journal.count(c.Old.Key, upgrades)
	c.prior, _ = c.req.Stored.Decode()
	upgrade := func(side dryrun.Runner) (dryrun.Object, error) {
		state, err := side.Upgrade(ctx, c.req.Stored)
		return dryrun.Object{State: state}, err
	}
	port, err := upgrade(c.Port)
	failed := c.failure(ctx, mux.CodeUpgradeFails, title, err)
	if failed {
		return
	}
	c.report(ctx, title, c.Values(neutral.Upgrade, c.old.State, port.State), port.State)
	c.adopt(port, upgrade)
}

func (c *call) importObject(ctx context.Context) {
	c.journal.count(c.Old.Key, imports)
	importObject := func(side dryrun.Runner) (dryrun.Object, error) {
		return side.Import(ctx, c.req.ImportID, c.req.Identity)
	}
	finds := func(side dryrun.Runner, imported dryrun.Object) bool {
		read, err := side.Read(ctx, imported)
		return err == nil && !read.State.IsNull()
	}
	port, err := importObject(c.Port)
	// An import has failed too if the read that follows it finds nothing.
	if c.oldErr != nil && err == nil && !finds(c.Port, port) {
		return
	}
	if c.oldErr == nil && err != nil && !finds(c.Old, c.old) {
		return
	}
	failed := c.failure(ctx, mux.CodeImportFails, "an import", err)
	if !failed {
		c.adopt(port, importObject)
	}
}

func (c *call) readData(ctx context.Context) {
	const title = "reading this data source"
	c.journal.count(c.Old.Key, reads)
	read := func(side dryrun.Runner) (dryrun.Object, error) {
		result, err := side.ReadData(ctx, c.config)
		return dryrun.Object{State: result}, err
	}
	port, err := read(c.Port)
	failed := c.failure(ctx, mux.CodeReadFails, title, err)
	if failed {
		return
	}
	c.report(ctx, title, c.Results(c.config, c.old.State, port.State), port.State)
	c.adopt(port, read)

	tried := c.journal.tryVariations(ctx, vary.Trial{Pair: c.Pair, Config: c.config, Live: true}, c.took)
	// Some data sources write a file, which the test may go on to look at.
	if tried {
		_, _ = read(c.Old) // it has just succeeded, and the CLI has its answer
	}
}

func (c *call) read(ctx context.Context) {
	c.journal.count(c.Old.Key, reads)
	own := c.own()
	title := "a refresh"
	step := neutral.Read
	if own.after == neutral.Import {
		title = "an import, and the read that follows it"
		step = neutral.Import
	}
	read := func(side dryrun.Runner) (dryrun.Object, error) {
		if side.Member == c.Port.Member {
			return side.Read(ctx, own.Object)
		}
		return side.Read(ctx, c.oldObject())
	}

	port, err := read(c.Port)
	failed := c.failure(ctx, mux.CodeReadFails, title, err)
	if failed {
		return
	}
	if c.old.State.IsNull() || port.State.IsNull() {
		c.report(ctx, title, compare.Existence(c.old.State, port.State))
		return
	}
	c.recordChanges(c.prior, c.old.State)
	c.report(ctx, title, c.Values(step, c.old.State, port.State), port.State)
	c.adopt(port, read)
	if step == neutral.Import {
		c.planImported(ctx, port)
	}
}

// planImported plans an object that both sides have just imported: with as little configuration
// as fits it, and with the test's own, if the test has made that object.
func (c *call) planImported(ctx context.Context, port dryrun.Object) {
	configs := []value.Value{c.Old.Shape.Written(c.Old.Shape.GenerateSparse(c.old.State))}
	if config, found := c.journal.configs.Load(c.subject(c.old.State.Fields["id"])); found {
		configs = append(configs, config.(value.Value))
	}
	c.prior = port.State
	for _, config := range configs {
		c.config = config
		c.report(ctx, "the first plan after an import, of this configuration", c.FirstPlans(ctx, c.old, port, config))
	}
}

func (c *call) plan(ctx context.Context) {
	c.journal.count(c.Old.Key, plans)
	code := mux.CodePlanFails
	title := "planning this configuration"
	if value.Absent(c.req.Proposed) {
		code = mux.CodeDestroyFails
		title = "planning a destroy"
		c.config = value.Value{}
	}
	own := c.own()
	var old dryrun.Plan
	old, c.oldErr = dryrun.PlanIn(c.Old.Shape, c.prior, c.config, c.answer)
	port, err := c.Port.Plan(ctx, own.Object, c.config)
	failed := c.failure(ctx, code, title, err)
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
		c.journal.postpone(ctx, trial)
	}
	// Only now is the object known to be what this configuration makes.
	if old.Action() == dryrun.NoChange && refreshed {
		c.journal.configs.Store(c.subject(c.prior.Fields["id"]), c.config)
		trial.Object = vary.Object{Old: c.oldObject(), Port: own.Object, PortBeforeRead: own.before}
		c.journal.tryVariations(ctx, trial, c.took)
	}
}

// remainingAfterRead is for a plan without a refresh, where the port has had no chance to put
// the state its own way. It returns the differences that a refresh would leave.
func (c *call) remainingAfterRead(ctx context.Context, differences []compare.Difference, old dryrun.Plan, own dryrun.Object) []compare.Difference {
	read, err := c.Port.Read(ctx, own)
	if err != nil || read.State.IsNull() {
		return nil
	}
	port, err := c.Port.Plan(ctx, read, c.config)
	if err != nil {
		return nil
	}
	later := c.Plans(old, port)
	return slices.DeleteFunc(differences, func(d compare.Difference) bool {
		return !slices.ContainsFunc(later, func(l compare.Difference) bool { return l.Path == d.Path })
	})
}

func (c *call) applied(ctx context.Context) {
	if c.oldErr != nil {
		c.journal.oldFailed(c.subject(c.config))
		return
	}
	if c.old.State.IsNull() {
		c.readDestroyed(ctx)
		return
	}
	c.recordChanges(c.prior, c.old.State)
	// The CLI plans again just before it applies.
	if port, planned := c.plans.Load(c.subject(c.prior)); planned {
		c.report(ctx, "applying an update to this configuration", c.Applied(c.prior, c.old.State, port.(dryrun.Plan)))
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
	c.journal.count(c.Old.Key, readsAfterDestroy)
	port, err := c.Port.Read(ctx, c.own().Object)
	// A backend whose replicas disagree may have shown the object once more.
	if err == nil && !port.State.IsNull() {
		port, err = c.Port.Read(ctx, c.own().Object)
	}
	failed := c.failure(ctx, mux.CodeReadFails, title, err)
	if !failed {
		c.report(ctx, title, compare.Existence(old.State, port.State))
	}
}
