// Package shadow is behind muxtest.Shadow. The old implementation serves each call, and the
// port then follows the object with a state of its own. What the CLI gets is never changed.
package shadow

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// Hook returns the hook of one mux, which reports to j. Calls about types that do not
// migrate stay with the guard.
func (j *Journal) Hook(members neutral.Members, guard neutral.Hook) neutral.Hook {
	j.budget.start()
	return &follower{journal: j, members: members, guard: guard}
}

type follower struct {
	journal *Journal
	members neutral.Members
	guard   neutral.Hook
	objects sync.Map // a followed, by the subject of the old implementation's state
	plans   sync.Map // the port's last dryrun.Plan, likewise
}

// followed is the port's own view of an object.
type followed struct {
	dryrun.Object
	after neutral.Step // the one that gave it
	// before is the port's state before that step.
	before value.Value
}

// A call is one that the old implementation has answered.
type call struct {
	*follower
	compare.Pair
	req           neutral.Request
	answer        neutral.Answer
	took          time.Duration
	prior, config value.Value
	old           dryrun.Object
	oldErr        error
}

func (f *follower) Handles(key router.Key, private []byte) bool { return f.guard.Handles(key, private) }

func (f *follower) Handle(ctx context.Context, serving neutral.Implementation, req neutral.Request, serve func([]byte) neutral.Answer) neutral.Verdict {
	if f.members.Migration(serving.Key) == nil {
		return f.guard.Handle(ctx, serving, req, serve)
	}
	started := time.Now()
	answer := serve(req.Private)
	c := &call{follower: f, req: req, answer: answer, took: time.Since(started)}
	if !answer.Deferred {
		c.follow(ctx, serving.Key)
	}
	return neutral.Verdict{Private: answer.Private}
}

func (c *call) follow(ctx context.Context, key router.Key) {
	var found bool
	c.Pair, found = compare.NewPair(ctx, c.members, key, c.req.Client)
	if !found {
		return
	}
	c.prior, _ = value.Decode(c.req.Prior)
	c.config, _ = value.Decode(c.req.Config)
	c.config = c.Old.Shape.Written(c.config)
	c.old, c.oldErr = dryrun.ObjectIn(c.answer)

	switch c.req.Step {
	case neutral.Validate:
		c.validate(ctx)
	case neutral.Upgrade:
		c.upgrade(ctx)
	case neutral.Import:
		c.importObject(ctx)
	case neutral.Read:
		if key.Kind == mux.DataSource {
			c.readData(ctx)
		} else {
			c.read(ctx)
		}
	case neutral.Plan:
		c.plan(ctx)
	case neutral.Apply:
		c.applied(ctx)
	default:
	}
}

// recordChanges records the values that the old implementation changes by itself.
func (c *call) recordChanges(before, after value.Value) {
	for _, change := range value.Diff(value.Root(c.Old.Shape), before, after) {
		if !change.From.Empty() && !change.Path.IsRoot() {
			c.journal.record(c.journal.changing, c.Old.Key, change.Path.String())
		}
	}
}

// own returns the port's view of the object in the request. If it has none, it takes the old one's.
func (c *call) own() followed {
	if own, found := c.objects.Load(c.subject(c.prior)); found && !c.prior.IsNull() {
		return own.(followed)
	}
	return followed{Object: dryrun.Object{State: c.prior}, after: neutral.Read}
}

// oldObject returns the old implementation's view of the object in the request.
func (c *call) oldObject() dryrun.Object {
	return dryrun.Object{State: c.prior, Private: c.req.Private}
}

// adopt takes the port's answer as its view of the object. If that is not the old one's,
// both are asked again: a value that differs every time is no difference between the two.
func (c *call) adopt(port dryrun.Object, repeat func(dryrun.Runner) (dryrun.Object, error)) {
	c.objects.Store(c.subject(c.old.State), followed{Object: port, after: c.req.Step, before: c.own().State})
	if c.Values(c.req.Step, c.old.State, port.State) == nil {
		return
	}
	recordVolatile := func(side dryrun.Runner, first value.Value) {
		again, err := repeat(side)
		if err != nil || again.State.IsNull() {
			return
		}
		for _, change := range value.Diff(value.Root(side.Shape), side.Shape.State(first), side.Shape.State(again.State)) {
			c.journal.record(c.journal.volatile, c.Old.Key, change.Path.String())
		}
	}
	recordVolatile(c.Port, port.State)
	recordVolatile(c.Old, c.old.State)
}

func (c *call) subject(v value.Value) subject {
	return subject{key: c.Old.Key, fingerprint: value.Fingerprint(v)}
}

// failure reports a call that one side failed, and returns whether either did.
func (c *call) failure(ctx context.Context, code mux.Code, title string, portErr error) bool {
	if c.oldErr != nil {
		c.journal.oldFailed(c.subject(c.config))
	}
	d, differs := c.Failure(code, c.oldErr, portErr)
	if code == mux.CodeReadFails && c.oldErr == nil && c.old.State.IsNull() {
		d.Explanation = compare.FailsWhenGone
	}
	if differs && ctx.Err() == nil && !dryrun.Deferred(portErr) {
		c.journal.add(entry{
			Observation: c.observe(title, d),
			config:      c.subject(c.config),
			portFailed:  portErr != nil,
			oldFailed:   c.oldErr != nil,
		})
	}
	return c.oldErr != nil || portErr != nil
}

// report records differences. More are other real values that were in play.
func (c *call) report(ctx context.Context, title string, differences []compare.Difference, more ...value.Value) {
	// A call that was cut short says nothing about the port.
	if ctx.Err() != nil {
		return
	}
	for _, d := range differences {
		c.journal.add(entry{Observation: c.observe(title, d, more...)})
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
