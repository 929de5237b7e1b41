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

// A Variation changes some arguments or blocks in one way.
type Variation struct {
	Way   Way
	Paths []string // dotted
}

// String describes the variation, to follow "with".
func (v Variation) String() string {
	if len(v.Paths) > 1 {
		return fmt.Sprintf(titles[v.Way], v.Paths[0]) + ", and more of the kind"
	}
	return fmt.Sprintf(titles[v.Way], v.Paths[0])
}

// Of returns every variation of a configuration that changes one argument or block, at any depth.
func Of(pair compare.Pair, config value.Value) (variations []Variation) {
	var paths [wayCount][]string
	for path, part := range value.Walk(pair.Old.Shape, config) {
		if !part.Known() || !path.Shape.Is(value.ObjectType) {
			continue
		}
		for name, shape := range path.Shape.Attributes {
			dotted := tree.Join(path.String(), name)
			if part.IsNull() || !isVariable(pair, dotted) {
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

// isVariable reports whether users can set an attribute in both implementations. SDKv2's own
// id and timeouts are left alone, since it treats them like no other argument.
func isVariable(pair compare.Pair, path string) bool {
	if !pair.Shared(path) || value.Within(path, "timeouts") {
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
	positions := map[kind][]int{}
	for _, v := range variations {
		k := kind{way: v.Way}
		if shape.At(v.Paths[0]).Object() != nil {
			k.blockDepth = 1 + strings.Count(v.Paths[0], ".")
		}
		if seen[k] < most {
			positions[k] = append(positions[k], len(combined))
			combined = append(combined, Variation{Way: v.Way})
		}
		merged := &combined[positions[k][seen[k]%most]]
		merged.Paths = append(merged.Paths, v.Paths...)
		seen[k]++
	}
	return combined
}

// Configs returns the variation of a configuration. There is more than one only for a set of
// blocks, where it may take a validator to tell which will do.
func (v Variation) Configs(shape *value.Shape, config value.Value) []value.Value {
	if len(v.Paths) == 1 {
		return v.Way.applyAt(strings.Split(v.Paths[0], "."), shape, config)
	}
	for _, path := range v.Paths {
		if varied := v.Way.applyAt(strings.Split(path, "."), shape, config); len(varied) > 0 {
			config = varied[0]
		}
	}
	return []value.Value{config}
}

// applyAt varies the part of v that some names lead to, in the first block where it can.
func (w Way) applyAt(names []string, shape *value.Shape, v value.Value) (varied []value.Value) {
	if shape.Is(value.ObjectType) && v.Kind == value.Keyed {
		name := names[0]
		var fields []value.Value
		if len(names) == 1 {
			fields = w.apply(name, shape.Attributes[name], v.Fields[name])
		} else {
			fields = w.applyAt(names[1:], shape.Attributes[name], v.Fields[name])
		}
		for _, field := range fields {
			varied = append(varied, v.With(name, field))
		}
		return varied
	}

	for i, item := range v.Items {
		for _, changed := range w.applyAt(names, shape.Element, item) {
			if !wouldMerge(shape, v, changed) {
				varied = append(varied, withItem(v, i, changed))
			}
		}
		if len(varied) > 0 {
			return varied
		}
	}
	for _, key := range value.Names(v, value.Value{}) {
		for _, changed := range w.applyAt(names, shape.Element, v.Fields[key]) {
			varied = append(varied, v.With(key, changed))
		}
		if len(varied) > 0 {
			return varied
		}
	}
	return nil
}
