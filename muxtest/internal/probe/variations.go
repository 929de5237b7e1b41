package probe

// The variations that Shadow tries too, on a made-up configuration.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

// variationBudget is the number of variations that go one way, times the number of arguments.
const variationBudget = 150

// tryVariations varies the group's arguments and the blocks around them, unless a larger group
// has. Those of a small type are varied one by one.
func (p *prober) tryVariations(ctx context.Context, group []*argument, o object) {
	fresh := map[string]bool{}
	for _, a := range group {
		if a.varied {
			continue
		}
		a.varied = true
		for _, path := range pathsTo(a.path) {
			fresh[path] = true
		}
	}
	if len(fresh) == 0 {
		return
	}

	trial := vary.Trial{Pair: p.Pair, Config: p.config(o.chosen), Object: o.Object}
	most := max(1, variationBudget/len(p.arguments))
	var likely, doubtful []vary.Variation
	for _, v := range vary.Of(p.Pair, trial.Config) {
		switch path := v.Paths[0]; {
		case !fresh[path]:
		case p.byPath[path].mayReject(v.Way):
			doubtful = append(doubtful, v)
		default:
			likely = append(likely, v)
		}
	}
	// One argument that is rejected would spoil the variation of all the others.
	for _, v := range slices.Concat(vary.Combine(p.Old.Shape, likely, most), vary.Combine(p.Old.Shape, doubtful, most)) {
		p.observations = append(p.observations, narrowed(ctx, trial, v)...)
	}
}

// narrowed tries a variation. If the port fails it without naming an argument, it halves the
// variation for as long as one half still fails.
func narrowed(ctx context.Context, trial vary.Trial, v vary.Variation) []compare.Observation {
	observations := trial.Try(ctx, v)
	namesNoArgument := slices.ContainsFunc(observations, func(o compare.Observation) bool { return o.Path == "" })
	if len(v.Paths) == 1 || !namesNoArgument {
		return observations
	}
	for half := range slices.Chunk(v.Paths, (len(v.Paths)+1)/2) {
		found := narrowed(ctx, trial, vary.Variation{Way: v.Way, Paths: half})
		if slices.ContainsFunc(found, func(o compare.Observation) bool { return o.Code == observations[0].Code }) {
			return found
		}
	}
	return observations
}

// mayReject reports whether the old implementation is likely to reject a variation of an argument.
// A nil argument is a block.
func (a *argument) mayReject(way vary.Way) bool {
	if a == nil {
		return false
	}
	switch way {
	case vary.Emptied:
		return a.validated || a.shape.Required
	case vary.EmptyEntry, vary.OtherCase, vary.Padded:
		return a.validated
	default:
		return false
	}
}
