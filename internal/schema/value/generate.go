package value

import (
	"maps"
	"slices"
)

// Generate returns a configuration for an object that has just been imported. Like the CLI's
// own, it leaves out what cannot or should not be set, and what SDKv2 stores for "not set".
func (s *Shape) Generate(state Value) Value {
	return s.generate(state, func(v Value) bool { return v.Kind == String && v.Text == "" })
}

// GenerateSparse is Generate, but sets no optional argument to any empty value, as few users do.
func (s *Shape) GenerateSparse(state Value) Value {
	return s.generate(state, func(v Value) bool { return v.Empty() && len(v.Fields) == 0 }) // an empty block stays
}

func (s *Shape) generate(state Value, unset func(Value) bool) Value {
	if id := s.Attributes["id"]; id != nil && id.Computed && !state.IsNull() { // SDKv2 calls it optional, but rejects it
		state = state.With("id", Value{})
	}
	return s.Config(s.withoutNeedless(state, unset))
}

func (s *Shape) withoutNeedless(v Value, unset func(Value) bool) Value {
	switch {
	case s == nil:
		return v
	case s.Node != nil && !s.Required && s.Node.Name != "" && (s.Node.Attribute.Deprecated || s.Node.Block.Deprecated || unset(v)):
		return Value{}
	}
	return v.edited(s, func(s *Shape, part Value) Value { return s.withoutNeedless(part, unset) })
}

// edited returns a value of a shape with each of its own parts edited.
func (v Value) edited(s *Shape, edit func(*Shape, Value) Value) Value {
	v.Fields, v.Items = maps.Clone(v.Fields), slices.Clone(v.Items)
	for name, field := range v.Fields {
		v.Fields[name] = edit(s.field(name), field)
	}
	for i, item := range v.Items {
		v.Items[i] = edit(s.item(i), item)
	}
	return v
}
