package vary

// What each way makes of one value.

import (
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/schema/value"
)

var unknown = value.Value{Kind: value.Unknown}

// apply returns what the way makes of the value of an attribute, or nil if it does not fit that.
func (w Way) apply(name string, shape *value.Shape, v value.Value) []value.Value {
	if shape.HoldsDynamic() {
		return nil
	}

	varied := v
	switch w {
	case Emptied:
		varied = emptied(shape, v)
	case Removed:
		if !shape.Required {
			varied = value.Value{}
		}
	case Unknown:
		if !v.IsNull() {
			varied = unknown
		}
	case NullEntry:
		// The key is the attribute's own name. A faithful port drops the entry, so it names nothing.
		if _, taken := v.Fields[name]; isPlainMap(shape) && !taken && !asksForComputed(shape, v) {
			varied = v.With(name, value.Value{})
		}
	case EmptyEntry:
		if isPlainMap(shape) {
			varied = withFirstElement(v, Zero(shape.Element))
		}
	case UnknownElement:
		if shape.Object() == nil {
			varied = withFirstElement(v, unknown)
		}
	case OneBlockMore:
		return withOneBlockMore(shape, v)
	case OneBlockFewer:
		return withOneBlockFewer(shape, v)
	case OtherCase:
		varied = respelled(shape, v, otherCase)
	case Padded:
		varied = respelled(shape, v, func(text string) string { return " " + text + " " })
	default:
	}
	if shape.Equal(v, varied) {
		return nil
	}
	return []value.Value{varied}
}

func emptied(shape *value.Shape, v value.Value) value.Value {
	zero := Zero(shape)
	if shape.IsBlock() || zero.IsNull() || asksForComputed(shape, zero) {
		return v
	}
	return zero
}

// asksForComputed reports whether SDKv2 takes a configured value as a wish for the computed
// one, which no port can plan. For a Computed argument "" and [] are such a wish, and false is not.
func asksForComputed(shape *value.Shape, v value.Value) bool { return shape.Computed && v.Blank() }

func isPlainMap(shape *value.Shape) bool { return shape.Is(value.MapType) && shape.Object() == nil }

// withFirstElement replaces the first element of a sequence or a map, if there is one.
func withFirstElement(v, element value.Value) value.Value {
	if len(v.Items) > 0 {
		return withItem(v, 0, element)
	}
	if keys := value.Names(v, value.Value{}); len(keys) > 0 {
		return v.With(keys[0], element)
	}
	return v
}

func withItem(sequence value.Value, i int, item value.Value) value.Value {
	items := slices.Clone(sequence.Items)
	items[i] = item
	return value.SequenceOf(items...)
}

// wouldMerge reports whether a sequence is a set that holds an item already.
func wouldMerge(shape *value.Shape, sequence, item value.Value) bool {
	return shape.Is(value.SetType) && slices.ContainsFunc(sequence.Items, func(other value.Value) bool { return shape.Element.Equal(other, item) })
}

// respelled changes a string, or the last one in a collection of strings. The first is often
// a command, or the like, which the others qualify.
func respelled(shape *value.Shape, v value.Value, respell func(string) string) value.Value {
	if shape.Object() != nil {
		return v
	}
	if v.Kind == value.String && v.Text != "" {
		return value.Text(respell(v.Text))
	}
	if last := len(v.Items) - 1; last >= 0 {
		item := respelled(shape.Element, v.Items[last], respell)
		if wouldMerge(shape, v, item) {
			return v
		}
		return withItem(v, last, item)
	}
	if keys := value.Names(v, value.Value{}); len(keys) > 0 {
		key := keys[len(keys)-1]
		return v.With(key, respelled(shape.Element, v.Fields[key], respell))
	}
	return v
}

func otherCase(text string) string {
	if upper := strings.ToUpper(text); upper != text {
		return upper
	}
	return strings.ToLower(text)
}

// itemLimits returns what the CLI enforces for a block. Zero is no limit.
func itemLimits(shape *value.Shape) (fewest, most int) {
	if shape.Node == nil {
		return 0, 0
	}
	return int(shape.Node.Nested.MinItems), int(shape.Node.Nested.MaxItems)
}

// withOneBlockFewer removes the last block. A set has no order of its own, and yet the framework
// pairs its blocks by position, so for a set the one before is removed in a second result.
func withOneBlockFewer(shape *value.Shape, v value.Value) []value.Value {
	fewest, _ := itemLimits(shape)
	if shape.Object() == nil || len(v.Items) <= max(1, fewest) {
		return nil
	}
	without := func(i int) value.Value { return value.SequenceOf(slices.Concat(v.Items[:i], v.Items[i+1:])...) }
	last := len(v.Items) - 1
	if shape.Is(value.SetType) {
		return []value.Value{without(last), without(last - 1)}
	}
	return []value.Value{without(last)}
}

// withOneBlockMore repeats the last block. In a set the copy has to differ, so there is one
// result for each of a few small changes to it.
func withOneBlockMore(shape *value.Shape, v value.Value) (varied []value.Value) {
	const mostCopies = 6
	_, most := itemLimits(shape)
	if len(v.Items) == 0 || len(v.Items) == most || !shape.Element.Is(value.ObjectType) {
		return nil
	}
	with := func(block value.Value) value.Value { return value.SequenceOf(append(slices.Clip(v.Items), block)...) }
	last := v.Items[len(v.Items)-1]
	if !shape.Is(value.SetType) {
		return []value.Value{with(last)}
	}

	for _, way := range []Way{OtherCase, Padded, Removed, Emptied} {
		for _, name := range shape.Element.Names() {
			// SDKv2 would merge two blocks that differ only between unset and empty.
			if last.Fields[name].Empty() {
				continue
			}
			for _, block := range way.applyAt([]string{name}, shape.Element, last) {
				if !wouldMerge(shape, v, block) && len(varied) < mostCopies {
					varied = append(varied, with(block))
				}
			}
		}
	}
	return varied
}

// Zero returns the value that SDKv2 cannot tell from an unset argument, or null if a type has none.
func Zero(shape *value.Shape) value.Value {
	switch {
	case shape.Is(value.StringType):
		return value.Text("")
	case shape.Is(value.NumberType):
		return value.Value{Kind: value.Number, Text: "0"}
	case shape.Is(value.BoolType):
		return value.Value{Kind: value.Bool, Text: "false"}
	case shape.Is(value.ListType) || shape.Is(value.SetType):
		return value.SequenceOf()
	case shape.Is(value.MapType):
		return value.KeyedOf(map[string]value.Value{})
	}
	return value.Value{}
}
