package probe

// The variations that Shadow tries too, here on a made-up configuration.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

// variationBudget is the number of variations that go one way, times the number of arguments.
// Beyond it, one variation changes several arguments.
const variationBudget = 150

// tryVariations varies a group's arguments and the blocks around them, unless a larger group has.
func (p *prober) tryVariations(ctx context.Context, group []*argument, o object) {
	paths := map[string]bool{}
	for _, a := range group {
		if a.varied {
			continue
		}
		a.varied = true
		for _, path := range a.pathsTo() {
			paths[path] = true
		}
	}
	if len(paths) == 0 {
		return
	}

	trial := vary.Trial{Pair: p.Pair, Config: p.config(o.chosen), Object: o.Object}
	for _, v := range p.variationsAt(paths, trial.Config) {
		p.observations = append(p.observations, tryAndNarrow(ctx, trial, v)...)
	}
}

// variationsAt returns the variations of a configuration at some paths, combined to fit the budget.
func (p *prober) variationsAt(paths map[string]bool, config value.Value) []vary.Variation {
	// One argument that is rejected would spoil the variation of all the others, so the doubtful
	// ones are combined only with each other.
	var likely, doubtful []vary.Variation
	for _, v := range vary.Of(p.Pair, config) {
		path := v.Paths[0]
		if !paths[path] {
			continue
		}
		if p.oldMayReject(path, v.Way) {
			doubtful = append(doubtful, v)
		} else {
			likely = append(likely, v)
		}
	}
	most := max(1, variationBudget/len(p.arguments))
	return slices.Concat(vary.Combine(p.Old.Shape, likely, most), vary.Combine(p.Old.Shape, doubtful, most))
}

// oldMayReject guesses whether the old implementation rejects a variation at a path.
//
// It may reject another letter case where there is a validator. It takes any unknown value.
func (p *prober) oldMayReject(path string, way vary.Way) bool {
	a := p.byPath[path]
	if a == nil {
		return false // the path is that of a block
	}
	switch way {
	case vary.Emptied:
		return a.hasValidator || a.shape.Required
	case vary.EmptyEntry, vary.OtherCase, vary.Padded:
		return a.hasValidator
	default:
		return false
	}
}

// tryAndNarrow tries a variation. If the port fails it without naming an argument, it halves the
// variation for as long as one half still fails in the same way.
func tryAndNarrow(ctx context.Context, trial vary.Trial, v vary.Variation) []compare.Observation {
	observations := trial.Try(ctx, v)
	if len(v.Paths) == 1 {
		return observations
	}
	namesNoArgument := slices.ContainsFunc(observations, func(o compare.Observation) bool { return o.Path == "" })
	if !namesNoArgument {
		return observations
	}

	hasSameCode := func(o compare.Observation) bool { return o.Code == observations[0].Code }
	halfSize := (len(v.Paths) + 1) / 2
	for half := range slices.Chunk(v.Paths, halfSize) {
		narrower := tryAndNarrow(ctx, trial, vary.Variation{Way: v.Way, Paths: half})
		if slices.ContainsFunc(narrower, hasSameCode) {
			return narrower
		}
	}
	return observations
}
