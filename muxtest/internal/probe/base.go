package probe

// The search for the base: the smallest configuration that both implementations take.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// findBase sets p.base, and reports whether both sides take it.
func (p *prober) findBase(ctx context.Context) (found bool) {
	smallest, oldErr := p.complete(ctx, p.Old, choice{})
	p.base = smallest
	if oldErr == nil {
		config := p.config(smallest)
		portErr := p.Port.Validate(ctx, config)
		if portErr == nil {
			return true
		}
		p.reportRejectedBase(config, portErr)
	}

	larger, found := p.findLargerBase(ctx)
	if found {
		p.base = larger
		return true
	}
	reason := "the port rejects the smallest configuration"
	if oldErr != nil {
		reason = "no configuration was found that the old implementation takes"
	}
	p.skip(reason, "validation and plans")
	return false
}

// reportRejectedBase reports that only the port rejects the smallest configuration.
//
// A port that panics gets an error, and so does one that asks for an optional argument. One that
// says "invalid name" gets a note: the value is made up, and the old apply may have rejected it too.
func (p *prober) reportRejectedBase(config value.Value, portErr error) {
	d := p.PortFailure(mux.CodeValidation, portErr)
	isCertain := compare.Crashed(portErr) || p.isOptionalAndUnset(d.Path)
	d.Note = !isCertain
	p.report(validating(config), d)
}

// isOptionalAndUnset reports whether a path is that of an argument which both schemas let the base
// leave out. The audit reports one that only the port's schema requires.
func (p *prober) isOptionalAndUnset(path string) bool {
	a := p.byPath[path]
	if a == nil || p.base.has(a) {
		return false
	}
	return !a.shape.Required && !p.Port.Shape.At(path).Required
}

// findLargerBase gets past a rule that wants one of several arguments, or that rejects a value
// unless something goes with it.
func (p *prober) findLargerBase(ctx context.Context) (_ choice, found bool) {
	const maxTexts = 4 // for each argument

	completed, found := p.completeForBoth(ctx, p.base)
	if found {
		return completed, true
	}

	// An error need not name what it wants, so each argument is tried in turn.
	usable := filter(p.arguments, (*argument).isUsable)
	for _, a := range atMost(maxAlone, usable) {
		for i, text := range atMost(maxTexts, a.accepted) {
			chosen := p.base.with(a, text)
			if p.bothTake(ctx, p.config(chosen)) {
				// Later scenarios need the text that worked, so it becomes the usual one.
				a.accepted = slices.Concat([]string{text}, a.accepted[:i], a.accepted[i+1:])
				return chosen, true
			}
		}
	}

	everything := p.base.withAll(usualChoice(usable...))
	return everything, p.bothTake(ctx, p.config(everything))
}
