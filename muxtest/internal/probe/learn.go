package probe

// No schema says which values a validator takes, or which arguments go together. The
// probes find out by asking, about all the arguments at once as far as they can.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
)

// maxRounds bounds the candidates that one argument is tried with.
const maxRounds = 24

// learn finds values that both sides accept, and returns groups of arguments that can be set
// together. There is always a first group, which has those that conflict with no other.
func (p *prober) learn(ctx context.Context) (groups [][]*argument) {
	p.tryCandidates(ctx, p.arguments, nil)
	groups = append(groups, filter(p.arguments, (*argument).isUsable))

	// An argument that conflicts with another seems to reject every value, so it gets a second
	// chance by itself.
	rejected := filter(p.arguments, func(a *argument) bool { return !a.isUsable() })
	for _, a := range atMost(maxAlone, rejected) {
		p.learnAlone(ctx, a)
		if a.isUsable() {
			groups = p.addToGroup(ctx, groups, a)
		}
	}
	for _, a := range rejected {
		if !a.isUsable() {
			p.skip("no value was found that both accept", a.path)
		}
	}
	return groups
}

// learnAlone starts afresh on one argument, beside only those that the old implementation asks for.
func (p *prober) learnAlone(ctx context.Context, a *argument) {
	a.candidates = candidatesFor(a.path, a.shape)
	a.hasValidator = false
	others, _ := p.complete(ctx, p.Old, usualChoice(a)) // the first candidate may well be rejected
	p.tryCandidates(ctx, []*argument{a}, others)
}

// addToGroup puts an argument in the first group with which the old implementation takes it, or
// else in a new one.
func (p *prober) addToGroup(ctx context.Context, groups [][]*argument, a *argument) [][]*argument {
	for i, group := range groups {
		larger := append(slices.Clip(group), a)
		_, err := p.complete(ctx, p.Old, usualChoice(larger...))
		if err == nil {
			groups[i] = larger
			return groups
		}
	}
	return append(groups, []*argument{a})
}

// tryCandidates has both sides validate the candidates of a group, one for each argument in a
// round. Every configuration also has the other arguments given.
func (p *prober) tryCandidates(ctx context.Context, group []*argument, others choice) {
	suggested := map[*argument]int{}
	for round := range maxRounds {
		trying := filter(group, func(a *argument) bool { return a.needsRound(round, suggested[a]) })
		if len(trying) == 0 {
			return
		}
		chosen := others.withAll(usualChoice(group...))
		chosen = chosen.withEach(trying, func(a *argument) string { return a.candidates[round] })

		config := p.config(chosen)
		oldErrors := p.errorsByArgument(p.Old.Validate(ctx, config), chosen)
		portErrors := p.errorsByArgument(p.Port.Validate(ctx, config), chosen)
		for _, a := range trying {
			a.record(a.candidates[round], oldErrors[a], portErrors[a])
			// Suggestions are tried next, but the opening keeps its place.
			position := max(round+1, openingCount)
			suggested[a] += a.addSuggestions(position, oldErrors[a], portErrors[a])
		}

		// No value will do for an argument that conflicts with another. It is tried alone later.
		if len(group) > 1 {
			group = filter(group, func(a *argument) bool { return !slices.ContainsFunc(oldErrors[a], sdktext.Clash) })
		}
	}
}

// needsRound reports whether an argument has a candidate that is worth trying in a round, given
// how many candidates the messages have suggested.
func (a *argument) needsRound(round, suggested int) bool {
	if round >= len(a.candidates) {
		return false
	}
	// An edit takes two values.
	if len(a.accepted) < 2 {
		return true
	}
	// Every value that a validator names is tried, since the port may have left one out.
	return round < openingCount+len(extremes)+suggested
}

// record notes which sides take a text, given their errors about the argument.
func (a *argument) record(text string, oldErrors, portErrors []fault.Message) {
	oldAccepts := len(oldErrors) == 0
	portAccepts := len(portErrors) == 0
	if !oldAccepts {
		a.hasValidator = true
		if portAccepts {
			a.onlyPort = cmp.Or(a.onlyPort, text)
		}
		return
	}
	// An extreme is only there to show a lost validator. No user has such a value.
	if slices.Contains(extremes, text) {
		return
	}
	if portAccepts {
		a.accepted = append(a.accepted, text)
		return
	}
	if !slices.Contains(a.namedByPort, text) {
		a.onlyOld = cmp.Or(a.onlyOld, text)
	}
}

// addSuggestions inserts among the candidates the values that each side's errors seem to name,
// and returns how many there were.
func (a *argument) addSuggestions(position int, oldErrors, portErrors []fault.Message) int {
	position = min(position, len(a.candidates))

	fromOld := a.newSuggestions(oldErrors)
	a.candidates = slices.Insert(a.candidates, position, fromOld...)

	fromPort := a.newSuggestions(portErrors)
	a.candidates = slices.Insert(a.candidates, position+len(fromOld), fromPort...)
	a.namedByPort = append(a.namedByPort, fromPort...)

	return len(fromOld) + len(fromPort)
}

// newSuggestions guesses which words in some messages are values that are not yet candidates.
//
// For zone, `expected zone to be one of ["north" "south"]` gives north and south, and not zone.
func (a *argument) newSuggestions(messages []fault.Message) (texts []string) {
	for _, m := range messages {
		for _, text := range sdktext.Suggestions(m) {
			isKnown := slices.Contains(a.candidates, text) || slices.Contains(texts, text)
			namesArgument := strings.Contains(text, a.name())
			fitsType := !a.valueOf(text).Blank()
			if !isKnown && !namesArgument && fitsType {
				texts = append(texts, text)
			}
		}
	}
	return texts
}
