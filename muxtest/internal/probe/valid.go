package probe

// The search for configurations that both implementations take.

import (
	"context"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

const validating = "validating this configuration"

// complete adds the arguments that one side's messages ask for, such as one of several of which
// at least one is needed. The error is what that side still objects to.
func (p *prober) complete(ctx context.Context, side dryrun.Runner, chosen choice) (choice, error) {
	const maxAdded = 6
	completed := maps.Clone(chosen)
	for added := 0; ; added++ {
		err := side.Validate(ctx, p.config(completed))
		if err == nil {
			return completed, nil
		}
		var wanted []*argument
		for _, m := range compare.Errors(err) {
			wanted = append(wanted, p.mentioned(m)...)
		}
		wanted = slices.DeleteFunc(wanted, func(a *argument) bool { return completed.sets(a) })
		if len(wanted) == 0 || added == maxAdded {
			return chosen, err
		}
		// One that is known to be usable, if there is any.
		a := wanted[max(0, slices.IndexFunc(wanted, (*argument).usable))]
		completed[a] = a.first()
	}
}

// sets reports whether the configuration of a choice is sure to have an argument.
func (c choice) sets(a *argument) bool {
	_, isChosen := c[a]
	// One that is required inside a block is there only if the block is.
	isTopLevel := lastName(a.path) == a.path
	return isChosen || (a.shape.Required && isTopLevel)
}

// satisfyPort adds what the port wants to a choice that the old implementation takes.
func (p *prober) satisfyPort(ctx context.Context, chosen choice) (_ choice, found bool) {
	completed, err := p.complete(ctx, p.Port, chosen)
	if err == nil && p.Old.Validate(ctx, p.config(completed)) == nil {
		return completed, true
	}
	withBase := choice{}
	maps.Copy(withBase, p.base)
	maps.Copy(withBase, chosen)
	if p.valid(ctx, p.config(withBase)) {
		return withBase, true
	}
	return chosen, false
}

// findBase looks for the smallest configuration that both take, and reports whether there is one.
func (p *prober) findBase(ctx context.Context) bool {
	var err error
	p.base, err = p.complete(ctx, p.Old, choice{})
	if err == nil {
		config := p.config(p.base)
		portErr := p.Port.Validate(ctx, config)
		if portErr == nil {
			return true
		}
		p.reportRejectedBase(config, portErr)
	}
	if p.widenBase(ctx) {
		return true
	}
	if err != nil {
		p.skip("no configuration was found that the old implementation takes", "validation and plans")
	} else {
		p.skip("the port rejects the smallest configuration", "validation and plans")
	}
	return false
}

// reportRejectedBase fails a port that breaks down, or asks for one optional argument. Any other
// objection may be to a made-up value, or to what the old apply would have rejected.
func (p *prober) reportRejectedBase(config value.Value, portErr error) {
	d, _ := p.Failure(mux.CodeValidation, nil, portErr)
	blamed := p.byPath[d.Path]
	_, isSet := p.base[blamed]
	asksForMore := blamed != nil && !isSet && !blamed.shape.Required && !p.Port.Shape.At(d.Path).Required
	d.Note = !asksForMore && !compare.BrokeDown(portErr)
	p.report(compare.Scenario{Title: validating, Config: config}, d)
}

// widenBase gets past a rule that wants one of several arguments, or that rejects one value unless
// something goes with it. A message need not name what it wants, so each is tried in turn.
func (p *prober) widenBase(ctx context.Context) (found bool) {
	if base, found := p.satisfyPort(ctx, p.base); found {
		p.base = base
		return true
	}
	usable := slices.DeleteFunc(slices.Clone(p.arguments), func(a *argument) bool { return !a.usable() })
	for _, a := range usable[:min(len(usable), maxAlone)] {
		for i, text := range a.good[:min(len(a.good), maxGoodValues)] {
			chosen := maps.Clone(p.base)
			chosen[a] = holding(a.shape, text)
			if p.valid(ctx, p.config(chosen)) {
				// From now on this is the value that the argument has unless a scenario changes it.
				a.good = slices.Concat([]string{text}, a.good[:i], a.good[i+1:])
				p.base = chosen
				return true
			}
		}
	}
	// As a last resort, everything at once.
	everything := p.base.with(usable, first)
	if p.valid(ctx, p.config(everything)) {
		p.base = everything
		return true
	}
	return false
}

// validChoice returns a choice of the group's arguments that both sides take. It reports one that
// only the old implementation does. The CLI validates without a client, so that is never the reason.
func (p *prober) validChoice(ctx context.Context, group []*argument) (_ choice, found bool) {
	if group == nil {
		return p.base, true
	}
	chosen, err := p.complete(ctx, p.Old, choice{}.with(group, first))
	if err != nil {
		return p.satisfyPort(ctx, chosen)
	}
	config := p.config(chosen)
	err = p.Port.Validate(ctx, config)
	if err == nil {
		return chosen, true
	}
	d, _ := p.Failure(mux.CodeValidation, nil, err)
	d.Note = !compare.BrokeDown(err) && !p.takesEachHalf(ctx, group)
	p.report(compare.Scenario{Title: validating, Config: config}, d)
	return p.satisfyPort(ctx, chosen)
}

// takesEachHalf shows that the port objects to a combination, and not to a made-up value.
func (p *prober) takesEachHalf(ctx context.Context, group []*argument) bool {
	takes := func(half []*argument) bool {
		chosen, err := p.complete(ctx, p.Old, choice{}.with(half, first))
		return err == nil && p.Port.Validate(ctx, p.config(chosen)) == nil
	}
	return len(group) > 1 && takes(group[:len(group)/2]) && takes(group[len(group)/2:])
}
