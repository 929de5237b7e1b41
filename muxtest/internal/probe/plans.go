package probe

// Comparing two plans of an object that is made up.

import (
	"context"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// A planPair is what both sides made of one request to plan. Each has a plan or an error.
type planPair struct {
	old, port       dryrun.Plan
	oldErr, portErr error
}

func (plans planPair) failed() bool {
	return plans.oldErr != nil || plans.portErr != nil
}

func (p *prober) planBoth(ctx context.Context, config value.Value, o object) (plans planPair) {
	plans.old, plans.oldErr = p.Old.Plan(ctx, o.Old, config)
	plans.port, plans.portErr = p.Port.Plan(ctx, o.Port, config)
	return plans
}

// comparePlans reports how two plans of an object differ, or that one side has none.
func (p *prober) comparePlans(s compare.Scenario, o object, plans planPair) {
	s.State = o.Old.State
	if plans.failed() {
		p.reportFailure(s, failure{code: mux.CodePlanFails, oldErr: plans.oldErr, portErr: plans.portErr})
		return
	}
	for _, d := range p.Plans(plans.old, plans.port) {
		if p.isUncertain(d, o) {
			d.Note = true
		}
		p.report(s, d)
	}
}

// isUncertain reports whether a change that the port plans may come of the made-up state alone,
// so that users would never meet it. Any other kind of difference is certain.
func (p *prober) isUncertain(d compare.Difference, o object) bool {
	if d.Change == nil {
		return false
	}
	wasConfigured := o.chosen.has(p.byPath[d.Path])
	if d.Replaces {
		return isUncertainReplacement(*d.Change, wasConfigured)
	}
	return p.isUncertainUpdate(d.Path, *d.Change, wasConfigured)
}

// isUncertainReplacement guesses that a port whose default is an empty value stores that in its
// Read, before any plan sees the null.
//
// null -> "" is uncertain for an argument that was never configured. "" -> null is certain.
func isUncertainReplacement(c value.Change, wasConfigured bool) bool {
	if wasConfigured || c.NullEntry {
		return false
	}
	return c.Cosmetic() && c.From.IsNull()
}

// isUncertainUpdate is isUncertain for a change in place.
//
// "" -> null is uncertain, and so is a new value for a computed attribute. An id that turns
// unknown is certain, and so is a new value for a configured argument.
func (p *prober) isUncertainUpdate(path string, c value.Change, wasConfigured bool) bool {
	// The port's Read may put these right before any plan sees them.
	if !p.Shared(path) || c.Cosmetic() {
		return true
	}
	// A value that turns unknown does so whatever it was, unless it was missing.
	if c.To.Kind == value.Unknown {
		return c.From.Empty()
	}
	// The port may work out a computed value that is made up here.
	old := p.Old.Shape.At(path)
	if !old.Configurable {
		return true
	}
	wasMadeUp := old.Computed && !wasConfigured
	return wasMadeUp && !c.To.Empty()
}
