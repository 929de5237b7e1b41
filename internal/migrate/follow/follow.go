// Package follow is behind muxtest.Shadow. The old implementation serves each call, and the
// port then follows the object with a state of its own. What the CLI gets is never changed.
package follow

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/compare"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// Escort returns the escort of one mux, which reports to j. Calls about types that do not
// migrate stay with the guard.
func (j *Journal) Escort(members migrate.Members, guard migrate.Escort) migrate.Escort {
	return &follower{journal: j, members: members, guard: guard}
}

type follower struct {
	journal *Journal
	members migrate.Members
	guard   migrate.Escort
	objects sync.Map // a followed, by the subject of the old implementation's state
	plans   sync.Map // the port's last shadow.Plan, likewise
}

// followed is the port's own view of an object.
type followed struct {
	shadow.Object
	after migrate.Step // the one that gave it
}

// A call is one that the old implementation has answered.
type call struct {
	*follower
	compare.Pair
	req           migrate.Request
	answer        migrate.Answer
	prior, config value.Value
	old           shadow.Object
	oldErr        error
}

func (f *follower) Wants(key router.Key, private []byte) bool { return f.guard.Wants(key, private) }

func (f *follower) Accompany(ctx context.Context, serving migrate.Implementation, req migrate.Request, serve func([]byte) migrate.Answer) migrate.Verdict {
	if f.members.Migration(serving.Key) == nil {
		return f.guard.Accompany(ctx, serving, req, serve)
	}
	c := &call{follower: f, req: req, answer: serve(req.Private)}
	verdict := migrate.Verdict{Private: c.answer.Private}
	if c.answer.Deferred || req.Step == migrate.Other || req.Step == migrate.Move {
		return verdict
	}
	var found bool
	if c.Pair, found = compare.NewPair(ctx, f.members, serving.Key, req.Client); found {
		c.prior, _ = value.Decode(req.Prior)
		c.config, _ = value.Decode(req.Config)
		c.config = c.Old.Shape.Written(c.config)
		c.old, c.oldErr = shadow.ObjectIn(c.answer)
		c.follow(ctx)
	}
	return verdict
}

func (c *call) follow(ctx context.Context) {
	switch c.req.Step {
	case migrate.Validate:
		c.validate(ctx)
	case migrate.Upgrade:
		c.upgrade(ctx)
	case migrate.Import:
		c.importObject(ctx)
	case migrate.Read:
		c.read(ctx)
	case migrate.Plan:
		c.plan(ctx)
	default:
		c.applied(ctx)
	}
}

func (c *call) validate(ctx context.Context) {
	const title = "validating this configuration"
	if c.oldErr == nil {
		c.report(ctx, title, c.Unfit(c.config))
	}
	portErr := c.Port.Validate(ctx, c.config)
	if c.oldErr != nil && portErr == nil { // the port may have moved the check to a later step
		if c.Port.Key.Kind == mux.DataSource {
			_, portErr = c.Port.ReadData(ctx, c.config)
		} else {
			_, portErr = c.Port.Plan(ctx, shadow.Object{}, c.config)
		}
	}
	c.failure(ctx, mux.CodeValidation, title, portErr)
}

func (c *call) upgrade(ctx context.Context) {
	title := fmt.Sprintf("loading a state of version %d", c.req.Stored.Version)
	c.prior, _ = c.req.Stored.Decode()
	state, err := c.Port.Upgrade(ctx, c.req.Stored)
	if !c.failure(ctx, mux.CodeUpgradeFails, title, err) {
		c.report(ctx, title, c.Values(migrate.Upgrade, c.old.State, state), state)
		c.adopt(shadow.Object{State: state}, func(s shadow.Shadow) (again shadow.Object, err error) {
			again.State, err = s.Upgrade(ctx, c.req.Stored)
			return again, err
		})
	}
}

// importObject counts an import as failed if the read that follows it finds nothing, since
// the two may give up at different points.
func (c *call) importObject(ctx context.Context) {
	found := func(s shadow.Shadow, imported shadow.Object) bool {
		read, err := s.Read(ctx, imported)
		return err == nil && !read.State.IsNull()
	}
	imported, err := c.Port.Import(ctx, c.req.ImportID, c.req.Identity)
	switch {
	case c.oldErr != nil && err == nil && !found(c.Port, imported):
	case c.oldErr == nil && err != nil && !found(c.Old, c.old):
	case !c.failure(ctx, mux.CodeImportFails, "an import", err):
		c.adopt(imported, func(s shadow.Shadow) (shadow.Object, error) { return s.Import(ctx, c.req.ImportID, c.req.Identity) })
	}
}

func (c *call) read(ctx context.Context) {
	title, step, own := "a refresh", migrate.Read, c.own()
	read := func(s shadow.Shadow) (shadow.Object, error) {
		if s.Member == c.Port.Member {
			return s.Read(ctx, own.Object)
		}
		return s.Read(ctx, shadow.Object{State: c.prior, Private: c.req.Private})
	}
	if c.Port.Key.Kind == mux.DataSource {
		title = "reading this data source"
		read = func(s shadow.Shadow) (result shadow.Object, err error) {
			result.State, err = s.ReadData(ctx, c.config)
			return result, err
		}
	} else if own.after == migrate.Import {
		title, step = "an import, and the read that follows it", migrate.Import
	}

	port, err := read(c.Port)
	switch {
	case c.failure(ctx, mux.CodeReadFails, title, err):
	case c.old.State.IsNull() || port.State.IsNull():
		c.report(ctx, title, compare.Existence(c.old.State, port.State))
	default:
		c.noteChanges(c.prior, c.old.State)
		differences := slices.DeleteFunc(c.Values(step, c.old.State, port.State), func(d compare.Difference) bool { return c.echoes(d.Path, port.State) })
		c.report(ctx, title, differences, port.State)
		c.adopt(port, read)
		if step == migrate.Import {
			c.prior = port.State
			c.config, differences = c.FirstPlans(ctx, c.old, port)
			c.report(ctx, "the first plan after an import, of this configuration", differences)
		}
	}
}

