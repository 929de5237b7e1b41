package audit

// Misspelled entries in Migration.Accept and RenameAccept.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault/nearest"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A spelling holds the words that the entries of one list may use.
type spelling struct {
	codes []string
	paths []string
	// anyPath is set when a schema that the entries may refer to is not available.
	anyPath bool
}

// spellingOf collects the paths of some schemas. It takes nil for one that is not available.
func spellingOf(shapes ...*value.Shape) spelling {
	var s spelling
	for _, code := range migrate.AcceptableCodes {
		s.codes = append(s.codes, string(code))
	}
	for _, shape := range shapes {
		if shape == nil {
			s.anyPath = true
		}
		s.paths = appendPaths(s.paths, "", shape)
	}
	return s
}

// appendPaths appends the dotted path of each attribute in a shape, at any depth.
func appendPaths(paths []string, prefix string, shape *value.Shape) []string {
	object := shape.Object()
	if object == nil {
		return paths
	}
	for name, attribute := range object.Attributes {
		paths = append(paths, prefix+name)
		paths = appendPaths(paths, prefix+name+".", attribute)
	}
	return paths
}

// checkAccept reports the misspelled entries of a migration.
func (a *Audit) checkAccept(m *router.Migration, before, after *value.Shape) {
	words := spellingOf(before, after)
	list := fmt.Sprintf("The migration of the %s %q", m.Kind, m.Name)
	a.reportMisspelled(list, m.Accept, words, mux.Finding{Member: m.To, Kind: m.Kind, Name: m.Name})
}

// checkRenameAccept reports the misspelled entries of each rename.
func (a *Audit) checkRenameAccept() {
	for _, from := range slices.Sorted(maps.Keys(a.Options.RenameAccept)) {
		about := mux.Finding{Kind: mux.Resource, Name: from}
		if _, target := a.servedAfter(from); target != nil {
			about.Member = target.Name
		}
		words := spellingOf(a.shapesOfMovesThrough(from)...)
		a.reportMisspelled(fmt.Sprintf("The rename of %q", from), a.Options.RenameAccept[from], words, about)
	}
}

// shapesOfMovesThrough returns the schemas between which a move may pass through an old name.
// The entries for that name apply to all such moves.
func (a *Audit) shapesOfMovesThrough(name string) []*value.Shape {
	// A source that is no longer served counts as nil. Its states may hold any attribute.
	shapes := a.shapesOfResource(name)
	for older, newer := range a.Options.Renames {
		if migrate.RenameChain(a.Router, older, name) != nil {
			shapes = append(shapes, a.shapesOfResource(older)...)
		}
		isTarget := migrate.RenameChain(a.Router, name, newer) != nil
		if isTarget && a.FinalOwner(newer) != nil {
			shapes = append(shapes, a.shapesOfResource(newer)...)
		}
	}
	return shapes
}

// shapesOfResource returns a resource's schema in each member that may serve it.
func (a *Audit) shapesOfResource(name string) []*value.Shape {
	key := router.ResourceKey(name)
	if m := a.Migration(key); m != nil {
		return []*value.Shape{a.side(m.Old, key).shape, a.side(m.New, key).shape}
	}
	if owner := a.FinalOwner(name); owner != nil {
		return []*value.Shape{a.side(owner, key).shape}
	}
	return []*value.Shape{nil}
}

// reportMisspelled adds a finding like about for each entry that can accept nothing.
func (a *Audit) reportMisspelled(list string, entries []string, words spelling, about mux.Finding) {
	for _, entry := range entries {
		mistake := words.mistakeIn(entry)
		if mistake == "" {
			continue
		}
		finding := about
		finding.Code = mux.CodeUnusedAccept
		finding.Severity = mux.SeverityError
		finding.Path = entry
		finding.Summary = summaryMisspelled
		finding.Detail = fmt.Sprintf("%s accepts %q, but %s", list, entry, mistake)
		a.Findings = append(a.Findings, &finding)
	}
}

// mistakeIn says what is wrong with an entry, and returns "" if nothing is.
//
// "rule.zone", "import-fails" and "value-differs:rule.zone" pass. "rule.znoe", "imprt-fails"
// and "value-differs:" do not.
func (s spelling) mistakeIn(entry string) string {
	code, path, narrow := migrate.SplitEntry(entry)
	if narrow {
		return s.mistakeInHalves(code, path)
	}
	if slices.Contains(s.codes, entry) || slices.Contains(s.paths, entry) {
		return ""
	}

	meant := closest(entry, slices.Concat(s.codes, s.paths))
	// Every code has a hyphen, and neither SDK allows one in an attribute's name.
	if strings.Contains(entry, "-") {
		return s.unknownCode(meant)
	}
	if s.anyPath {
		return ""
	}
	return unknownPath(meant)
}

func (s spelling) mistakeInHalves(code, path string) string {
	if code == "" {
		return "there is no code before the colon." + didYouMean(path)
	}
	if path == "" {
		return "there is no path after the colon." + didYouMean(closest(code, s.codes))
	}
	if slices.Contains(s.codes, path) {
		return "the code goes before the colon." + didYouMean(migrate.AcceptEntry(mux.Code(path), code))
	}

	// A suggestion is the whole entry, with both halves corrected.
	meantCode := closest(code, s.codes)
	meantPath := path
	if !s.anyPath {
		meantPath = closest(path, s.paths)
	}
	meant := ""
	if meantCode != "" && meantPath != "" {
		meant = migrate.AcceptEntry(mux.Code(meantCode), meantPath)
	}

	if meantCode != code {
		return s.unknownCode(meant)
	}
	if meantPath != path {
		return unknownPath(meant)
	}
	return ""
}

func (s spelling) unknownCode(meant string) string {
	const mistake = "no finding about a port has such a code."
	if meant == "" {
		return mistake + " The codes are " + strings.Join(s.codes, ", ") + "."
	}
	return mistake + didYouMean(meant)
}

func unknownPath(meant string) string {
	return "neither implementation has such an attribute." + didYouMean(meant)
}

// closest guesses which word was meant, and returns "" if none is close. It allows a typo in
// every third letter, and then takes "zone" to be short for "rule.zone".
func closest(typed string, words []string) string {
	if word := nearest.Name(typed, words, max(1, len(typed)/3)); word != "" {
		return word
	}
	for _, word := range slices.Sorted(slices.Values(words)) {
		if strings.HasSuffix(word, "."+typed) {
			return word
		}
	}
	return ""
}

func didYouMean(entry string) string {
	if entry == "" {
		return ""
	}
	return fmt.Sprintf(" Did you mean %q?", entry)
}
