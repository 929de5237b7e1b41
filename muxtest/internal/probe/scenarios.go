package probe

// What is put to both implementations for one group of arguments.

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

// An object is one that the old implementation made, and the choice that it was made from.
type object struct {
	vary.Object
	chosen choice
}

// tryGroup returns the state that the group's configuration leads to, and whether both sides
// took that configuration.
func (p *prober) tryGroup(ctx context.Context, group []*argument) (state value.Value, whole bool) {
	chosen, valid := p.validChoice(ctx, group)
	if !valid {
		return state, false
	}
	o, planned := p.create(ctx, chosen)
	planned = planned && p.tryUnchanged(ctx, "a plan with no change", o)
	if !planned {
		p.tryVariations(ctx, group, object{chosen: chosen})
		// If nothing can be planned or loaded, smaller groups would do no better.
		return o.Old.State, p.plain.chosen == nil
	}
	p.tryVariations(ctx, group, o)
	p.tryWayBack(ctx, chosen)
	p.tryStoredEmptyValues(ctx, o)

	p.tryChange(ctx, "an edit to this configuration", o, chosen.with(group, second))
	p.tryChange(ctx, "an edit of the spelling alone, to this configuration", o, chosen.with(group, respelled))
	p.tryChange(ctx, "a removal that leaves this configuration", o, p.base)
	if group == nil {
		p.plain = o
	} else if p.plain.chosen != nil {
		p.tryChange(ctx, "an addition that gives this configuration", p.plain, chosen)
	}
	return o.Old.State, true
}

// tryStoredEmptyValues only makes notes, since it takes the old Read to confirm them.
func (p *prober) tryStoredEmptyValues(ctx context.Context, o object) {
	emptied := withEmptyValues(value.Root(p.Old.Shape), o.Old.State)
	if !p.oldIsLegacy || p.Old.Shape.Equal(emptied, o.Old.State) {
		return
	}
	o, loaded := p.load(ctx, o.chosen, emptied)
	if !loaded {
		return
	}
	first := len(p.observations)
	p.tryUnchanged(ctx, "a plan with no change, if the old Read has stored empty values for what is not set", o)
	for i := range p.observations[first:] {
		p.observations[first+i].Note = true
	}
}

func (p *prober) differ(a, b choice) bool { return !p.Old.Shape.Equal(p.config(a), p.config(b)) }

func (p *prober) valid(ctx context.Context, config value.Value) bool {
	return p.Old.Validate(ctx, config) == nil && p.Port.Validate(ctx, config) == nil
}

// create compares the plans of a create, and returns the object that the old one would make.
func (p *prober) create(ctx context.Context, chosen choice) (_ object, planned bool) {
	if p.Old.Key.Kind != mux.Resource {
		return object{}, false
	}
	old, port, planned := p.plan(ctx, compare.Scenario{Title: "creating it", Config: p.config(chosen)}, object{})
	if old.Shape == nil {
		return object{}, false
	}
	p.oldIsLegacy = old.Legacy
	p.portPlans = p.portPlans || planned
	o, loaded := p.load(ctx, chosen, p.applied(old, port.Planned))
	return o, planned && loaded
}

// load has both sides load a state of the old implementation.
func (p *prober) load(ctx context.Context, chosen choice, state value.Value) (_ object, loaded bool) {
	both, err := vary.Load(ctx, p.Pair, state)
	return object{Object: both, chosen: chosen}, err == nil // tryUpgrades reports a failure
}

// plan compares two plans.
func (p *prober) plan(ctx context.Context, s compare.Scenario, o object) (old, port dryrun.Plan, planned bool) {
	s.State = o.Old.State
	old, oldErr := p.Old.Plan(ctx, o.Old, s.Config)
	port, portErr := p.Port.Plan(ctx, o.Port, s.Config)
	failed := p.failed(s, mux.CodePlanFails, oldErr, portErr, false)
	if failed {
		return old, port, false
	}
	for _, d := range p.Plans(old, port) {
		d.Note = d.Note || p.uncertain(d, o)
		p.report(s, d)
	}
	return old, port, true
}

// uncertain reports whether users may never meet a difference between two plans.
//
// A replacement for "" -> null is certain, and so is an unknown id. An update for "" -> null is
// not, and nor is a change to a computed value.
func (p *prober) uncertain(d compare.Difference, o object) bool {
	c := d.Change
	if c == nil {
		return false
	}
	_, wasSet := o.chosen[p.byPath[d.Path]]
	if d.Replaces {
		// A port whose default is the empty value is likely to store that in its Read.
		return c.Cosmetic() && c.From.IsNull() && !c.NullEntry && !wasSet
	}
	// The port's Read may put these right before any plan sees them.
	if !p.Shared(d.Path) || c.Cosmetic() {
		return true
	}
	// A value that turns unknown does so whatever it was.
	if c.To.Kind == value.Unknown {
		return c.From.Empty()
	}
	// The port may work out a computed value that is made up here.
	old := p.Old.Shape.At(d.Path)
	if !old.Configurable {
		return true
	}
	return old.Computed && !wasSet && !c.To.Empty()
}

func (p *prober) tryUnchanged(ctx context.Context, title string, o object) (planned bool) {
	_, _, planned = p.plan(ctx, compare.Scenario{Title: title, Config: p.config(o.chosen)}, o)
	return planned
}

// tryChange plans a change. A replacement hides all else, so the rest is then planned without it.
func (p *prober) tryChange(ctx context.Context, title string, o object, after choice) {
	for range 2 {
		config := p.config(after)
		if !p.differ(o.chosen, after) || !p.valid(ctx, config) {
			return
		}
		old, port, planned := p.plan(ctx, compare.Scenario{Title: title, Config: config}, o)
		causes := slices.Concat(dryrun.Distinct(old.Causes), dryrun.Distinct(port.Causes))
		if !planned || len(causes) == 0 {
			return
		}
		after = after.except(causes, o.chosen)
	}
}

// tryWayBack plans, under a rollback, an object that the port made.
func (p *prober) tryWayBack(ctx context.Context, chosen choice) {
	if p.Port.Shape.Version() > p.Old.Shape.Version() {
		return
	}
	s := compare.Scenario{Title: "a rollback, after the port has created the object", Config: p.config(chosen)}
	created, err := p.Port.Plan(ctx, dryrun.Object{}, s.Config)
	if err != nil {
		return
	}
	s.State = p.applied(created, value.Value{})
	state, err := p.Old.Upgrade(ctx, neutral.Stored{Version: p.Port.Shape.Version(), JSON: p.Old.Shape.State(s.State).JSON()})
	if err != nil {
		p.skip("the old implementation fails, and may need its client", s.Title)
		return
	}
	plan, _ := p.Old.Plan(ctx, dryrun.Object{State: state}, s.Config)
	for _, c := range dryrun.Distinct(plan.Causes) {
		// The framework cannot store a digest, or whatever else a StateFunc makes of a value. A
		// computed value is made up here. Any other cause has shown in the create's plan.
		if p.Shared(c.Path.String()) {
			p.report(s, compare.Difference{
				Code: mux.CodeRollbackBarred, Path: c.Path.String(), Note: !c.From.IsNull() || !c.To.Known(), Explanation: dryrun.Explain(c.Change),
				ByOld: "would replace the object, so the guard refuses the rollback", ByPort: "has stored it",
			})
		}
	}
}
