package probe

// Checks of the old implementation that the port has lost.

import (
	"context"
	"fmt"
	"slices"

	"github.com/providermux/providermux/internal/migrate/compare"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// tryLostValidators reports a value that the old implementation rejects, and that the port
// both validates and plans.
func (p *prober) tryLostValidators(ctx context.Context) {
	suspects := slices.DeleteFunc(slices.Clone(p.arguments), func(a *argument) bool { return a.lax == "" })
	for _, a := range suspects[:min(len(suspects), maxAlone)] {
		chosen, _ := p.complete(ctx, choice{a: a.first()})
		chosen[a] = holding(a.shape, a.lax)
		s := compare.Scenario{Title: "validating this configuration", Config: p.config(chosen)}
		if d, differs := p.Failure(mux.CodeValidation, p.Old.Validate(ctx, s.Config), nil); differs && p.Port.Validate(ctx, s.Config) == nil {
			// A port that cannot plan here, and any data source, may check the value later.
			d.Path, d.Note = a.path, p.Old.Key.Kind != mux.Resource || !p.portPlansCreate(ctx, s.Config)
			p.report(s, d)
		}
	}
}

func (p *prober) portPlansCreate(ctx context.Context, config value.Value) bool {
	_, err := p.Port.Plan(ctx, shadow.Object{}, config)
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
				Explanation: shadow.Explanation{Cause: "the old MaxItems was not ported", Fix: "Give the block a validator, such as listvalidator.SizeAtMost."},
			})
		}
	}
}
