// Package probe compares a port with its old implementation on scenarios that it makes up
// from their schemas. It never configures a member, reads or applies, so it needs no backend.
//
// Every call takes time in step with the size of the schema, so one call for each argument
// would be quadratic. A scenario therefore sets, edits or removes a whole group of arguments,
// and the answers tell them apart. Groups are halved for as long as a fixed budget lasts,
// which gives each argument of a small type a scenario of its own.
package probe

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

const (
	// budget is the number of groups to try, times the number of arguments.
	budget = 300
	// spare is how many more may be tried to get past a group that one side cannot take.
	spare = 16
)

type prober struct {
	compare.Pair
	arguments []*argument
	byPath    map[string]*argument
	base      choice // the smallest that both take
	plain     object // the object that base makes
	filler    string // the text of a computed value

	observations []compare.Observation
	skipped      map[string][]string // by reason
	// portPlans says that both sides have planned something, without a client.
	portPlans bool
	// oldIsLegacy says that the old implementation is on SDKv2, or takes its liberties.
	oldIsLegacy bool
}

// Run returns the findings about one migrating type.
func Run(ctx context.Context, members neutral.Members, key router.Key) mux.Findings {
	pair, found := compare.NewPair(ctx, members, key, neutral.Client{WriteOnlyAllowed: true})
	if !found || key.Kind != mux.Resource && key.Kind != mux.DataSource {
		return nil // the audit reports a type that is missing
	}
	p := &prober{Pair: pair, arguments: argumentsOf("", pair.Old.Shape, pair.Port.Shape), byPath: map[string]*argument{}, skipped: map[string][]string{}, filler: words[0]}
	for _, a := range p.arguments {
		p.byPath[a.path] = a
	}

	groups := p.learn(ctx)
	if !p.findBase(ctx) {
		groups = nil
	}
	if groups != nil {
		p.chooseFiller(ctx)
		p.tryGroup(ctx, nil)
		p.tryDisputedValues(ctx)
		p.tryLostItemLimits(ctx, groups[0])
	}
	fullest := p.tryGroups(ctx, groups)
	if key.Kind == mux.Resource {
		p.tryImport(ctx)
		p.tryUpgrades(ctx, fullest)
		p.tryDestroy(ctx, fullest)
	}

	// Of the scenarios that show a difference, the plainest is reported.
	slices.SortStableFunc(p.observations, func(a, b compare.Observation) int { return size(a.Config) - size(b.Config) })
	return slices.Concat(compare.Findings(p.observations), p.rollbackNote(), p.skippedNote())
}

// size counts the attributes that are set.
func size(object value.Value) (count int) {
	for _, v := range object.Fields {
		if !v.IsNull() {
			count++
		}
	}
	return count
}

// fullness counts the attributes of a state that hold data.
func fullness(state value.Value) (count int) {
	for _, v := range state.Fields {
		if !v.Blank() {
			count++
		}
	}
	return count
}

// tryGroups halves the groups, the largest first, and returns the fullest state that it met.
func (p *prober) tryGroups(ctx context.Context, queue [][]*argument) (fullest value.Value) {
	left, spared := max(len(queue), budget/max(1, len(p.arguments))), 0
	for ; len(queue) > 0; queue, left = queue[1:], left-1 {
		group := queue[0]
		state, whole := p.tryGroup(ctx, group)
		if fullness(state) > fullness(fullest) {
			fullest = state
		}
		switch roomy := left > len(queue)+1; {
		case len(group) > 1 && (roomy || !whole && spared < spare):
			queue = append(queue, group[:len(group)/2], group[len(group)/2:])
			if !roomy {
				spared += 2
			}
		case !whole:
			for _, a := range group {
				p.skip("one side does not take the made-up values", a.path)
			}
		}
	}
	if fullest.IsNull() { // neither side has planned anything
		fullest = p.applied(dryrun.Plan{Shape: p.Old.Shape, Planned: p.withComputed(p.config(p.base)), Legacy: true}, value.Value{})
	}
	return fullest
}

func (p *prober) withComputed(config value.Value) value.Value {
	for name, attribute := range p.Old.Shape.Attributes {
		if attribute.Computed && config.Fields[name].IsNull() {
			config = config.With(name, value.Value{Kind: value.Unknown})
		}
	}
	return config
}

func (p *prober) tryImport(ctx context.Context) {
	if _, portErr := p.Port.Import(ctx, words[0], nil); compare.Says(portErr, sdktext.LacksImport) {
		if _, oldErr := p.Old.Import(ctx, words[0], nil); !compare.Says(oldErr, sdktext.LacksImport) {
			d, _ := p.Failure(mux.CodeImportFails, nil, portErr)
			d.ByOld = "has an importer"
			p.report(compare.Scenario{Title: "an import"}, d)
		}
	}
}

func (p *prober) tryDestroy(ctx context.Context, state value.Value) {
	loaded, err := p.Port.Upgrade(ctx, vary.Stored(p.Pair, state))
	if err != nil {
		return // tryUpgrades has said so
	}
	_, oldErr := p.Old.Plan(ctx, dryrun.Object{State: state}, value.Value{})
	_, portErr := p.Port.Plan(ctx, dryrun.Object{State: loaded}, value.Value{})
	// A port that plans a create without its client, and panics here, has met the null plan.
	portsOwn := p.portPlans && compare.Panicked(portErr)
	p.failed(compare.Scenario{Title: "planning a destroy", State: state}, mux.CodeDestroyFails, oldErr, portErr, portsOwn)
}

// failed reports whether either side failed a call, and reports a failure that is the port's own.
// The others may come of the missing client, or of a made-up value.
func (p *prober) failed(s compare.Scenario, code mux.Code, oldErr, portErr error, portsOwn bool) bool {
	switch {
	case oldErr != nil:
		p.skip("the old implementation fails, and may need its client", s.Title)
	case portErr == nil:
		return false
	case portsOwn || compare.Says(portErr, sdktext.MisreadsValue) || compare.Says(portErr, sdktext.LacksUpgrader):
		d, _ := p.Failure(code, nil, portErr)
		p.report(s, d)
	default:
		p.skip("the port fails, and may need its client", s.Title)
	}
	return true
}

func (p *prober) report(s compare.Scenario, differences ...compare.Difference) {
	for _, d := range differences {
		p.observations = append(p.observations, compare.Observation{Pair: p.Pair, Scenario: s, Difference: d})
	}
}
