package vary

// The plans of a varied resource from states that are made up.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// tryOtherStates plans from the states that other configurations would have left. Nothing varied
// is applied, so those are made up from the old implementation's plan of a create.
func (a *attempt) tryOtherStates(ctx context.Context, created dryrun.Plan) {
	if !slices.Contains([]Way{Emptied, Removed, NullEntry, EmptyEntry, OneBlockMore}, a.Way) {
		return
	}
	object, loaded := a.objectAfter(ctx, created)
	if !loaded {
		return
	}
	a.planMadeUp(ctx, a.scenario("a plan with no change, of"), object)

	switch a.Way {
	case OneBlockMore:
		title := "planning the removal of a " + a.Paths[0] + " block, which leaves this configuration"
		fewer := Variation{Way: OneBlockFewer, Paths: a.Paths}
		for _, config := range fewer.Configs(a.Old.Shape, a.varied) {
			a.planMadeUp(ctx, compare.Scenario{Title: title, Config: config}, object)
		}
	case Emptied:
		a.tryFromUnset(ctx)
	default:
	}
}

// tryFromUnset plans the edit from no value to an empty one, where the trial's configuration has a value.
func (a *attempt) tryFromUnset(ctx context.Context) {
	unset, valid := a.validConfig(ctx, Variation{Way: Removed, Paths: a.Paths})
	if !valid {
		return
	}
	created, err := a.Old.Plan(ctx, dryrun.Object{}, unset)
	if err != nil {
		return
	}
	object, loaded := a.objectAfter(ctx, created)
	if loaded {
		a.planMadeUp(ctx, a.scenario("planning an edit from no value to"), object)
	}
}

// objectAfter returns the object that a create would make, if that can be foreseen.
func (a *attempt) objectAfter(ctx context.Context, created dryrun.Plan) (_ Object, loaded bool) {
	// SDKv2 hands a block that sets nothing to the provider as nil, and what that stores is its own affair.
	for path, part := range value.Walk(a.Old.Shape, created.Config) {
		isBlock := !path.IsRoot() && path.Shape.Is(value.ObjectType) && !part.IsNull()
		if isBlock && part.Empty() && a.touches(path.String()) {
			return Object{}, false
		}
	}
	zeroAt := func(path *value.Path) value.Value { return Zero(path.Shape) }
	state := Created(created, a.Object.Old.State, zeroAt)
	object, err := Load(ctx, a.Pair, state)
	object.Old.Private = a.Object.Old.Private
	object.Port.Private = a.Object.Port.Private
	return object, err == nil
}

// planMadeUp compares two plans from a state that no apply has left. Only what was varied can be
// trusted in that, so any other difference is dropped.
func (a *attempt) planMadeUp(ctx context.Context, s compare.Scenario, object Object) {
	s.State = object.Old.State
	old, err := a.Old.Plan(ctx, object.Old, s.Config)
	if err != nil {
		return
	}
	port, err := a.Port.Plan(ctx, object.Port, s.Config)
	if err != nil {
		// Any other failure may come of the made-up state.
		if compare.Says(err, sdktext.MisreadsValue) {
			a.reportRejection(ctx, s, mux.CodePlanFails, err)
		}
		return
	}
	if a.Live {
		s.Real = []value.Value{object.Old.State, old.Planned, port.Planned}
	}
	for _, d := range a.differences(old, port) {
		isCosmetic := d.Change != nil && d.Change.Cosmetic()
		if isCosmetic && !d.Note {
			d.Note = !a.survivesRead(ctx, d, object)
		}
		if a.comesOfVariation(d) {
			a.report(s, d)
		}
	}
}

// comesOfVariation reports whether a difference can have nothing to do with a made-up computed value.
//
// An update of the varied argument passes, and so does an id that turns unknown. A new value for a
// computed attribute does not.
func (a *attempt) comesOfVariation(d compare.Difference) bool {
	// A value that turns unknown does so whatever it was, unless it was missing.
	if d.Change != nil && d.Change.To.Kind == value.Unknown {
		return !d.Change.From.Empty()
	}
	if !a.touches(d.Path) || !a.Shared(d.Path) {
		return false
	}
	old := a.Old.Shape.At(d.Path)
	if !old.Configurable {
		return false
	}
	changesComputed := d.Change != nil && old.Computed
	return !changesComputed
}

// survivesRead reports whether a change between empty and null would still be planned after the
// port's Read, which may store its own spelling.
//
// A null map entry that comes or goes passes. "" -> null does not if Read stores null there.
func (a *attempt) survivesRead(ctx context.Context, d compare.Difference, object Object) bool {
	// Read does not see the configuration, so it cannot add the entry.
	if d.Change.NullEntry {
		return true
	}
	// If Read stored an empty value here, the port could not plan for users who set none.
	if d.Change.From.IsNull() && !d.Change.Path.Usage().Computed {
		return true
	}
	// A plan without a refresh replaces the object, whatever Read would do.
	if !a.Live {
		return d.Replaces && !d.Change.From.IsNull()
	}

	// The backend has the test's value. A Read that fetches it shows nothing about an empty one.
	read, err := a.Port.Read(ctx, object.Port)
	if err != nil {
		return false
	}
	for _, c := range compare.StateChanges(a.Port.Shape, object.Port.State, read.State) {
		isGone := c.Path.IsRoot()
		if isGone || dryrun.Overlap(c.Path.String(), d.Path) {
			return false
		}
	}
	return true
}
