package vary

// The plans of a varied resource.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// tryCreate compares the plans of a create, and reports whether the port has one.
func (a *attempt) tryCreate(ctx context.Context, old dryrun.Plan) (planned bool) {
	s := a.scenario("planning a create from")
	port, err := a.Port.Plan(ctx, dryrun.Object{}, a.varied)
	// Without a client, a panic is most likely a use of it.
	if !a.Live && compare.Panicked(err) {
		return false
	}
	if err != nil {
		a.reportRejection(ctx, s, mux.CodePlanFails, err)
		return false
	}
	for _, d := range a.differences(old, port) {
		a.report(s, d)
	}
	return true
}

// tryEdit plans the change from the trial's configuration to the varied one.
func (a *attempt) tryEdit(ctx context.Context) {
	s := a.scenario("planning an edit to")
	if !a.Live {
		a.planMadeUp(ctx, s, a.Object)
		return
	}
	s.State = a.Object.Old.State
	old, err := a.Old.Plan(ctx, a.Object.Old, a.varied)
	if err != nil {
		return
	}
	port, err := a.Port.Plan(ctx, a.Object.Port, a.varied)
	if err != nil {
		a.reportRejection(ctx, s, mux.CodePlanFails, err)
		return
	}
	s.Real = []value.Value{old.Planned, port.Planned}
	differences := a.AccountForRead(a.differences(old, port), a.Object.PortBeforeRead, a.Object.Port.State)
	for _, d := range differences {
		a.report(s, d)
	}
}

// differences compares two plans of the variation.
//
// SDKv2 plans around an unknown value in ways that no port should copy, so there only two things
// count: a plan that the CLI rejects, and an argument that no longer forces a replacement.
func (a *attempt) differences(old, port dryrun.Plan) []compare.Difference {
	differences := a.Plans(old, port)
	if !a.hasUnknown() {
		return differences
	}
	return slices.DeleteFunc(differences, func(d compare.Difference) bool {
		if d.Code == mux.CodePlanFails {
			return false
		}
		isArgument := slices.Contains(a.Paths, d.Path) && a.Old.Shape.At(d.Path).Object() == nil
		onlyOldReplaces := len(old.Causes) > 0 && len(port.Causes) == 0
		return !isArgument || !onlyOldReplaces
	})
}
