// Package vary makes the untidy configurations that users write out of a tidy one, and puts
// them to a port and its old implementation. muxtest.Shadow varies those of an acceptance test,
// and muxtest.Check those that it has made up.
//
// A variation takes something away, or respells or repeats it. It brings in no name of its own,
// and is never applied.
package vary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// A Way is one way to vary an argument or a block.
type Way int

// The ways. Those that break the most ports come first, since time may run out.
const (
	NullEntry Way = iota
	Emptied
	OneBlockMore
	OneBlockFewer
	Unknown
	Removed
	EmptyEntry
	OtherCase
	UnknownElement
	Padded
	wayCount
)

var titles = [wayCount]string{
	Emptied:        "an empty %s",
	NullEntry:      "a null entry in %s",
	OneBlockMore:   "one more %s block",
	OneBlockFewer:  "one %s block fewer",
	Unknown:        "an unknown %s",
	Removed:        "no %s",
	EmptyEntry:     "an empty entry in %s",
	OtherCase:      "%s in another letter case",
	UnknownElement: "an unknown element in %s",
	Padded:         "white space around %s",
}

// A Variation changes some arguments or blocks in one way. It has at least one path.
type Variation struct {
	Way   Way
	Paths []string // dotted
}

// String describes the variation, to follow "with".
func (v Variation) String() string {
	title := fmt.Sprintf(titles[v.Way], v.Paths[0])
	if len(v.Paths) > 1 {
		title += ", and more of the kind"
	}
	return title
}

func (v Variation) hasUnknown() bool { return v.Way == Unknown || v.Way == UnknownElement }

// touches reports whether a path is one of those varied, or is around one or inside it.
func (v Variation) touches(path string) bool {
	return slices.ContainsFunc(v.Paths, func(varied string) bool { return dryrun.Overlap(varied, path) })
}

// Of returns every variation of a configuration that changes one argument or block, at any depth.
func Of(pair compare.Pair, config value.Value) (variations []Variation) {
	var paths [wayCount][]string
	for path, part := range value.Walk(pair.Old.Shape, config) {
		isObject := path.Shape.Is(value.ObjectType) && !part.IsNull()
		if !isObject || !part.Known() {
			continue
		}
		for name, shape := range path.Shape.Attributes {
			dotted := tree.Join(path.String(), name)
			if !canVary(pair, dotted) {
				continue
			}
			for way := range wayCount {
				if len(way.apply(name, shape, part.Fields[name])) > 0 {
					paths[way] = append(paths[way], dotted)
				}
			}
		}
	}
	for way := range wayCount {
		slices.Sort(paths[way])
		for _, path := range slices.Compact(paths[way]) {
			variations = append(variations, Variation{Way: way, Paths: []string{path}})
		}
	}
	return variations
}

// canVary reports whether users can set an attribute in both implementations.
//
// An argument of both passes. One that the port has made read-only does not. Nor do SDKv2's own
// id and timeouts, since it treats them like no other argument.
func canVary(pair compare.Pair, path string) bool {
	if !pair.Shared(path) {
		return false
	}
	if value.Within(path, "timeouts") {
		return false
	}
	old := pair.Old.Shape.At(path)
	if path == "id" && !old.Required {
		return false
	}
	return old.Configurable && pair.Port.Shape.At(path).Configurable
}

// Combine merges the variations that go the same way into at most so many, so that their number
// does not grow with the schema. Blocks merge only with others at their depth, because one may
// hide what is inside it.
func Combine(shape *value.Shape, variations []Variation, most int) (combined []Variation) {
	type kind struct {
		way        Way
		blockDepth int
	}
	seen := map[kind]int{}
	positions := map[kind][]int{} // in combined
	for _, v := range variations {
		k := kind{way: v.Way}
		if shape.At(v.Paths[0]).Object() != nil {
			k.blockDepth = 1 + strings.Count(v.Paths[0], ".")
		}
		if seen[k] < most {
			positions[k] = append(positions[k], len(combined))
			combined = append(combined, Variation{Way: v.Way})
		}
		// The combined variations of a kind take the paths in turn.
		turn := seen[k] % most
		merged := &combined[positions[k][turn]]
		merged.Paths = append(merged.Paths, v.Paths...)
		seen[k]++
	}
	return combined
}
