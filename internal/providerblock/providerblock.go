// Package providerblock decides which provider and provider_meta schemas a mux
// serves, and what is wrong with the ones its members declare.
package providerblock

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/schema/diff"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

// A Copy is one member's version of a block.
type Copy struct {
	Member        string
	WithoutConfig bool
	Block         *tree.Node // nil if the member sent no schema
}

// Union returns the block to serve. It is the first declared Block itself if the
// others add nothing to it, and nil if there is none.
func Union(copies []Copy) *tree.Node {
	var union *tree.Node
	for _, c := range copies {
		if c.Block == nil {
			continue
		}
		merged := tree.Merge(union, c.Block)
		if union == nil || len(diff.Compare(union, merged)) > 0 {
			union = merged
		}
	}
	return union
}

// Check joins a *mux.Conflict for each pair of members that disagree on subject.
// If merge is set, they may differ in anything that has a union.
func Check(subject mux.Subject, copies []Copy, merge bool) error {
	var errs []error
	var compared []Copy
	for _, c := range copies {
		switch {
		case c.Block == nil:
			continue
		case subject == mux.ProviderMetaSchema && c.Block.Empty():
			continue // SDKv2 sends an empty schema when it has none
		case subject == mux.ProviderSchema && c.WithoutConfig:
			errs = append(errs, checkWithoutConfig(c))
		default:
			compared = append(compared, c)
		}
	}
	errs = append(errs, comparePairs(subject, compared, merge)...)
	return errors.Join(errs...)
}

// comparePairs compares every pair, since two members can disagree on an argument that the
// first lacks. Once a member is known to differ in a field, later pairs leave that field out.
func comparePairs(subject mux.Subject, copies []Copy, merge bool) (conflicts []error) {
	type place struct{ member, path, field string }
	placeOf := func(c Copy, m diff.Mismatch) place { return place{member: c.Member, path: m.Path, field: m.Field} }
	reported := map[place]bool{}

	for i, a := range copies {
		for _, b := range copies[i+1:] {
			mismatches := conflicting(subject, a.Block, b.Block, merge)
			mismatches = slices.DeleteFunc(mismatches, func(m diff.Mismatch) bool {
				return reported[placeOf(a, m)] || reported[placeOf(b, m)]
			})
			if len(mismatches) == 0 {
				continue
			}
			if len(copies) > 2 { // two copies make only one pair
				for _, m := range mismatches {
					reported[placeOf(b, m)] = true
				}
			}
			conflicts = append(conflicts, &mux.Conflict{
				Subject:     subject,
				Members:     [2]string{a.Member, b.Member},
				Differences: diff.Differences(mismatches),
			})
		}
	}
	return conflicts
}

// conflicting returns the differences that count, with their hints.
func conflicting(subject mux.Subject, a, b *tree.Node, merge bool) []diff.Mismatch {
	eitherIsEmpty := a.Empty() || b.Empty()
	severalArguments := len(a.Children)+len(b.Children) > 1
	if !merge && eitherIsEmpty && severalArguments {
		// One line says it better than a line for each missing argument.
		return []diff.Mismatch{oneSided(a, b)}
	}

	var mismatches []diff.Mismatch
	for _, c := range diff.Compare(a, b) {
		if !counts(c, merge) {
			continue
		}
		if isLimit(c) && !impossible(c) {
			c.Warning = true
		}
		c.Hint = hint(subject, c, merge)
		if c.Field == mux.FieldPresence && eitherIsEmpty {
			c.Hint = oneSidedHint
		}
		mismatches = append(mismatches, c)
	}
	return mismatches
}

// counts reports whether a difference is worth telling the author.
//
// A string against a number always counts. Required against optional counts unless the schemas
// are merged, and so does MaxItems 1 against 2. MaxItems 1 against no limit never does.
func counts(c diff.Mismatch, merge bool) bool {
	if !isLimit(c) {
		return !merge || c.Structural()
	}
	if impossible(c) {
		return true
	}
	if merge {
		return false
	}
	// The framework never sends limits, so one that a single member gives is simply served.
	if c.Field == mux.FieldMinItems {
		return c.A.Nested.MinItems != 0 && c.B.Nested.MinItems != 0
	}
	return c.A.Nested.MaxItems != 0 && c.B.Nested.MaxItems != 0
}

func isLimit(c diff.Mismatch) bool {
	return c.Field == mux.FieldMinItems || c.Field == mux.FieldMaxItems
}

// impossible reports whether no number of blocks meets the limits of both. MinItems 2 against
// MaxItems 1 is impossible, and against MaxItems 3 it is not.
func impossible(c diff.Mismatch) bool {
	limits := tree.Merge(c.A, c.B).Nested
	return limits.MaxItems != 0 && limits.MinItems > limits.MaxItems
}

// oneSided sums up a block that one member declares and the other leaves empty.
func oneSided(a, b *tree.Node) diff.Mismatch {
	size := func(n *tree.Node) string {
		if n.Empty() {
			return "no arguments"
		}
		return fmt.Sprintf("%d arguments (%s)", len(n.Children), names(n, 3))
	}
	return diff.Mismatch{Difference: mux.Difference{
		Field:  mux.FieldPresence,
		Values: [2]string{size(a), size(b)},
		Hint:   oneSidedHint,
	}}
}

// checkWithoutConfig refuses a WithoutConfig member that declares arguments, since it would never get them.
func checkWithoutConfig(c Copy) error {
	if c.Block.Empty() {
		return nil
	}
	return fault.CodedCombination(mux.CodeWithoutConfig, c.Member, fmt.Sprintf(
		"%q is marked WithoutConfig, but declares provider arguments: %s. %s\n\n"+
			"Remove them from its provider schema, or drop WithoutConfig and set mux.Options.MergeProviderSchemas.",
		c.Member, names(c.Block, 20), fault.ReportIt))
}

// names lists a block's first arguments, and counts the rest.
func names(n *tree.Node, limit int) string {
	var listed []string
	for _, child := range n.Children[:min(limit, len(n.Children))] {
		listed = append(listed, child.Name)
	}
	if rest := len(n.Children) - limit; rest > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(listed, ", "), rest)
	}
	return strings.Join(listed, ", ")
}
