package vary

import (
	"context"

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

// HasObject reports whether there is an object to plan an edit of.
func (t Trial) HasObject() bool {
	return !t.Object.Old.State.IsNull()
}

// An attempt is one variation on its way through both implementations. The old one has always
// validated the varied configuration.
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

	varied, valid := t.validConfig(ctx, v)
	if !valid {
		return nil
	}
	a := &attempt{Trial: t, Variation: v, varied: varied}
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

// tryResource goes through the life of an object, and stops at the first step that one side fails.
func (a *attempt) tryResource(ctx context.Context) {
	created, oldErr := a.Old.Plan(ctx, dryrun.Object{}, a.varied)
	// The old plan may be where a value is checked. An unknown one cannot be at fault.
	if oldErr != nil && !a.hasUnknown() {
		return
	}
	portErr := a.Port.Validate(ctx, a.varied)
	if portErr != nil {
		a.reportRejection(ctx, a.scenario("validating"), mux.CodeValidation, portErr)
		return
	}
	if oldErr != nil || a.mergesBlocks(created) {
		return
	}
	planned := a.tryCreate(ctx, created)
	if !planned || !a.HasObject() {
		return
	}
	a.tryEdit(ctx)
	a.tryOtherStates(ctx, created)
}

// mergesBlocks reports whether the old set's hash function takes two blocks for one. No port can.
//
// Two configured blocks that are planned as one count. Two that are planned as two do not.
func (a *attempt) mergesBlocks(created dryrun.Plan) bool {
	if a.Way != OneBlockMore {
		return false
	}
	configured := a.Old.Shape.State(a.varied)
	for _, c := range value.Diff(value.Root(a.Old.Shape), configured, created.Planned) {
		shrinks := len(c.To.Items) < len(c.From.Items)
		if shrinks && a.touches(c.Path.String()) {
			return true
		}
	}
	return false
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
