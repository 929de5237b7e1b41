// Package schemadiff takes two schemas and gives their differences, in words
// that a provider author would use.
//
// It walks both trees together. Nodes whose fields are equal, as nearly all
// are, cost one comparison. Only for the others does go-cmp find out which
// fields differ.
package schemadiff

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/mux"
)

// A Change is a difference, with the two nodes that it concerns. One of them is
// nil for a difference in presence.
type Change struct {
	mux.Difference
	A, B *block.Node
}

// Structural reports whether the two nodes' values differ in type.
func (c Change) Structural() bool {
	return c.Field == "type" || c.Field == "nesting"
}

// Compare returns every difference between two trees, in the order of their paths.
func Compare(a, b *block.Node) []Change {
	var d differ
	d.compare("", a, b)
	return d.changes
}

// Differences returns what the changes say, errors first, so that a flood of
// warnings cannot push one out of sight.
func Differences(changes []Change) []mux.Difference {
	differences := make([]mux.Difference, 0, len(changes))
	for _, warning := range []bool{false, true} {
		for _, c := range changes {
			if c.Warning == warning {
				differences = append(differences, c.Difference)
			}
		}
	}
	return differences
}

type differ struct {
	changes []Change
}

func (d *differ) compare(parent string, a, b *block.Node) {
	path := func() string { return block.Join(parent, cmp.Or(a, b).Name) }
	add := func(difference mux.Difference) {
		difference.Path = path()
		d.changes = append(d.changes, Change{difference, a, b})
	}
	if a == nil || b == nil {
		add(mux.Difference{Field: "presence", Values: [2]string{presence(a), presence(b)}})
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
		for x, y := range block.Pairs(a, b) {
			d.compare(parent, x, y)
		}
	}
}

// shapeField returns "type" or "nesting" if the nodes differ in that, else "".
func shapeField(a, b *block.Node) string {
	plain := a.Form == block.Attribute || b.Form == block.Attribute
	forms := []block.Form{a.Form, b.Form}
	switch {
	case plain && !slices.Contains(forms, block.Block) && a.TypeString() != b.TypeString():
		return "type"
	case a.Form != b.Form || a.Nested.Nesting != b.Nested.Nesting || a.Object.Nesting != b.Object.Nesting:
		return "nesting"
	}
	return ""
}

func presence(n *block.Node) string {
	if n == nil {
		return "missing"
	}
	return "declared"
}

// Describe says how a node is declared, such as "list block" or "map(string)".
func Describe(n *block.Node) string {
	switch n.Form {
	case block.Block:
		return n.Nesting() + " block"
	case block.NestedAttribute:
		return fmt.Sprintf("%s as a nested attribute", n.TypeString())
	default:
		return n.TypeString()
	}
}
