package vary

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// A Trial is a configuration that both implementations take, from which variations start.
type Trial struct {
	compare.Pair
	Config value.Value
	// Object is the one that Config made. Without it, no edit is planned.
	Object Object
	// Live says that both sides have their clients, and that Object is real.
	Live bool
}

// An attempt is one variation on its way through both implementations.
type attempt struct {
	Trial
	Variation
	varied       value.Value
	observations []compare.Observation
}

// Try puts a variation to both sides: to their validation, and then to their plans or their
// read. It stops where the old implementation fails, since no user has such a configuration.
func (t Trial) Try(ctx context.Context, v Variation) []compare.Observation {
	// Only a request to validate says whether the CLI has write-only arguments, and this may follow a plan.
	t.Old.Client.WriteOnlyAllowed = true
	t.Port.Client.WriteOnlyAllowed = true

	a := &attempt{Trial: t, Variation: v}
	var valid bool
	a.varied, valid = t.validConfig(ctx, v)
	if !valid {
		return nil
	}
	if t.Old.Key.Kind == mux.DataSource {
		a.tryDataSource(ctx)
	} else {
		a.tryResource(ctx)
	}
	// A call that was cut short says nothing about the port.
	if ctx.Err() != nil {
		return nil
	}
	return a.observations
}

// validConfig returns the variation in a form that the old implementation takes.
func (t Trial) validConfig(ctx context.Context, v Variation) (_ value.Value, found bool) {
	for _, config := range v.Configs(t.Old.Shape, t.Config) {
		if t.Old.Validate(ctx, config) == nil {
			return config, true
		}
	}
	return value.Value{}, false
}

func (a *attempt) tryResource(ctx context.Context) {
	created, err := a.Old.Plan(ctx, dryrun.Object{}, a.varied)
	// The old plan may be where a value is checked. An unknown one cannot be at fault.
	if err != nil && !a.hasUnknown() {
		return
	}
	if portErr := a.Port.Validate(ctx, a.varied); portErr != nil {
		a.rejected(ctx, a.scenario("validating"), mux.CodeValidation, portErr)
		return
	}
	if err != nil || a.mergesBlocks(created) {
		return
	}
	if !a.tryCreate(ctx, created) || a.Object.Old.State.IsNull() {
		return
	}
	a.tryEdit(ctx)
	a.tryOtherStates(ctx, created)
}

// mergesBlocks reports whether the old set's hash function takes two blocks for one. No port can.
func (a *attempt) mergesBlocks(created dryrun.Plan) bool {
	if a.Way != OneBlockMore {
		return false
	}
	return slices.ContainsFunc(value.Diff(value.Root(a.Old.Shape), a.Old.Shape.State(a.varied), created.Planned), func(c value.Change) bool {
		return a.touches(c.Path.String()) && len(c.To.Items) < len(c.From.Items)
	})
}

// rejected records that only the port fails a call.
func (a *attempt) rejected(ctx context.Context, s compare.Scenario, code mux.Code, portErr error) {
	if dryrun.Deferred(portErr) {
		return
	}
	d := a.failure(code, portErr)
	d.Note = !compare.BrokeDown(portErr) && !a.workedBefore(ctx)
	a.report(s, d)
}

// failure is about the varied attribute where there is only one, wherever the error points.
func (a *attempt) failure(code mux.Code, portErr error) compare.Difference {
	d, _ := a.Failure(code, nil, portErr)
	if len(a.Paths) == 1 {
		d.Path = a.Paths[0]
	}
	return d
}

// workedBefore reports whether users can have applied the varied configuration. If not, the port
// may only say sooner what the API has always said.
//
// An unknown value passes, and so does a "" that SDKv2 takes as unset. "" for a required argument
// does not, nor false against a Default of true, nor a configuration that lacks something.
func (a *attempt) workedBefore(ctx context.Context) bool {
	switch a.Way {
	case Unknown, UnknownElement, NullEntry, EmptyEntry:
		return true
	case Emptied:
		return a.meansUnset(ctx)
	case OtherCase:
		return a.oldChecksSpelling(ctx) || a.oldIgnoresEdit(ctx)
	case Padded:
		return a.oldIgnoresEdit(ctx)
	default:
		return false
	}
}

// meansUnset reports whether the old implementation plans the same for the empty value as for
// none, and the port takes none. A data source has no plan that would show a Default.
func (a *attempt) meansUnset(ctx context.Context) bool {
	isRequired := func(path string) bool { return a.Old.Shape.At(path).Required }
	if a.Old.Key.Kind != mux.Resource || slices.ContainsFunc(a.Paths, isRequired) {
		return false
	}
	removals := Variation{Way: Removed, Paths: a.Paths}.Configs(a.Old.Shape, a.varied)
	if len(removals) == 0 || a.Port.Validate(ctx, removals[0]) != nil {
		return false
	}
	forUnset, unsetErr := a.Old.Plan(ctx, dryrun.Object{}, removals[0])
	forEmpty, emptyErr := a.Old.Plan(ctx, dryrun.Object{}, a.varied)
	if unsetErr != nil || emptyErr != nil {
		return false
	}
	changes := value.Diff(value.Root(a.Old.Shape), forUnset.Planned, forEmpty.Planned)
	return !slices.ContainsFunc(changes, func(c value.Change) bool { return !c.Cosmetic() })
}

// oldChecksSpelling reports whether the argument has a validator, which has then passed the variation.
func (a *attempt) oldChecksSpelling(ctx context.Context) bool {
	_, takesAnything := a.validConfig(ctx, Variation{Way: Padded, Paths: a.Paths})
	return len(a.Paths) == 1 && !takesAnything
}

// oldIgnoresEdit reports whether the old implementation takes the variation to mean the same.
func (a *attempt) oldIgnoresEdit(ctx context.Context) bool {
	if a.Object.Old.State.IsNull() {
		return false
	}
	plan, err := a.Old.Plan(ctx, a.Object.Old, a.varied)
	return err == nil && plan.Action() == dryrun.NoChange
}

func (v Variation) hasUnknown() bool { return v.Way == Unknown || v.Way == UnknownElement }

// touches reports whether a path is one of those varied, or is around one or inside it.
func (v Variation) touches(path string) bool {
	return slices.ContainsFunc(v.Paths, func(varied string) bool { return dryrun.Overlap(varied, path) })
}

// scenario is about the varied configuration. The action is the start of its title.
func (a *attempt) scenario(action string) compare.Scenario {
	return compare.Scenario{Title: action + " a configuration with " + a.String(), Config: a.varied}
}

func (a *attempt) report(s compare.Scenario, d compare.Difference) {
	if a.Live {
		s.Real = append(s.Real, a.Config, a.varied, a.Object.Old.State, a.Object.Port.State)
	}
	a.observations = append(a.observations, compare.Observation{Pair: a.Pair, Scenario: s, Difference: d})
}
