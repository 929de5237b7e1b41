package probe

// The search for configurations that both implementations take. The CLI validates without a
// client, so the lack of one is never the reason for a rejection here.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// validating returns the scenario in which a configuration is validated.
func validating(config value.Value) compare.Scenario {
	return compare.Scenario{Title: "validating this configuration", Config: config}
}

// bothTake reports whether a configuration passes the validation of both sides.
func (p *prober) bothTake(ctx context.Context, config value.Value) bool {
	return p.Old.Validate(ctx, config) == nil && p.Port.Validate(ctx, config) == nil
}

// complete adds the arguments that one side's errors ask for, such as one of several of which at
// least one is needed. If that side still objects, it returns the choice as it was, and the objection.
func (p *prober) complete(ctx context.Context, side dryrun.Runner, chosen choice) (choice, error) {
	const maxAdded = 6
	completed := chosen
	for added := 0; ; added++ {
		err := side.Validate(ctx, p.config(completed))
		if err == nil {
			return completed, nil
		}
		missing := p.missingArgument(err, completed)
		if missing == nil || added == maxAdded {
			return chosen, err
		}
		completed = completed.with(missing, missing.usualText())
	}
}

// missingArgument guesses which argument an error asks for, or returns nil. It takes one that the
// error names and the choice lacks, and prefers one for which a value is known.
func (p *prober) missingArgument(err error, chosen choice) *argument {
	var mentioned []*argument
	for _, m := range compare.Errors(err) {
		mentioned = append(mentioned, p.mentionedIn(m)...)
	}
	missing := slices.DeleteFunc(mentioned, chosen.configures)
	if len(missing) == 0 {
		return nil
	}
	if i := slices.IndexFunc(missing, (*argument).isUsable); i >= 0 {
		return missing[i]
	}
	return missing[0]
}

// completeForBoth adds to a choice until both sides take it: what the port's errors ask for, or
// else the base. If neither will do, it returns the choice as it was.
func (p *prober) completeForBoth(ctx context.Context, chosen choice) (_ choice, found bool) {
	completed, err := p.complete(ctx, p.Port, chosen)
	if err == nil && p.Old.Validate(ctx, p.config(completed)) == nil {
		return completed, true
	}
	withBase := p.base.withAll(chosen)
	if p.bothTake(ctx, p.config(withBase)) {
		return withBase, true
	}
	return chosen, false
}

// validChoice returns a choice of a group's arguments that both sides take. On the way, it reports
// one that only the old implementation takes.
//
// A port that rejects two arguments together, and takes each, gets an error. One that rejects a
// single argument gets a note, since the made-up value may be at fault.
func (p *prober) validChoice(ctx context.Context, group []*argument) (_ choice, found bool) {
	if len(group) == 0 {
		return p.base, true
	}
	chosen, oldErr := p.complete(ctx, p.Old, usualChoice(group...))
	if oldErr != nil {
		return p.completeForBoth(ctx, chosen)
	}
	config := p.config(chosen)
	portErr := p.Port.Validate(ctx, config)
	if portErr == nil {
		return chosen, true
	}

	isCertain := compare.Crashed(portErr) || p.bothTakeEachHalf(ctx, group)
	d := p.PortFailure(mux.CodeValidation, portErr)
	d.Note = !isCertain
	p.report(validating(config), d)
	return p.completeForBoth(ctx, chosen)
}

// bothTakeEachHalf shows that the port objects to a combination, and not to a made-up value.
func (p *prober) bothTakeEachHalf(ctx context.Context, group []*argument) bool {
	if len(group) < 2 {
		return false
	}
	for _, half := range halves(group) {
		chosen, err := p.complete(ctx, p.Old, usualChoice(half...))
		if err != nil {
			return false
		}
		if p.Port.Validate(ctx, p.config(chosen)) != nil {
			return false
		}
	}
	return true
}
