package probe

// What is put to both implementations for one group of arguments.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/compare"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// An object is one that the old implementation made, as each side has loaded it.
type object struct {
	chosen    choice
	old, port value.Value
}

// tryGroup returns the state that the group's configuration leads to, and whether both sides
// took that configuration.
func (p *prober) tryGroup(ctx context.Context, group []*argument) (state value.Value, whole bool) {
	chosen, err := p.complete(ctx, choice{}.with(group, first))
	if err != nil || !p.tryValidation(ctx, group, chosen) {
		return state, false
	}
	if p.Old.Key.Kind == mux.DataSource {
		return state, true
	}
	o, created := p.create(ctx, "creating it", chosen, false)
	if !created {
		// If nothing can be planned or loaded, smaller groups would do no better.
		return o.old, p.plain.chosen == nil
	}
	if !p.tryUnchanged(ctx, "a plan with no change", o, false) {
		return o.old, p.plain.chosen == nil
	}
	p.tryWayBack(ctx, chosen)
	if config := p.config(chosen.with(group, unknown)); group != nil {
		p.plan(ctx, compare.Scenario{Title: "creating it from values that are not known yet", Config: config}, object{}, true)
	}

	emptied := withEmptyValues(value.Root(p.Old.Shape), o.old)
	if loaded, ok := p.load(ctx, chosen, emptied); ok && !p.Old.Shape.Equal(emptied, o.old) && p.oldIsLegacy {
		p.tentatively(func() {
			p.tryUnchanged(ctx, "a plan with no change, if the old Read has stored empty values for what is not set", loaded, true)
		})
	}
	p.tryVariant(ctx, "a null map entry", chosen, chosen.with(group, nullEntry))
	p.tryVariant(ctx, "empty values", chosen, chosen.with(group, empty))

	p.tryChange(ctx, "an edit to this configuration", o, chosen.with(group, second))
	p.tryChange(ctx, "an edit of the spelling alone, to this configuration", o, chosen.with(group, respelled))
	p.tryChange(ctx, "a removal that leaves this configuration", o, p.base)
	if group == nil {
		p.plain = o
	} else if p.plain.chosen != nil {
		p.tryChange(ctx, "an addition that gives this configuration", p.plain, chosen)
	}
	return o.old, true
}

// tentatively makes notes of what a scenario shows, for one that only Read could confirm.
func (p *prober) tentatively(try func()) {
	first := len(p.observations)
	try()
	for i := range p.observations[first:] {
		p.observations[first+i].Note = true
	}
}

func (p *prober) tryVariant(ctx context.Context, title string, plain, odd choice) {
	if p.differ(odd, plain) && p.valid(ctx, p.config(odd)) {
		if o, created := p.create(ctx, "creating it with "+title, odd, true); created {
			p.tryUnchanged(ctx, "a plan with no change, of a configuration with "+title, o, true)
		}
	}
}

func (p *prober) differ(a, b choice) bool { return !p.Old.Shape.Equal(p.config(a), p.config(b)) }

func (p *prober) valid(ctx context.Context, config value.Value) bool {
	return p.Old.Validate(ctx, config) == nil && p.Port.Validate(ctx, config) == nil
}

// tryValidation reports whether the port takes a configuration that the old implementation does.
// The CLI validates without a client, so that is never the reason for a failure.
func (p *prober) tryValidation(ctx context.Context, group []*argument, chosen choice) bool {
	config := p.config(chosen)
	if err := p.Port.Validate(ctx, config); err != nil {
		d, _ := p.Failure(mux.CodeValidation, nil, err)
		d.Note = !breaksDown(err) && !p.takesEachHalf(ctx, group)
		p.report(compare.Scenario{Title: "validating this configuration", Config: config}, d)
		return false
	}

	root, tried := value.Root(p.Old.Shape), []value.Value{config}
	for _, hidden := range []value.Value{
		p.config(chosen.with(group, unknown)), p.config(chosen.with(group, unknownInside)), p.config(chosen.with(group, nullEntry)),
		withDynamicBlocks(root, config, 1), withDynamicBlocks(root, config, 2),
	} {
		if slices.ContainsFunc(tried, func(v value.Value) bool { return p.Old.Shape.Equal(v, hidden) }) {
			continue
		}
		tried = append(tried, hidden)
		if err := p.Port.Validate(ctx, hidden); err != nil && p.Old.Validate(ctx, hidden) == nil {
			d, _ := p.Failure(mux.CodeValidation, nil, err)
			p.report(compare.Scenario{Title: "validating this configuration", Config: hidden}, d)
		}
	}
	return true
}

