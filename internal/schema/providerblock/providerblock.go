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
	for _, d := range copies {
		merged := tree.Merge(union, d.Block)
		if union == nil || merged != union && len(diff.Compare(union, merged)) > 0 {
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
	for _, d := range copies {
		switch {
		case d.Block == nil:
		case subject == mux.ProviderMetaSchema && d.Block.Empty():
			// SDKv2 sends an empty schema when it has none.
		case subject == mux.ProviderSchema && d.WithoutConfig:
			errs = append(errs, checkWithoutConfig(d))
		default:
			compared = append(compared, d)
		}
	}

	// Every pair is compared, since two members can disagree where the first is
	// silent. What the first has already been told is not said again.
	type point struct{ member, path, field string }
	told := map[point]bool{}
	for i, a := range compared {
		for _, b := range compared[i+1:] {
			mismatches := slices.DeleteFunc(conflicting(subject, a.Block, b.Block, merge), func(c diff.Mismatch) bool {
				return told[point{a.Member, c.Path, c.Field}] || told[point{b.Member, c.Path, c.Field}]
			})
			if len(mismatches) == 0 {
				continue
			}
			if len(compared) > 2 {
				for _, c := range mismatches {
					told[point{b.Member, c.Path, c.Field}] = true
				}
			}
			errs = append(errs, &mux.Conflict{
				Subject:     subject,
				Members:     [2]string{a.Member, b.Member},
				Differences: diff.Differences(mismatches),
			})
		}
	}
	return errors.Join(errs...)
}

// conflicting returns the differences that count, with their hints.
func conflicting(subject mux.Subject, a, b *tree.Node, merge bool) []diff.Mismatch {
	if !merge && (a.Empty() && len(b.Children) > 1 || b.Empty() && len(a.Children) > 1) {
		return []diff.Mismatch{oneSided(a, b)}
	}
	var mismatches []diff.Mismatch
	for _, c := range diff.Compare(a, b) {
		if counts(c, merge) {
			c.Warning = c.Warning || isLimit(c) && !impossible(c)
			if c.Hint = hint(subject, c, merge); c.Field == "presence" && (a.Empty() || b.Empty()) {
				c.Hint = oneSidedHint
			}
			mismatches = append(mismatches, c)
		}
	}
	return mismatches
}

func counts(c diff.Mismatch, merge bool) bool {
	if !isLimit(c) {
		return !merge || c.Structural()
	}
	// The framework never sends limits, so one that a single member gives is simply served.
	a, b := c.A.Nested, c.B.Nested
	bothGive := c.Field == "min_items" && a.MinItems != 0 && b.MinItems != 0 || c.Field == "max_items" && a.MaxItems != 0 && b.MaxItems != 0
	return impossible(c) || bothGive && !merge
}

func isLimit(c diff.Mismatch) bool { return c.Field == "min_items" || c.Field == "max_items" }

// impossible reports whether no number of blocks meets the limits of both.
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
		Field:  "presence",
		Values: [2]string{size(a), size(b)},
		Hint:   oneSidedHint,
	}}
}

func checkWithoutConfig(d Copy) error {
	if d.Block.Empty() {
		return nil
	}
	return fault.CodedCombination(mux.CodeWithoutConfig, d.Member, fmt.Sprintf("%q is marked WithoutConfig, but declares provider arguments: %s. %s\n\n"+
		"Remove them from its provider schema, or drop WithoutConfig and set mux.Options.MergeProviderSchemas.",
		d.Member, names(d.Block, 20), fault.ReportIt))
}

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
