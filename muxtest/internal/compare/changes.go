package compare

import (
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
)

// StateChanges returns the changes between two values of any schema, taken as states of one.
func StateChanges(shape *value.Shape, from, to value.Value) []value.Change {
	return value.Diff(value.Root(shape), shape.State(from), shape.State(to))
}

// changes holds one change for each dotted path: the first, unless that is cosmetic.
// The change at any other path is from null to null.
type changes map[string]value.Change

func changesByPath(shape *value.Shape, from, to value.Value) changes {
	cs := changes{}
	for _, c := range StateChanges(shape, from, to) {
		path := c.Path.String()
		first, seen := cs[path]
		if !seen || first.Cosmetic() {
			cs[path] = c
		}
	}
	return cs
}

func (cs changes) paths() []string { return slices.Sorted(maps.Keys(cs)) }

// has reports whether there is any change at exactly that path.
func (cs changes) has(path string) bool {
	_, found := cs[path]
	return found
}

// touches reports whether there is a change, other than a cosmetic one, at a path, around it or inside it.
func (cs changes) touches(path string) bool {
	for other, c := range cs {
		if dryrun.Overlap(other, path) && !c.Cosmetic() {
			return true
		}
	}
	return false
}

// resizedAround returns the path of a block that is added or removed, at a path or around it.
func (cs changes) resizedAround(path string) (block string, found bool) {
	for _, other := range cs.paths() {
		c := cs[other]
		holdsBlocks := c.Path.Shape.Object() != nil
		resized := len(c.From.Items) != len(c.To.Items)
		if holdsBlocks && resized && value.Within(path, other) {
			return other, true
		}
	}
	return "", false
}

// anyKnown reports whether some attribute changes to a value that is known.
func (cs changes) anyKnown() bool {
	for _, c := range cs {
		if c.To.Known() {
			return true
		}
	}
	return false
}

// describe says what a plan with these changes, and no replacement, does at a path.
func (p Pair) describe(cs changes, path string) string {
	if cs.has(path) {
		return "updates it in place: " + p.fromTo(cs[path])
	}
	if cs.touches(path) {
		return "updates it in place"
	}
	return "leaves it as it is"
}

func (p Pair) fromTo(c value.Change) string {
	if c.NullEntry {
		return "a null map entry comes or goes"
	}
	return p.show(c, c.From) + " -> " + p.show(c, c.To)
}