// takesEachHalf shows that the port objects to a combination, and not to a made-up value.
func (p *prober) takesEachHalf(ctx context.Context, group []*argument) bool {
	takes := func(half []*argument) bool {
		chosen, err := p.complete(ctx, choice{}.with(half, first))
		return err == nil && p.Port.Validate(ctx, p.config(chosen)) == nil
	}
	return len(group) > 1 && takes(group[:len(group)/2]) && takes(group[len(group)/2:])
}

// create compares the plans of a create, and returns the object that the old one would make.
func (p *prober) create(ctx context.Context, title string, chosen choice, odd bool) (object, bool) {
	old, port, planned := p.plan(ctx, compare.Scenario{Title: title, Config: p.config(chosen)}, object{}, odd)
	if old.Shape == nil {
		return object{}, false
	}
	p.oldIsLegacy, p.portPlans = old.Legacy, p.portPlans || planned
	o, loaded := p.load(ctx, chosen, p.applied(old, port.Planned))
	return o, planned && loaded
}

// load has both sides load a state of the old implementation.
func (p *prober) load(ctx context.Context, chosen choice, state value.Value) (object, bool) {
	port, err := p.Port.Upgrade(ctx, p.stored(state))
	return object{chosen, state, port}, err == nil // tryUpgrades reports a failure
}

// plan compares two plans. An odd scenario is a variant of one that both have just planned.
func (p *prober) plan(ctx context.Context, s compare.Scenario, o object, odd bool) (old, port shadow.Plan, planned bool) {
	s.State = o.old
	old, oldErr := p.Old.Plan(ctx, shadow.Object{State: o.old}, s.Config)
	port, portErr := p.Port.Plan(ctx, shadow.Object{State: o.port}, s.Config)
	if p.failed(s, mux.CodePlanFails, oldErr, portErr, odd) {
		return old, port, false
	}
	for _, d := range p.Plans(old, port) {
		d.Note = d.Note || p.uncertain(d, o, port)
		p.report(s, d)
	}
	return old, port, true
}

// uncertain reports whether users may never meet a difference between two plans.
func (p *prober) uncertain(d compare.Difference, o object, port shadow.Plan) bool {
	old := p.Old.Shape.At(d.Path)
	_, wasSet := o.chosen[p.byPath[d.Path]]
	switch {
	case d.Code == mux.CodePlanFails:
		return false
	// A port whose default is the empty value is likely to store that in its Read.
	case port.Replaces(d.Path):
		return d.Change != nil && d.Change.Cosmetic() && d.Change.From.IsNull() && !d.Change.NullEntry && !wasSet
	case d.Code == mux.CodeValueUnknown:
		return !old.Configurable && !compare.SoundsStable(d.Path)
	// The port's Read may put these right before any plan sees them.
	case !p.Shared(d.Path) || d.Change != nil && d.Change.Cosmetic():
		return true
	// The port may work out a computed value that is made up here.
	case d.Change != nil:
		return !old.Configurable || old.Computed && !wasSet && !d.Change.To.Empty()
	}
	return false
}

func (p *prober) tryUnchanged(ctx context.Context, title string, o object, odd bool) (planned bool) {
	_, _, planned = p.plan(ctx, compare.Scenario{Title: title, Config: p.config(o.chosen)}, o, odd)
	return planned
}

// tryChange plans a change. A replacement hides all else, so the rest is then planned without it.
func (p *prober) tryChange(ctx context.Context, title string, o object, after choice) {
	for range 2 {
		config := p.config(after)
		if !p.differ(o.chosen, after) || !p.valid(ctx, config) {
			return
		}
		old, port, planned := p.plan(ctx, compare.Scenario{Title: title, Config: config}, o, false)
		causes := slices.Concat(shadow.Distinct(old.Causes), shadow.Distinct(port.Causes))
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
	created, err := p.Port.Plan(ctx, shadow.Object{}, s.Config)
	if err != nil {
		return
	}
	s.State = p.applied(created, value.Value{})
	state, err := p.Old.Upgrade(ctx, migrate.Stored{Version: p.Port.Shape.Version(), JSON: p.Old.Shape.State(s.State).JSON()})
	if err != nil {
		p.skip("the old implementation fails, and may need its client", s.Title)
		return
	}
	plan, _ := p.Old.Plan(ctx, shadow.Object{State: state}, s.Config)
	for _, c := range shadow.Distinct(plan.Causes) {
		// The framework cannot store a digest, or whatever else a StateFunc makes of a value. A
		// computed value is made up here. Any other cause has shown in the create's plan.
		if p.Shared(c.Path.String()) {
			p.report(s, compare.Difference{
				Code: mux.CodeRollbackBarred, Path: c.Path.String(), Note: !c.From.IsNull() || !c.To.Known(), Explanation: shadow.Explain(c.Change),
				ByOld: "would replace the object, so the guard refuses the rollback", ByPort: "has stored it",
			})
		}
	}
}
