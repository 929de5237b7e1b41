package probe

// No schema says which values a validator takes, or which arguments go together. The
// probes find out by asking, about all the arguments at once as far as they can.

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

const (
	maxCandidates = 24
	// maxAlone bounds the arguments that are tried one by one, to keep the time linear.
	maxAlone = 24
	// maxGoodValues bounds the values that each of those is tried with.
	maxGoodValues = 4
)

// learn finds good values, and returns groups of arguments that can be set together.
func (p *prober) learn(ctx context.Context) (groups [][]*argument) {
	p.sweep(ctx, p.arguments, nil)
	// An argument that conflicts with another seems to reject every value.
	loners := slices.DeleteFunc(slices.Clone(p.arguments), (*argument).usable)
	groups = append(groups, slices.DeleteFunc(slices.Clone(p.arguments), func(a *argument) bool { return !a.usable() }))
	for _, a := range loners[:min(len(loners), maxAlone)] {
		a.candidates, a.validated = candidatesFor(a.path, a.shape), false
		companions, _ := p.complete(ctx, p.Old, choice{a: a.first()})
		p.sweep(ctx, []*argument{a}, companions)
		if !a.usable() {
			continue
		}
		i := slices.IndexFunc(groups, func(group []*argument) bool {
			_, err := p.complete(ctx, p.Old, choice{}.with(append(slices.Clip(group), a), first))
			return err == nil
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], a)
	}
	for _, a := range loners {
		if !a.usable() {
			p.skip("no value was found that both accept", a.path)
		}
	}
	return groups
}

func (a *argument) usable() bool { return len(a.good) > 0 }

// sweep tries each argument's candidates in turn, until it has enough good ones. It tries
// all the values that the old validator names, since the port may have left one out.
func (p *prober) sweep(ctx context.Context, group []*argument, companions choice) {
	const opening = 3 // the first, a second, and the first respelled
	suggested := map[*argument]int{}
	for round := range maxCandidates {
		trying := slices.DeleteFunc(slices.Clone(group), func(a *argument) bool {
			return round >= len(a.candidates) || len(a.good) > 1 && round >= opening+len(extremes)+suggested[a]
		})
		if len(trying) == 0 {
			return
		}
		chosen := companions.with(group, first).with(trying, func(a *argument) (value.Value, bool) { return holding(a.shape, a.candidates[round]), true })
		config := p.config(chosen)
		oldErr, portErr := p.Old.Validate(ctx, config), p.Port.Validate(ctx, config)
		byOld, byPort := p.blamed(oldErr, chosen), p.blamed(portErr, chosen)
		for _, a := range trying {
			a.record(a.candidates[round], byOld[a] == nil, byPort[a] == nil)
			a.validated = a.validated || byOld[a] != nil
			suggested[a] += a.learnFrom(byOld[a], byPort[a], max(round+1, opening))
		}
		if len(group) > 1 { // no value will do for one that clashes with another, and it is tried alone later
			group = slices.DeleteFunc(slices.Clone(group), func(a *argument) bool { return slices.ContainsFunc(byOld[a], sdktext.Clash) })
		}
	}
}

// learnFrom puts the values that each side's messages name among the candidates, and counts them.
func (a *argument) learnFrom(byOld, byPort []fault.Message, position int) int {
	fromOld := a.suggest(byOld, position)
	fromPort := a.suggest(byPort, position+len(fromOld))
	a.fromPort = append(a.fromPort, fromPort...)
	return len(fromOld) + len(fromPort)
}

// suggest guesses which words in some messages are values, and adds those that are new.
func (a *argument) suggest(messages []fault.Message, position int) (added []string) {
	for _, m := range messages {
		for _, text := range sdktext.Suggestions(m) {
			known := slices.Contains(a.candidates, text) || slices.Contains(added, text)
			namesArgument := strings.Contains(text, lastName(a.path))
			if !known && !namesArgument && !holding(a.shape, text).Blank() {
				added = append(added, text)
			}
		}
	}
	a.candidates = slices.Insert(a.candidates, min(position, len(a.candidates)), added...)
	return added
}

// record notes who accepts a text. An extreme one is of no use but to show a lost validator.
func (a *argument) record(text string, byOld, byPort bool) {
	switch {
	case !byOld && byPort:
		a.onlyPort = cmp.Or(a.onlyPort, text)
	case slices.Contains(extremes, text):
	case byOld && byPort:
		a.good = append(a.good, text)
	case byOld && !slices.Contains(a.fromPort, text):
		a.onlyOld = cmp.Or(a.onlyOld, text)
	}
}

// blamed sorts the errors of a validation by the chosen argument that they are about.
func (p *prober) blamed(err error, chosen choice) map[*argument][]fault.Message {
	blamed := map[*argument][]fault.Message{}
	for _, m := range compare.Errors(err) {
		path := compare.PathOf(m)
		if a := p.byPath[path]; a != nil {
			blamed[a] = append(blamed[a], m)
			continue
		}
		// A path ends at a set, and some errors have none.
		for _, a := range p.mentioned(m) {
			if _, isChosen := chosen[a]; isChosen && (path == "" || value.Within(a.path, path)) {
				blamed[a] = append(blamed[a], m)
			}
		}
	}
	return blamed
}

// mentioned returns the arguments that a message names, or names a block of.
func (p *prober) mentioned(m fault.Message) (mentioned []*argument) {
	words := strings.FieldsFunc(m.Summary+" "+m.Detail, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, a := range p.arguments {
		if slices.Contains(words, lastName(a.path)) {
			mentioned = append(mentioned, a)
		}
	}
	for _, a := range p.arguments {
		if outermost, _, nested := strings.Cut(a.path, "."); nested && mentioned == nil && slices.Contains(words, outermost) {
			return []*argument{a}
		}
	}
	return mentioned
}

func lastName(path string) string { return path[strings.LastIndex(path, ".")+1:] }

// skip records something that could not be tried.
func (p *prober) skip(reason, what string) {
	if !slices.Contains(p.skipped[reason], what) {
		p.skipped[reason] = append(p.skipped[reason], what)
	}
}

// skippedNote says what could not be tried. It fails if that leaves no plan of a resource, since
// a pass would then mean nothing.
func (p *prober) skippedNote() mux.Findings {
	var lines []string
	for _, reason := range slices.Sorted(maps.Keys(p.skipped)) {
		lines = append(lines, fmt.Sprintf("%s: %s", reason, strings.Join(p.skipped[reason], "; ")))
	}
	text := "These could not be tried. muxtest.Shadow covers them with your own configurations.\n\n" + fault.Indent(strings.Join(lines, "\n"))
	if p.Old.Key.Kind == mux.Resource && !p.portPlans {
		return p.NothingCompared(text)
	}
	if len(lines) == 0 {
		return nil
	}
	return p.Remark(mux.CodeNotTried, text)
}
