package probe

// Values that only one side validates.

import (
	"context"
	"fmt"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// tryDisputedValues tries each such value by itself, since among all the other arguments
// it may have been rejected because of one of those.
func (p *prober) tryDisputedValues(ctx context.Context) {
	disputed := slices.DeleteFunc(slices.Clone(p.arguments), func(a *argument) bool { return a.onlyOld+a.onlyPort == "" })
	for _, a := range disputed[:min(len(disputed), maxAlone)] {
		chosen, _ := p.complete(ctx, p.Old, choice{a: a.first()})
		chosen, _ = p.satisfyPort(ctx, chosen)
		for _, text := range []string{a.onlyOld, a.onlyPort} {
			if text != "" {
				chosen[a] = holding(a.shape, text)
				p.tryDisputed(ctx, a, p.config(chosen))
			}
		}
	}
}

func (p *prober) tryDisputed(ctx context.Context, a *argument, config value.Value) {
	d, differs := p.Failure(mux.CodeValidation, p.Old.Validate(ctx, config), p.Port.Validate(ctx, config))
	d.Path = a.path
	switch {
	case !differs:
		return
	case d.Lax: // a port that cannot plan here, and any data source, may check the value later
		d.Note = p.Old.Key.Kind != mux.Resource || !p.portPlansCreate(ctx, config)
	case value.Within(a.path, "timeouts"): // SDKv2 parses these only in its plan
		return
	default: // without a validator, the API may have rejected a made-up value all along
		d.Note = !a.validated
	}
	p.report(compare.Scenario{Title: validating, Config: config}, d)
}

func (p *prober) portPlansCreate(ctx context.Context, config value.Value) bool {
	_, err := p.Port.Plan(ctx, dryrun.Object{}, config)
	return err == nil
}

// tryLostItemLimits tries one block too many. The CLI enforces SDKv2's MaxItems, but the
// framework sends none, and needs a validator. Its absence lets nothing that works today fail.
func (p *prober) tryLostItemLimits(ctx context.Context, group []*argument) {
	const mostCopies = 8
	config, tried := p.config(p.base.with(group, first)), 0
	for _, name := range p.Old.Shape.Names() {
		old, port, blocks := p.Old.Shape.At(name), p.Port.Shape.At(name), config.Fields[name].Items
		if !old.IsBlock() || !old.Is(value.ListType) || !p.Shared(name) || len(blocks) == 0 || port.Node.Nested.MaxItems != 0 {
			continue
		}
		limit := int(old.Node.Nested.MaxItems)
		if limit == 0 || limit >= mostCopies || tried == maxAlone {
			continue
		}
		tried++
		if p.Port.Validate(ctx, config.With(name, value.SequenceOf(slices.Repeat(blocks[:1], limit+1)...))) == nil {
			p.report(compare.Scenario{Title: fmt.Sprintf("validating %d %s blocks", limit+1, name)}, compare.Difference{
				Code: mux.CodeValidation, Path: name, Note: true, Lax: true, ByOld: fmt.Sprintf("allows %d", limit), ByPort: "takes more",
				Explanation: dryrun.Explanation{Cause: "the old MaxItems was not ported", Fix: "Give the block a validator, such as listvalidator.SizeAtMost."},
			})
		}
	}
}
