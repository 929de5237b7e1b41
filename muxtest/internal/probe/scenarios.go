package probe

// What is put to both implementations for one group of arguments.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

// An object is one that the old implementation would have made from a choice, as each side holds
// it. The zero object is one that does not exist yet.
type object struct {
	vary.Object
	chosen choice
}

// tryGroup runs the scenarios of a group, or of the base if the group is empty. It returns the
// state that the group's configuration leads to, which is null if the old side did not plan it.
//
// A group is spoiled if one side fails on it, and might not fail on a part of it.
func (p *prober) tryGroup(ctx context.Context, group []*argument) (state value.Value, spoiled bool) {
	chosen, found := p.validChoice(ctx, group)
	if !found {
		return value.Value{}, true
	}
	o, planned := p.tryCreate(ctx, chosen)
	if planned {
		planned = p.tryUnchanged(ctx, "a plan with no change", o)
	}
	if !planned {
		p.tryVariations(ctx, group, object{chosen: chosen})
		// If not even the base could be planned, smaller groups would do no better.
		return o.Old.State, p.baseObject != nil
	}

	p.tryVariations(ctx, group, o)
	p.tryRollback(ctx, chosen)
	p.tryStoredEmptyValues(ctx, o)

	edited := chosen.withEach(group, (*argument).otherText)
	p.tryChange(ctx, "an edit to this configuration", o, edited)

	respelled := chosen.withEach(group, (*argument).respelledText)
	p.tryChange(ctx, "an edit of the spelling alone, to this configuration", o, respelled)

	p.tryChange(ctx, "a removal that leaves this configuration", o, p.base)

	if len(group) == 0 {
		p.baseObject = &o
	} else if p.baseObject != nil {
		p.tryChange(ctx, "an addition that gives this configuration", *p.baseObject, chosen)
	}
	return o.Old.State, false
}

// tryCreate compares the plans of a create, and returns the object that the old implementation
// would make. It is ok if both sides have planned that object and the port has loaded it.
func (p *prober) tryCreate(ctx context.Context, chosen choice) (_ object, ok bool) {
	if !p.isResource() {
		return object{}, false
	}
	s := compare.Scenario{Title: "creating it", Config: p.config(chosen)}
	plans := p.planBoth(ctx, s.Config, object{})
	p.comparePlans(s, object{}, plans)
	if plans.oldErr != nil {
		return object{}, false
	}
	p.oldIsLegacy = plans.old.Legacy
	if !plans.failed() {
		p.bothPlanned = true
	}
	o, loaded := p.load(ctx, chosen, p.stateAfter(plans.old, plans.port.Planned))
	return o, loaded && !plans.failed()
}

// tryUnchanged plans an object with the configuration that made it, and reports whether both sides could.
func (p *prober) tryUnchanged(ctx context.Context, title string, o object) (planned bool) {
	s := compare.Scenario{Title: title, Config: p.config(o.chosen)}
	plans := p.planBoth(ctx, s.Config, o)
	p.comparePlans(s, o, plans)
	return !plans.failed()
}

// tryStoredEmptyValues plans from a state that has an empty value for all that is not set. It is a
// guess that the old Read stores those, so every difference is only a note.
func (p *prober) tryStoredEmptyValues(ctx context.Context, o object) {
	if !p.oldIsLegacy {
		return
	}
	state := withEmptyValues(value.Root(p.Old.Shape), o.Old.State)
	if p.Old.Shape.Equal(state, o.Old.State) {
		return
	}
	emptied, loaded := p.load(ctx, o.chosen, state)
	if !loaded {
		return
	}
	firstNew := len(p.observations)
	p.tryUnchanged(ctx, "a plan with no change, if the old Read has stored empty values for what is not set", emptied)
	for i := firstNew; i < len(p.observations); i++ {
		p.observations[i].Note = true
	}
}

// tryChange plans the change of an object to another choice. A replacement hides every other
// difference, so the change is then planned once more without the arguments that force it.
func (p *prober) tryChange(ctx context.Context, title string, o object, after choice) {
	causes := p.planChange(ctx, title, o, after)
	if len(causes) > 0 {
		p.planChange(ctx, title, o, after.revert(causes, o.chosen))
	}
}

// planChange compares the plans of a change, if it is one and is valid. It returns the causes for
// which either side would replace the object.
func (p *prober) planChange(ctx context.Context, title string, o object, after choice) []dryrun.Cause {
	config := p.config(after)
	if p.Old.Shape.Equal(p.config(o.chosen), config) {
		return nil
	}
	if !p.bothTake(ctx, config) {
		return nil
	}
	plans := p.planBoth(ctx, config, o)
	p.comparePlans(compare.Scenario{Title: title, Config: config}, o, plans)
	if plans.failed() {
		return nil
	}
	return slices.Concat(dryrun.Distinct(plans.old.Causes), dryrun.Distinct(plans.port.Causes))
}
