// Package diff takes two schemas and gives their differences, in words
// that a provider author would use.
//
// It walks both trees together. Nodes whose fields are equal, as nearly all
// are, cost one comparison. Only for the others does go-cmp find out which
// fields differ.
package diff

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

// A Mismatch is a difference, with the two nodes that differ. Both are set, except that one
// is nil for a difference in presence.
type Mismatch struct {
	mux.Difference
	A, B *tree.Node
}

// Structural reports whether the two nodes' values differ in type. A list against a set does,
// and required against optional does not.
func (c Mismatch) Structural() bool {
	return c.Field == mux.FieldType || c.Field == mux.FieldNesting
}

// Compare returns every difference between two trees, in the order of their paths.
func Compare(a, b *tree.Node) []Mismatch {
	var d differ
	d.compare("", a, b)
	return d.mismatches
}

// Differences returns what the mismatches say, errors first, so that a flood of
// warnings cannot push one out of sight.
func Differences(mismatches []Mismatch) []mux.Difference {
	differences := make([]mux.Difference, 0, len(mismatches))
	for _, warning := range []bool{false, true} {
		for _, c := range mismatches {
			if c.Warning == warning {
				differences = append(differences, c.Difference)
			}
		}
	}
	return differences
}

type differ struct {
	mismatches []Mismatch
}

func (d *differ) compare(parent string, a, b *tree.Node) {
	// Most nodes are equal leaves, so the path is built only when it is needed.
	path := func() string { return tree.Join(parent, cmp.Or(a, b).Name) }
	add := func(difference mux.Difference) {
		difference.Path = path()
		d.mismatches = append(d.mismatches, Mismatch{Difference: difference, A: a, B: b})
	}
	if a == nil || b == nil {
		add(mux.Difference{Field: mux.FieldPresence, Values: [2]string{presence(a), presence(b)}})
		return
	}

	if field := shapeField(a, b); field != "" {
		add(mux.Difference{Field: field, Values: [2]string{Describe(a), Describe(b)}})
	}
	if a.Form != b.Form {
		return // their other fields and their children do not correspond
	}
	if !reflect.DeepEqual(&a.Fields, &b.Fields) {
		for _, difference := range explain(&a.Fields, &b.Fields) {
			add(difference)
		}
	}
	if !a.Empty() || !b.Empty() {
		parent := path()
		for x, y := range tree.Pairs(a, b) {
			d.compare(parent, x, y)
		}
	}
}

// shapeField returns FieldType or FieldNesting if the nodes differ in that, else "".
//
// A string and a number differ in type. A list block differs in nesting from a set block, and
// from any attribute. Two list blocks differ in neither, whatever they hold.
func shapeField(a, b *tree.Node) string {
	// Blocks and nested attributes are compared child by child, and not by their whole type.
	eitherIsPlain := a.Form == tree.Attribute || b.Form == tree.Attribute
	eitherIsBlock := a.Form == tree.Block || b.Form == tree.Block
	if eitherIsPlain && !eitherIsBlock && a.TypeString() != b.TypeString() {
		return mux.FieldType
	}
	sameNesting := a.Nested.Nesting == b.Nested.Nesting && a.Object.Nesting == b.Object.Nesting
	if a.Form != b.Form || !sameNesting {
		return mux.FieldNesting
	}
	return ""
}

func presence(n *tree.Node) string {
	if n == nil {
		return "missing"
	}
	return "declared"
}

// Describe says how a node is declared, such as "list block" or "map(string)".
func Describe(n *tree.Node) string {
	switch n.Form {
	case tree.Block:
		return n.Nesting() + " block"
	case tree.NestedAttribute:
		return fmt.Sprintf("%s as a nested attribute", n.TypeString())
	default:
		return n.TypeString()
	}
}
