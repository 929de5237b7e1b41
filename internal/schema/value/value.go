// Package value decodes Terraform values, compares them, and carries them from one
// schema to another.
//
// It does not use tftypes.Value, for three reasons. A member's schema is costly to
// fetch, so values must decode without one. tftypes compares sets in quadratic time.
// And it panics on some input, which the mux's own code must never do.
package value

import (
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Encoded is a value as it travels, in msgpack or JSON. A pointer to either
// protocol's DynamicValue converts to an *Encoded and back.
type Encoded tfprotov6.DynamicValue

// A Kind is what can be told about a value without its schema.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Unknown
	String
	Number
	Bool
	Sequence // a list, a set or a tuple
	Keyed    // an object or a map
)

// A Value is a decoded value. The zero Value is null, so an attribute that an
// object lacks reads as null. Values share their parts, and are never changed.
type Value struct {
	Kind   Kind
	Text   string // of a String, a Number or a Bool
	Items  []Value
	Fields map[string]Value
}

// Text returns a string.
func Text(text string) Value { return Value{Kind: String, Text: text} }

// SequenceOf returns a list, a set or a tuple.
func SequenceOf(items ...Value) Value { return Value{Kind: Sequence, Items: items} }

// KeyedOf returns an object or a map.
func KeyedOf(fields map[string]Value) Value { return Value{Kind: Keyed, Fields: fields} }

// With returns an object or a map like v, with one field set.
func (v Value) With(name string, field Value) Value {
	fields := make(map[string]Value, len(v.Fields)+1)
	maps.Copy(fields, v.Fields)
	fields[name] = field
	return KeyedOf(fields)
}

// field returns an attribute or a map entry. Each part of an unknown value is unknown.
func (v Value) field(name string) Value {
	if v.Kind == Unknown {
		return v
	}
	return v.Fields[name]
}

// item is field for a sequence. It returns null beyond the end.
func (v Value) item(i int) Value {
	if v.Kind == Unknown {
		return v
	}
	if i >= len(v.Items) {
		return Value{}
	}
	return v.Items[i]
}

// Known reports whether no part of v is unknown.
func (v Value) Known() bool {
	return v.all(func(part Value) bool { return part.Kind != Unknown })
}

// all reports whether v and each of its parts pass a test.
func (v Value) all(test func(Value) bool) bool {
	if !test(v) {
		return false
	}
	for _, field := range v.Fields {
		if !field.all(test) {
			return false
		}
	}
	for _, item := range v.Items {
		if !item.all(test) {
			return false
		}
	}
	return true
}

// Walk yields v and each of its parts, outermost first. The shape may be nil.
func Walk(shape *Shape, v Value) iter.Seq2[*Path, Value] {
	return func(yield func(*Path, Value) bool) { walk(Root(shape), v, yield) }
}

func walk(path *Path, v Value, yield func(*Path, Value) bool) bool {
	if !yield(path, v) {
		return false
	}
	for name, field := range v.Fields {
		if !walk(path.Field(name), field, yield) {
			return false
		}
	}
	element := path.Element(v)
	for _, item := range v.Items {
		if !walk(element, item, yield) {
			return false
		}
	}
	return true
}

// MapParts returns a copy of v, which is at path, with each attribute, entry or element
// replaced by what edit makes of it. It goes one level deep, and edit may call it in turn.
func MapParts(path *Path, v Value, edit func(*Path, Value) Value) Value {
	v.Fields = maps.Clone(v.Fields)
	for name, field := range v.Fields {
		v.Fields[name] = edit(path.Field(name), field)
	}
	element := path.Element(v)
	v.Items = slices.Clone(v.Items)
	for i, item := range v.Items {
		v.Items[i] = edit(element, item)
	}
	return v
}

// Names returns the keys of either value, sorted.
func Names(a, b Value) []string {
	names := slices.Collect(maps.Keys(a.Fields))
	names = slices.AppendSeq(names, maps.Keys(b.Fields))
	slices.Sort(names)
	return slices.Compact(names)
}
