package sdkcompat

// The functions here read values of any type. A part that is not there is the zero
// tftypes.Value, which is null.

import (
	"maps"
	"math/big"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// as returns the Go value of v, or the zero T if v is null, unknown or of another type.
func as[T any](v tftypes.Value) T {
	var result T
	if v.IsKnown() && !v.IsNull() {
		_ = v.As(&result) // leaves result alone if it fails
	}
	return result
}

// elementsOf returns the elements of a list, set or tuple.
func elementsOf(v tftypes.Value) []tftypes.Value { return as[[]tftypes.Value](v) }

// entriesOf returns the attributes of an object, or the entries of a map.
func entriesOf(v tftypes.Value) map[string]tftypes.Value { return as[map[string]tftypes.Value](v) }

func partAt(v tftypes.Value, step tftypes.AttributePathStep) tftypes.Value {
	if v.IsNull() {
		return tftypes.Value{}
	}
	found, _ := v.ApplyTerraform5AttributePathStep(step)
	part, _ := found.(tftypes.Value)
	return part
}

func isMap(v tftypes.Value) bool {
	_, ok := v.Type().(tftypes.Map)
	return ok
}

func unknownLike(v tftypes.Value) tftypes.Value {
	return tftypes.NewValue(v.Type(), tftypes.UnknownValue)
}

// isEmpty reports whether SDKv2 takes v for unset. It does for null, "", 0, false, [] and
// {a = null}. It does not for unknown, [""], {a = ""} or a block that has nothing set.
func isEmpty(v tftypes.Value) bool {
	if v.IsNull() {
		return true
	}
	if !v.IsKnown() {
		return false
	}
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		return len(elementsOf(v)) == 0
	case tftypes.Map, tftypes.Object:
		return len(entriesOf(withoutNullEntries(v))) == 0
	}
	switch {
	case v.Type().Is(tftypes.String):
		return as[string](v) == ""
	case v.Type().Is(tftypes.Bool):
		return !as[bool](v)
	default:
		number := as[big.Float](v)
		return number.Sign() == 0
	}
}

// withoutNullEntries drops the null entries of a map, and leaves any other value alone.
func withoutNullEntries(v tftypes.Value) tftypes.Value {
	if !isMap(v) {
		return v
	}
	entries := map[string]tftypes.Value{}
	for key, entry := range entriesOf(v) {
		if !entry.IsNull() {
			entries[key] = entry
		}
	}
	return tftypes.NewValue(v.Type(), entries)
}

func countBlocks(v tftypes.Value) int {
	_, single := v.Type().(tftypes.Object)
	if single && !v.IsNull() {
		return 1
	}
	return len(elementsOf(v))
}

// A relation compares two values that one field describes.
type relation func(f *field, a, b tftypes.Value) bool

// A pair is a part of one value, with its counterpart in another.
type pair struct {
	field        *field
	key          string // the name of an attribute, or the key of an entry
	value, other tftypes.Value
}

// pairs returns each part of value, with its counterpart in other or a null. The elements
// of a set have no position, so those that are related are paired.
func (f *field) pairs(value, other tftypes.Value, related relation) []pair {
	var pairs []pair
	element := f.element()
	switch value.Type().(type) {
	case tftypes.Object, tftypes.Map:
		entries := entriesOf(value)
		others := entriesOf(other)
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			p := pair{field: element, key: key, value: entries[key], other: others[key]}
			if !isMap(value) {
				p.field = f.attribute(key)
			}
			pairs = append(pairs, p)
		}
	case tftypes.List, tftypes.Tuple:
		for i, e := range elementsOf(value) {
			pairs = append(pairs, pair{field: element, value: e, other: partAt(other, tftypes.ElementKeyInt(i))})
		}
	case tftypes.Set:
		elements := elementsOf(value)
		others := pairUp(elements, elementsOf(other), func(a, b tftypes.Value) bool { return related(element, a, b) })
		for i, e := range elements {
			pairs = append(pairs, pair{field: element, value: e, other: others[i]})
		}
	}
	return pairs
}

// withParts returns a value of the same type as v, made of the values of pairs.
func withParts(v tftypes.Value, pairs []pair) tftypes.Value {
	if len(pairs) == 0 {
		return v
	}
	entries := map[string]tftypes.Value{}
	var elements []tftypes.Value
	for _, p := range pairs {
		entries[p.key] = p.value
		elements = append(elements, p.value)
	}
	var parts any = elements
	if entriesOf(v) != nil {
		parts = entries
	}
	// Inside a dynamic value, a part may have had another type, which no longer fits.
	if tftypes.ValidateValue(v.Type(), parts) != nil {
		return v
	}
	return tftypes.NewValue(v.Type(), parts)
}

// sameParts reports whether two values, known and not null, have the same shape and related
// parts. Strings, numbers and booleans have no parts, and must be equal.
func (f *field) sameParts(a, b tftypes.Value, related relation) bool {
	// Only the type of a dynamic attribute can change, and that is a change.
	if !a.Type().Is(b.Type()) {
		return false
	}
	switch a.Type().(type) {
	case tftypes.Object:
		attributes := entriesOf(a)
		others := entriesOf(b)
		for name, attribute := range attributes {
			other, found := others[name]
			if !found || !related(f.attribute(name), attribute, other) {
				return false
			}
		}
		return len(attributes) == len(others)
	case tftypes.Map:
		return maps.EqualFunc(entriesOf(a), entriesOf(b), func(a, b tftypes.Value) bool { return related(f.element(), a, b) })
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		if len(elementsOf(a)) != len(elementsOf(b)) {
			return false
		}
		return !slices.ContainsFunc(f.pairs(a, b, related), func(p pair) bool { return !related(p.field, p.value, p.other) })
	}
	switch {
	case a.Type().Is(tftypes.String):
		return as[string](a) == as[string](b)
	case a.Type().Is(tftypes.Bool):
		return as[bool](a) == as[bool](b)
	default:
		return sameNumber(as[big.Float](a), as[big.Float](b))
	}
}

// sameNumber compares as the CLI does, for which a configured 0.1 equals the float64 0.1.
func sameNumber(a, b big.Float) bool {
	if a.Cmp(&b) == 0 {
		return true
	}
	if a.IsInt() || b.IsInt() || a.Prec() == b.Prec() {
		return false
	}
	return a.Text('f', -1) == b.Text('f', -1)
}

// pairUp gives as many elements as it can one of the others that fits, and the rest a null.
// No other is given twice.
func pairUp(elements, others []tftypes.Value, fits func(element, other tftypes.Value) bool) []tftypes.Value {
	takenBy := map[int]int{} // the index of an element, by that of its other
	var place func(i int, tried map[int]bool) bool
	place = func(i int, tried map[int]bool) bool {
		for j, other := range others {
			if _, taken := takenBy[j]; !taken && fits(elements[i], other) {
				takenBy[j] = i
				return true
			}
		}
		// All that fit are taken, so see whether the element that has one can do with another.
		for j, other := range others {
			rival, taken := takenBy[j]
			if !taken || tried[j] || !fits(elements[i], other) {
				continue
			}
			tried[j] = true
			if place(rival, tried) {
				takenBy[j] = i
				return true
			}
		}
		return false
	}
	for i := range elements {
		place(i, map[int]bool{})
	}

	partners := make([]tftypes.Value, len(elements))
	for j, i := range takenBy {
		partners[i] = others[j]
	}
	return partners
}
