// Package probe compares a port with its old implementation on scenarios that it makes up
// from their schemas. It never configures a member, reads or applies, so it needs no backend.
//
// [Run] takes these steps:
//
//  1. It learns which values each argument takes, and which arguments go together.
//  2. It finds the base, which is the smallest configuration that both sides take.
//  3. It plans creates, edits and removals for groups of arguments.
//  4. It tries an import, each state upgrade and a destroy.
//
// Every call takes time in step with the size of the schema, so one call for each argument
// would be quadratic. A scenario therefore sets, edits or removes a whole group of arguments,
// and the answers tell them apart.
//
// Much here is a guess, since the values are made up and neither side has its client. A
// difference that may come of a wrong guess is only a note, and what could not be tried is listed.
package probe

import (
	"context"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// A prober runs the probes of one type, and is not safe for concurrent use.
//
// Its arguments are fixed from the start. Each step of Run sets some of the other fields, which
// only later steps read. Observations are only ever added.
type prober struct {
	compare.Pair
	arguments []*argument
	byPath    map[string]*argument

	// base is the smallest choice that both sides take.
	base choice
	// baseObject is what a create from base makes. It is nil unless both sides can plan that.
	baseObject *object
	// computedText stands in for a computed string, such as the id, in a made-up state.
	computedText string
	// bothPlanned says that both sides have planned a create, without a client.
	bothPlanned bool
	// oldIsLegacy says that the CLI tolerates from the old implementation what it does from SDKv2.
	oldIsLegacy bool

	observations []compare.Observation
	// skipped lists what could not be tried, by the reason.
	skipped map[string][]string
}

func newProber(pair compare.Pair) *prober {
	p := &prober{
		Pair:         pair,
		arguments:    argumentsOf("", pair.Old.Shape, pair.Port.Shape),
		byPath:       map[string]*argument{},
		computedText: words[0],
		skipped:      map[string][]string{},
	}
	for _, a := range p.arguments {
		p.byPath[a.path] = a
	}
	return p
}

// Run returns the findings about one migrating type.
func Run(ctx context.Context, members neutral.Members, key router.Key) mux.Findings {
	pair, found := compare.NewPair(ctx, withPlanCache(members), key, neutral.Client{WriteOnlyAllowed: true})
	if !found {
		return nil // the audit reports a type that is missing
	}
	if key.Kind != mux.Resource && key.Kind != mux.DataSource {
		return nil
	}

	p := newProber(pair)
	state := p.tryConfigurations(ctx)
	if p.isResource() {
		if state.IsNull() {
			state = p.stateWithoutPlan()
		}
		p.tryImport(ctx)
		p.tryUpgrades(ctx, state)
		p.tryDestroy(ctx, state)
	}
	return p.findings()
}

// tryConfigurations runs every scenario that needs a valid configuration. It returns the fullest
// state that any of them led to, or null if the old implementation planned nothing.
func (p *prober) tryConfigurations(ctx context.Context) value.Value {
	groups := p.learn(ctx)
	hasBase := p.findBase(ctx)
	if !hasBase {
		return value.Value{}
	}
	p.chooseComputedText(ctx)
	p.tryGroup(ctx, nil) // the base alone
	p.tryDisputedValues(ctx)
	p.tryLostItemLimits(ctx, groups[0])
	return p.tryGroups(ctx, groups)
}

func (p *prober) isResource() bool {
	return p.Old.Key.Kind == mux.Resource
}
