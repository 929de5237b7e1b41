package shadow

// What the port does after the old implementation has validated, upgraded, imported or read.

import (
	"context"
	"fmt"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

func (c *call) validate(ctx context.Context) {
	const title = "validating this configuration"
	c.recorder.count(c.Old.Key, validations)
	if c.oldErr == nil {
		c.report(ctx, title, c.UnsupportedArguments(c.config))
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
	c.checkFailure(ctx, mux.CodeValidation, title, portErr)
}

func (c *call) upgrade(ctx context.Context) {
	title := fmt.Sprintf("loading a state of version %d", c.req.Stored.Version)
	c.recorder.count(c.Old.Key, upgrades)
	c.prior, _ = c.req.Stored.Decode()
	upgrade := func(side dryrun.Runner) (dryrun.Object, error) {
		state, err := side.Upgrade(ctx, c.req.Stored)
		return dryrun.Object{State: state}, err
	}
	port, err := upgrade(c.Port)
	failed := c.checkFailure(ctx, mux.CodeUpgradeFails, title, err)
	if failed {
		return
	}
	c.report(ctx, title, c.Values(neutral.Upgrade, c.old.State, port.State), port.State)
	c.remember(port, upgrade)
}

func (c *call) importObject(ctx context.Context) {
	c.recorder.count(c.Old.Key, imports)
	importObject := func(side dryrun.Runner) (dryrun.Object, error) {
		return side.Import(ctx, c.req.ImportID, c.req.Identity)
	}
	port, err := importObject(c.Port)
	bothFail := c.failsOneStepLater(ctx, port, err)
	if bothFail {
		return
	}
	failed := c.checkFailure(ctx, mux.CodeImportFails, "an import", err)
	if !failed {
		c.remember(port, importObject)
	}
}

// failsOneStepLater reports whether one side has failed an import, and the other fails it a step later.
//
// An error against an import whose read finds nothing passes. An error against a real object does not.
func (c *call) failsOneStepLater(ctx context.Context, port dryrun.Object, portErr error) bool {
	switch {
	case c.oldErr != nil && portErr == nil:
		return !exists(ctx, c.Port, port)
	case c.oldErr == nil && portErr != nil:
		return !exists(ctx, c.Old, c.old)
	default:
		return false
	}
}

func exists(ctx context.Context, side dryrun.Runner, o dryrun.Object) bool {
	read, err := side.Read(ctx, o)
	return err == nil && !read.State.IsNull()
}

func (c *call) readData(ctx context.Context) {
	const title = "reading this data source"
	c.recorder.count(c.Old.Key, reads)
	read := func(side dryrun.Runner) (dryrun.Object, error) {
		result, err := side.ReadData(ctx, c.config)
		return dryrun.Object{State: result}, err
	}
	port, err := read(c.Port)
	failed := c.checkFailure(ctx, mux.CodeReadFails, title, err)
	if failed {
		return
	}
	c.report(ctx, title, c.Results(c.config, c.old.State, port.State), port.State)
	c.remember(port, read)

	trial := vary.Trial{Pair: c.Pair, Config: c.config, Live: true}
	tried := c.recorder.tryVariations(ctx, trial, c.took)
	// Some data sources write a file, which the test may go on to look at.
	if tried {
		_, _ = read(c.Old) // it has just succeeded, and the CLI has its answer
	}
}

func (c *call) read(ctx context.Context) {
	c.recorder.count(c.Old.Key, reads)
	own := c.portObject()
	title := "a refresh"
	cause := neutral.Read
	if own.after == neutral.Import {
		title = "an import, and the read that follows it"
		cause = neutral.Import
	}
	read := func(side dryrun.Runner) (dryrun.Object, error) {
		if side.Member == c.Port.Member {
			return side.Read(ctx, own.Object)
		}
		return side.Read(ctx, c.oldObject())
	}

	port, err := read(c.Port)
	failed := c.checkFailure(ctx, mux.CodeReadFails, title, err)
	if failed {
		return
	}
	if c.old.State.IsNull() || port.State.IsNull() {
		c.report(ctx, title, compare.Existence(c.old.State, port.State))
		return
	}
	c.recordChanges(c.prior, c.old.State)
	c.report(ctx, title, c.Values(cause, c.old.State, port.State), port.State)
	c.remember(port, read)
	if cause == neutral.Import {
		c.planImported(ctx, port)
	}
}

// planImported plans an object that both sides have just imported: with as little configuration
// as fits it, and with the test's own, if the test has made that object.
func (c *call) planImported(ctx context.Context, port dryrun.Object) {
	const title = "the first plan after an import, of this configuration"
	sparse := c.Old.Shape.Written(c.Old.Shape.GenerateSparse(c.old.State))
	configs := []value.Value{sparse}
	id := c.old.State.Fields["id"]
	if config, found := c.recorder.configs.Load(c.subject(id)); found {
		configs = append(configs, config.(value.Value))
	}
	c.prior = port.State
	for _, config := range configs {
		c.config = config
		c.report(ctx, title, c.FirstPlans(ctx, c.old, port, config))
	}
}
