package vary

// What each way makes of one value.

import (
	"maps"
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
		varied = withNullEntry(name, shape, v)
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
		varied = respelled(shape, v, padded)
	default:
	}
	if shape.Equal(v, varied) {
		return nil
	}
	return []value.Value{varied}
}

// withNullEntry adds a null entry to a map. Its key is the attribute's own name: a faithful port
// drops the entry, so the key names nothing at the backend.
func withNullEntry(name string, shape *value.Shape, v value.Value) value.Value {
	if !isPlainMap(shape) || asksForComputed(shape, v) {
		return v
	}
	if _, taken := v.Fields[name]; taken {
		return v
	}
	return v.With(name, value.Value{})
}

// emptied returns the empty value of an argument's type, or v if users cannot mean that.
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
	if keys := sortedKeys(v); len(keys) > 0 {
		return v.With(keys[0], element)
	}
	return v
}

func sortedKeys(v value.Value) []string {
	return slices.Sorted(maps.Keys(v.Fields))
}

func withItem(sequence value.Value, i int, item value.Value) value.Value {
	items := slices.Clone(sequence.Items)
	items[i] = item
	return value.SequenceOf(items...)
}

// wouldMerge reports whether a sequence is a set that holds an item already.
func wouldMerge(shape *value.Shape, sequence, item value.Value) bool {
	if !shape.Is(value.SetType) {
		return false
	}
	return slices.ContainsFunc(sequence.Items, func(other value.Value) bool {
		return shape.Element.Equal(other, item)
	})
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
	if keys := sortedKeys(v); len(keys) > 0 {
		key := keys[len(keys)-1]
		return v.With(key, respelled(shape.Element, v.Fields[key], respell))
	}
	return v
}

func padded(text string) string {
	return " " + text + " "
}

func otherCase(text string) string {
	if upper := strings.ToUpper(text); upper != text {
		return upper
	}
	return strings.ToLower(text)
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
