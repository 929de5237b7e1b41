package probe

// The calls about an object that take no configuration: its import and its destroy.

import (
	"context"

	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// tryImport reports an importer that was not ported.
//
// A port that says that it has no import gets an error, unless the old side says so too. One that
// fails in any other way passes, since the ID is made up.
func (p *prober) tryImport(ctx context.Context) {
	id := words[0]
	_, portErr := p.Port.Import(ctx, id, nil)
	if !compare.Says(portErr, sdktext.LacksImport) {
		return
	}
	_, oldErr := p.Old.Import(ctx, id, nil)
	if compare.Says(oldErr, sdktext.LacksImport) {
		return
	}
	d := p.PortFailure(mux.CodeImportFails, portErr)
	d.ByOld = "has an importer"
	p.report(compare.Scenario{Title: "an import"}, d)
}

// tryDestroy reports a port that cannot plan a destroy.
//
// A port that plans a create and panics here gets an error, since it has most likely met the null
// plan. One that panics in both is skipped, since it has most likely used its client.
func (p *prober) tryDestroy(ctx context.Context, state value.Value) {
	o, loaded := p.load(ctx, nil, state)
	if !loaded {
		return
	}
	plans := p.planBoth(ctx, value.Value{}, o)
	if !plans.failed() {
		return
	}
	p.reportFailure(compare.Scenario{Title: "planning a destroy", State: state}, failure{
		code:        mux.CodeDestroyFails,
		oldErr:      plans.oldErr,
		portErr:     plans.portErr,
		portAtFault: p.bothPlanned && compare.Panicked(plans.portErr),
	})
}
