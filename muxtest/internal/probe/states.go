package probe

// The states that an apply would have left. Nothing is applied, so each is a guess from a plan.

import (
	"cmp"
	"context"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

// computedTexts are the guesses at what a computed string, such as the id, looks like.
var computedTexts = []string{words[0], "probe", "PROBE", timestamps[0], "2", uuid, "probe/probe", "probe:probe"}

// stateAfter returns the state after a create. For what its plan leaves unknown it takes the
// value that the other side plans, and otherwise makes one up.
func (p *prober) stateAfter(plan dryrun.Plan, otherPlanned value.Value) value.Value {
	return vary.Created(plan, otherPlanned, p.makeUpComputed)
}

// stateWithoutPlan returns a state for the base, where the old implementation has planned nothing.
// It guesses that the plan would have been the configuration, with each computed value unknown.
func (p *prober) stateWithoutPlan() value.Value {
	planned := p.config(p.base)
	for name, attribute := range p.Old.Shape.Attributes {
		if attribute.Computed && planned.Fields[name].IsNull() {
			planned = planned.With(name, value.Value{Kind: value.Unknown})
		}
	}
	plan := dryrun.Plan{Shape: p.Old.Shape, Planned: planned, Legacy: true}
	return p.stateAfter(plan, value.Value{})
}

// makeUpComputed returns a value for an attribute that a plan leaves unknown. A collection is empty.
func (p *prober) makeUpComputed(path *value.Path) value.Value {
	if path.Shape == nil || path.Shape.Element != nil {
		return vary.Zero(path.Shape)
	}
	text := candidatesFor(path.String(), path.Shape)[0]
	// Neither its type nor its name has suggested a format.
	if text == words[0] {
		text = p.computedText
	}
	return path.Shape.State(value.Text(text))
}

// chooseComputedText sets p.computedText to a text that both sides can parse. It prefers one that
// the old side leaves alone, since a StateFunc may rewrite even a stored text.
func (p *prober) chooseComputedText(ctx context.Context) {
	config := p.config(p.base)
	created, err := p.Old.Plan(ctx, dryrun.Object{}, config)
	if err != nil {
		return
	}
	firstParsed := ""
	for _, text := range computedTexts {
		p.computedText = text
		o, loaded := p.load(ctx, p.base, p.stateAfter(created, value.Value{}))
		plans := p.planBoth(ctx, config, o)
		if !loaded || plans.failed() {
			continue
		}
		if plans.old.Action() == dryrun.NoChange {
			return
		}
		firstParsed = cmp.Or(firstParsed, text)
	}
	p.computedText = cmp.Or(firstParsed, computedTexts[0])
}

// load has the port load a state of the old implementation. A failure is left for tryUpgrades to report.
func (p *prober) load(ctx context.Context, chosen choice, state value.Value) (_ object, loaded bool) {
	both, err := vary.Load(ctx, p.Pair, state)
	return object{Object: both, chosen: chosen}, err == nil
}

// withEmptyValues returns a state as SDKv2 leaves it when Read sets what is not configured.
func withEmptyValues(path *value.Path, v value.Value) value.Value {
	if v.IsNull() && vary.HasZero(path) {
		return vary.Zero(path.Shape)
	}
	return value.MapParts(path, v, withEmptyValues)
}