// echoes reports whether a data source has returned an argument as it is configured, which the framework has to.
func (c *call) echoes(path string, result value.Value) bool {
	for name, configured := range c.config.Fields {
		if value.Within(path, name) && !configured.Blank() && c.Port.Shape.Attributes[name].Equal(configured, result.Fields[name]) {
			return true
		}
	}
	return false
}

func (c *call) plan(ctx context.Context) {
	code, title := mux.CodePlanFails, "planning this configuration"
	if value.Absent(c.req.Proposed) {
		code, title, c.config = mux.CodeDestroyFails, "planning a destroy", value.Value{}
	}
	own := c.own()
	old, oldErr := shadow.PlanIn(c.Old.Shape, c.prior, c.config, c.answer)
	port, err := c.Port.Plan(ctx, own.Object, c.config)
	if c.oldErr = oldErr; c.failure(ctx, code, title, err) {
		return
	}

	c.plans.Store(c.subject(c.prior), port)
	differences := c.Plans(old, port)
	if len(differences) > 0 && own.after != migrate.Read && !own.State.IsNull() {
		// The CLI has not refreshed, so the port has had no chance to put the state its own way.
		var later []compare.Difference
		if object, err := c.Port.Read(ctx, own.Object); err == nil && !object.State.IsNull() {
			if port, err := c.Port.Plan(ctx, object, c.config); err == nil {
				later = c.Plans(old, port)
			}
		}
		differences = slices.DeleteFunc(differences, func(d compare.Difference) bool {
			return !slices.ContainsFunc(later, func(l compare.Difference) bool { return l.Path == d.Path })
		})
	}
	c.report(ctx, title, differences, own.State, port.Planned)
}

func (c *call) applied(ctx context.Context) {
	if c.oldErr != nil {
		c.journal.oldFailed(c.subject(c.config))
		return
	}
	c.noteChanges(c.prior, c.old.State)
	// The CLI plans again just before it applies.
	if port, planned := c.plans.Load(c.subject(c.prior)); planned && !c.old.State.IsNull() {
		c.report(ctx, "applying an update to this configuration", c.Applied(c.prior, c.old.State, port.(shadow.Plan)))
	}
}

// noteChanges records the values that the old implementation changes by itself.
func (c *call) noteChanges(before, after value.Value) {
	for _, change := range value.Diff(value.Root(c.Old.Shape), before, after) {
		if !change.From.Empty() && !change.Path.IsRoot() && !change.Path.Usage().Configurable {
			c.journal.record(&c.journal.changing, c.Old.Key, change.Path.String())
		}
	}
}

// own returns the port's view of the object in the request. If it has none, it takes the old one's.
func (c *call) own() followed {
	if own, found := c.objects.Load(c.subject(c.prior)); found && !c.prior.IsNull() {
		return own.(followed)
	}
	return followed{shadow.Object{State: c.prior}, migrate.Read}
}

// adopt takes the port's answer as its view of the object. If that is not the old one's,
// both are asked again: a value that differs every time is no difference between the two.
func (c *call) adopt(port shadow.Object, repeat func(shadow.Shadow) (shadow.Object, error)) {
	c.objects.Store(c.subject(c.old.State), followed{port, c.req.Step})
	if c.Values(c.req.Step, c.old.State, port.State) == nil {
		return
	}
	for side, first := range map[*shadow.Shadow]value.Value{&c.Old: c.old.State, &c.Port: port.State} {
		if again, err := repeat(*side); err == nil && !again.State.IsNull() {
			for _, change := range value.Diff(value.Root(side.Shape), side.Shape.State(first), side.Shape.State(again.State)) {
				c.journal.record(&c.journal.volatile, c.Old.Key, change.Path.String())
			}
		}
	}
}

func (c *call) subject(v value.Value) subject { return subject{c.Old.Key, value.Fingerprint(v)} }

// failure reports a call that one side failed, and returns whether either did.
func (c *call) failure(ctx context.Context, code mux.Code, title string, portErr error) bool {
	if c.oldErr != nil {
		c.journal.oldFailed(c.subject(c.config))
	}
	if d, differs := c.Failure(code, c.oldErr, portErr); differs && ctx.Err() == nil && !shadow.Deferred(portErr) {
		c.journal.add(entry{c.observe(title, d), c.subject(c.config), portErr != nil, c.oldErr != nil})
	}
	return c.oldErr != nil || portErr != nil
}

func (c *call) report(ctx context.Context, title string, differences []compare.Difference, more ...value.Value) {
	for _, d := range differences {
		if d.Note = d.Note || d.Code == mux.CodeValueUnknown && compare.SoundsLikeAnEditTime(d.Path); ctx.Err() == nil {
			c.journal.add(entry{Observation: c.observe(title, d, more...)})
		}
	}
}

func (c *call) observe(title string, d compare.Difference, more ...value.Value) compare.Observation {
	scenario := compare.Scenario{Title: title, State: c.prior, Config: c.config, Real: append(more, c.prior, c.config, c.old.State)}
	return compare.Observation{Pair: c.Pair, Scenario: scenario, Difference: d}
}
