package vary

// The read of a varied data source.

import (
	"context"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// tryDataSource has both sides read the variation. Where the old one can, any failure of the port
// is an error, because such a configuration works today.
func (a *attempt) tryDataSource(ctx context.Context) {
	validation := a.scenario("validating")
	validationErr := a.Port.Validate(ctx, a.varied)
	if !a.mayRead() {
		if validationErr != nil {
			a.reportRejection(ctx, validation, mux.CodeValidation, validationErr)
		}
		return
	}

	old, err := a.Old.ReadData(ctx, a.varied)
	if err != nil {
		return
	}
	if validationErr != nil {
		a.report(validation, a.failure(mux.CodeValidation, validationErr))
		return
	}
	s := a.scenario("reading")
	port, err := a.Port.ReadData(ctx, a.varied)
	if dryrun.Deferred(err) {
		return
	}
	if err != nil {
		a.report(s, a.failure(mux.CodeReadFails, err))
		return
	}
	a.compareResults(ctx, s, old, port)
}

// compareResults reports how two results differ.
//
// Another computed value is an error. Another value for an argument is only a note.
func (a *attempt) compareResults(ctx context.Context, s compare.Scenario, old, port value.Value) {
	s.Real = []value.Value{old, port}
	differences := a.Results(a.varied, old, port)
	differences = a.withoutVolatile(ctx, differences, a.Old, old)
	differences = a.withoutVolatile(ctx, differences, a.Port, port)
	for _, d := range differences {
		// Users seldom read an argument back, and what it does to the results shows in those.
		attribute := a.Old.Shape.At(d.Path)
		isArgument := attribute.Configurable && !attribute.Computed
		// Of two blocks that say nearly the same, either may win.
		d.Note = isArgument || a.Way == OneBlockMore
		a.report(s, d)
	}
}

// mayRead reports whether the varied configuration goes to Read. The CLI sends none that is unknown.
func (a *attempt) mayRead() bool {
	return a.Live && !a.hasUnknown() && !a.respellsLocation()
}

// respellsLocation guesses whether the variation brings in a path or a URL that the test does not
// have. In another spelling that is another place, and some data sources write to theirs.
//
// "OUT/A.ZIP" for "out/a.zip" counts. "NORTH" for "north" does not.
func (a *attempt) respellsLocation() bool {
	given := map[string]bool{}
	for _, part := range value.Walk(a.Old.Shape, a.Config) {
		given[part.Text] = true
	}
	for _, part := range value.Walk(a.Old.Shape, a.varied) {
		if !given[part.Text] && strings.ContainsAny(part.Text, `/\`) {
			return true
		}
	}
	return false
}

// withoutVolatile reads again, and drops the differences in values that change each time.
func (a *attempt) withoutVolatile(
	ctx context.Context, differences []compare.Difference, side dryrun.Runner, first value.Value,
) []compare.Difference {
	if len(differences) == 0 {
		return nil
	}
	again, err := side.ReadData(ctx, a.varied)
	if err != nil {
		return nil
	}
	for _, c := range compare.StateChanges(side.Shape, first, again) {
		differences = slices.DeleteFunc(differences, func(d compare.Difference) bool {
			return dryrun.Overlap(d.Path, c.Path.String())
		})
	}
	return differences
}
