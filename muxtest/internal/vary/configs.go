package vary

// Finding the part of a configuration that a variation changes.

import (
	"strings"

	"github.com/providermux/providermux/internal/schema/value"
)

// Configs returns the variation of a configuration. There is more than one only for a set of
// blocks, where it may take a validator to tell which will do.
func (v Variation) Configs(shape *value.Shape, config value.Value) []value.Value {
	if len(v.Paths) == 1 {
		return v.Way.applyAt(strings.Split(v.Paths[0], "."), shape, config)
	}
	for _, path := range v.Paths {
		varied := v.Way.applyAt(strings.Split(path, "."), shape, config)
		if len(varied) > 0 {
			config = varied[0]
		}
	}
	return []value.Value{config}
}

// applyAt varies the part of v that some names lead to, in the first block where it can.
func (w Way) applyAt(names []string, shape *value.Shape, v value.Value) []value.Value {
	switch {
	case v.Kind == value.Sequence:
		return w.applyInSequence(names, shape, v)
	case v.Kind != value.Keyed:
		return nil
	case shape.Is(value.ObjectType):
		return w.applyInObject(names, shape, v)
	default:
		return w.applyInMap(names, shape, v)
	}
}

func (w Way) applyInObject(names []string, shape *value.Shape, object value.Value) []value.Value {
	name := names[0]
	attribute := shape.Attributes[name]
	field := object.Fields[name]
	if len(names) == 1 {
		return withEachField(object, name, w.apply(name, attribute, field))
	}
	return withEachField(object, name, w.applyAt(names[1:], attribute, field))
}

func (w Way) applyInMap(names []string, shape *value.Shape, blocks value.Value) []value.Value {
	for _, key := range sortedKeys(blocks) {
		changed := w.applyAt(names, shape.Element, blocks.Fields[key])
		if len(changed) > 0 {
			return withEachField(blocks, key, changed)
		}
	}
	return nil
}

func (w Way) applyInSequence(names []string, shape *value.Shape, blocks value.Value) (varied []value.Value) {
	for i, block := range blocks.Items {
		for _, changed := range w.applyAt(names, shape.Element, block) {
			if !wouldMerge(shape, blocks, changed) {
				varied = append(varied, withItem(blocks, i, changed))
			}
		}
		if len(varied) > 0 {
			return varied
		}
	}
	return nil
}

// withEachField returns one copy of an object or a map for each value of a field.
func withEachField(v value.Value, name string, fields []value.Value) (copies []value.Value) {
	for _, field := range fields {
		copies = append(copies, v.With(name, field))
	}
	return copies
}
