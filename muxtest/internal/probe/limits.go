package probe

// Limits that only one side enforces: on a value, or on a number of blocks.

import (
	"context"
	"fmt"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// isDisputed reports whether the argument has a value that just one side seemed to take.
func (a *argument) isDisputed() bool {
	return a.onlyOld != "" || a.onlyPort != ""
}

// tryDisputedValues validates each such value by itself. Among all the other arguments it may
// have been rejected because of one of those.
func (p *prober) tryDisputedValues(ctx context.Context) {
	disputed := filter(p.arguments, (*argument).isDisputed)
	for _, a := range atMost(maxAlone, disputed) {
		// If no valid choice is found, both sides reject the closest one, which is no difference.
		chosen, _ := p.complete(ctx, p.Old, usualChoice(a))
		chosen, _ = p.completeForBoth(ctx, chosen)
		if a.onlyOld != "" {
			p.tryDisputedValue(ctx, a, p.config(chosen.with(a, a.onlyOld)))
		}
		if a.onlyPort != "" {
			p.tryDisputedValue(ctx, a, p.config(chosen.with(a, a.onlyPort)))
		}
	}
}

// tryDisputedValue reports a configuration that only one side takes, because of one argument.
//
// A port that rejects "south", which the old validator lists, gets an error. One that rejects
// "Probe", where there was no validator, gets a note: the API may have rejected that all along.
func (p *prober) tryDisputedValue(ctx context.Context, a *argument, config value.Value) {
	oldErr := p.Old.Validate(ctx, config)
	portErr := p.Port.Validate(ctx, config)
	d, differs := p.Failure(mux.CodeValidation, oldErr, portErr)
	if !differs {
		return
	}
	d.Path = a.path
	switch {
	case d.OnlyOldFails:
		d.Note = p.portMayRejectLater(ctx, config)
	case value.Within(a.path, "timeouts"):
		return // SDKv2 rejects a bad timeout too, but only in its plan
	default:
		d.Note = !a.hasValidator
	}
	p.report(validating(config), d)
}

// portMayRejectLater reports whether the port may have moved a check from its validation to a
// later step.
//
// A data source passes, since the probes cannot call its Read. A resource that goes on to plan a
// create does not.
func (p *prober) portMayRejectLater(ctx context.Context, config value.Value) bool {
	if !p.isResource() {
		return true
	}
	_, err := p.Port.Plan(ctx, dryrun.Object{}, config)
	return err != nil
}

// tryLostItemLimits has the port validate one block too many. The CLI enforces SDKv2's MaxItems,
// but the framework sends none, and needs a validator.
//
// A port that rejects two blocks where MaxItems was 1 passes. One that takes them gets a note, and
// no error, because nothing that works today would fail.
func (p *prober) tryLostItemLimits(ctx context.Context, group []*argument) {
	config := p.config(p.base.withAll(usualChoice(group...)))
	for _, name := range atMost(maxAlone, p.blocksWithLostLimit(config)) {
		limit := maxItems(p.Old.Shape.At(name))
		block := config.Fields[name].Items[:1]
		tooMany := value.SequenceOf(slices.Repeat(block, limit+1)...)
		err := p.Port.Validate(ctx, config.With(name, tooMany))
		if err != nil {
			continue
		}
		s := compare.Scenario{Title: fmt.Sprintf("validating %d %s blocks", limit+1, name)}
		p.report(s, compare.Difference{
			Code:         mux.CodeValidation,
			Path:         name,
			ByOld:        fmt.Sprintf("allows %d", limit),
			ByPort:       "takes more",
			Note:         true,
			OnlyOldFails: true,
			Explanation: dryrun.Explanation{
				Cause: "the old MaxItems was not ported",
				Fix:   "Give the block a validator, such as listvalidator.SizeAtMost.",
			},
		})
	}
}

// blocksWithLostLimit returns the top-level blocks of a configuration that have a small MaxItems
// in the old schema, and none in the port's.
func (p *prober) blocksWithLostLimit(config value.Value) (names []string) {
	const mostBlocks = 8 // in one configuration
	for _, name := range p.Old.Shape.Names() {
		old := p.Old.Shape.At(name)
		// In a set, the copies of a block would merge.
		if !old.IsBlock() || !old.Is(value.ListType) {
			continue
		}
		hasBlockToCopy := len(config.Fields[name].Items) > 0
		if !hasBlockToCopy || !p.Shared(name) {
			continue
		}
		limit := maxItems(old)
		hasSmallLimit := limit != 0 && limit < mostBlocks
		if hasSmallLimit && maxItems(p.Port.Shape.At(name)) == 0 {
			names = append(names, name)
		}
	}
	return names
}

// maxItems returns the most blocks that the CLI allows. Zero is no limit.
func maxItems(shape *value.Shape) int {
	return int(shape.Node.Nested.MaxItems)
}
