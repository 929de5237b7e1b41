package probe

// Which arguments an error is about. Where it has no path to one, this is a guess from its words.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// errorsByArgument sorts the errors of a validation by the chosen argument that they are about.
func (p *prober) errorsByArgument(err error, chosen choice) map[*argument][]fault.Message {
	sorted := map[*argument][]fault.Message{}
	for _, m := range compare.Errors(err) {
		for _, a := range p.subjectsOf(m, chosen) {
			sorted[a] = append(sorted[a], m)
		}
	}
	return sorted
}

// subjectsOf returns the arguments that a message is about.
func (p *prober) subjectsOf(m fault.Message, chosen choice) []*argument {
	path := compare.PathOf(m)
	if a := p.byPath[path]; a != nil {
		return []*argument{a}
	}
	// Some errors have no path, and that of an error inside a set ends at the set.
	return filter(p.mentionedIn(m), func(a *argument) bool {
		fitsPath := path == "" || value.Within(a.path, path)
		return fitsPath && chosen.has(a)
	})
}

// mentionedIn returns the arguments that a message names. If it names only a block, the first
// argument in that stands for it, since to set the argument is to add the block.
func (p *prober) mentionedIn(m fault.Message) []*argument {
	names := strings.FieldsFunc(m.Summary+" "+m.Detail, separatesNames)
	mentioned := filter(p.arguments, func(a *argument) bool { return slices.Contains(names, a.name()) })
	if len(mentioned) > 0 {
		return mentioned
	}
	for _, a := range p.arguments {
		block, _, isNested := strings.Cut(a.path, ".")
		if isNested && slices.Contains(names, block) {
			return []*argument{a}
		}
	}
	return nil
}

// separatesNames reports whether a character cannot be part of an attribute's name.
func separatesNames(r rune) bool {
	return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
