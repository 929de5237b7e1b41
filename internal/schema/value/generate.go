package value

import (
	"maps"
	"slices"
)

// Generate returns a configuration for an object that has just been imported. Like the CLI's
// own, it leaves out what cannot or should not be set, and what SDKv2 stores for "not set".
func (s *Shape) Generate(state Value) Value {
	if id := s.Attributes["id"]; id != nil && id.Computed && !state.IsNull() { // SDKv2 calls it optional, but rejects it
		state = state.With("id", Value{})
	}
	return s.Config(s.withoutNeedless(state))
}

func (s *Shape) withoutNeedless(v Value) Value {
	switch {
	case s == nil:
		return v
	case s.Node != nil && !s.Required && s.Node.Name != "" && (s.Node.Attribute.Deprecated || s.Node.Block.Deprecated || v.Kind == String && v.Text == ""):
		return Value{}
	}
	return v.edited(s, (*Shape).withoutNeedless)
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
