package shadow

// What the steps share: the port's view of an object, and recording what differs.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// A portObject is the port's own view of an object.
type portObject struct {
	dryrun.Object
	// after is the step that gave it.
	after neutral.Step
	// before is the port's state before that step.
	before value.Value
}

// portObject returns the port's view of the object in the request. If it has none, it takes the old one's.
func (c *call) portObject() portObject {
	stored, found := c.objects.Load(c.subject(c.prior))
	if found && !c.prior.IsNull() {
		return stored.(portObject)
	}
	return portObject{Object: dryrun.Object{State: c.prior}, after: neutral.Read}
}

// oldObject returns the old implementation's view of the object in the request.
func (c *call) oldObject() dryrun.Object {
	return dryrun.Object{State: c.prior, Private: c.req.Private}
}

// A step makes one call to either side.
type step func(side dryrun.Runner) (dryrun.Object, error)

// remember keeps the port's answer as its view of the object. If that is not the old one's,
// both are asked again: a value that differs every time is no difference between the two.
func (c *call) remember(port dryrun.Object, repeat step) {
	object := portObject{Object: port, after: c.req.Step, before: c.portObject().State}
	c.objects.Store(c.subject(c.old.State), object)

	differences := c.Values(c.req.Step, c.old.State, port.State)
	if len(differences) > 0 {
		c.recordVolatile(c.Port, port.State, repeat)
		c.recordVolatile(c.Old, c.old.State, repeat)
	}
}

// recordVolatile repeats a step, and records the values that differ from its first result.
func (c *call) recordVolatile(side dryrun.Runner, first value.Value, repeat step) {
	again, err := repeat(side)
	if err != nil || again.State.IsNull() {
		return
	}
	for _, change := range compare.StateChanges(side.Shape, first, again.State) {
		c.recorder.mark(c.recorder.volatile, c.Old.Key, change.Path.String())
	}
}

// recordChanges records the values that the old implementation changes by itself.
func (c *call) recordChanges(before, after value.Value) {
	for _, change := range value.Diff(value.Root(c.Old.Shape), before, after) {
		if !change.From.Empty() && !change.Path.IsRoot() {
			c.recorder.mark(c.recorder.changing, c.Old.Key, change.Path.String())
		}
	}
}

func (c *call) subject(v value.Value) subject {
	return subject{key: c.Old.Key, fingerprint: value.Fingerprint(v)}
}

// checkFailure records a call that only one side has failed, and reports whether either has.
func (c *call) checkFailure(ctx context.Context, code mux.Code, title string, portErr error) (failed bool) {
	oldFailed := c.oldErr != nil
	portFailed := portErr != nil
	if oldFailed {
		c.recorder.oldFailed(c.subject(c.config))
	}
	d, differs := c.Failure(code, c.oldErr, portErr)
	if !differs {
		return oldFailed
	}
	// A call that was cut short or put off says nothing about the port.
	if ctx.Err() != nil || dryrun.Deferred(portErr) {
		return true
	}
	oldFindsItGone := !oldFailed && c.old.State.IsNull()
	if code == mux.CodeReadFails && oldFindsItGone {
		d.Explanation = compare.FailsWhenGone
	}
	c.recorder.add(entry{
		Observation: c.observe(title, d),
		config:      c.subject(c.config),
		portFailed:  portFailed,
	})
	return true
}

// report records differences. More are other real values that were in play.
func (c *call) report(ctx context.Context, title string, differences []compare.Difference, more ...value.Value) {
	// A call that was cut short says nothing about the port.
	if ctx.Err() != nil {
		return
	}
	for _, d := range differences {
		c.recorder.add(entry{Observation: c.observe(title, d, more...)})
	}
}

func (c *call) observe(title string, d compare.Difference, more ...value.Value) compare.Observation {
	scenario := compare.Scenario{
		Title:  title,
		State:  c.prior,
		Config: c.config,
		Real:   append(slices.Clip(more), c.prior, c.config, c.old.State),
	}
	return compare.Observation{Pair: c.Pair, Scenario: scenario, Difference: d}
}
