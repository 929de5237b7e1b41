package value

// Generate returns a configuration for an object that has just been imported. Like the CLI's
// own, it leaves out what cannot or should not be set, and what SDKv2 stores for "not set".
func (s *Shape) Generate(state Value) Value {
	return s.generate(state, func(v Value) bool { return v.Kind == String && v.Text == "" })
}

// GenerateSparse is Generate, but sets no optional argument to any empty value, as few users do.
func (s *Shape) GenerateSparse(state Value) Value {
	return s.generate(state, func(v Value) bool {
		// A block that sets nothing has fields, which are null. It stays.
		return v.Empty() && len(v.Fields) == 0
	})
}

func (s *Shape) generate(state Value, isUnset func(Value) bool) Value {
	// SDKv2 calls the id optional, but rejects a configuration that sets it.
	id := s.Attributes["id"]
	if id != nil && id.Computed && !state.IsNull() {
		state = state.With("id", Value{})
	}

	var prune func(*Path, Value) Value
	prune = func(path *Path, v Value) Value {
		if path.Shape.isOptionalArgument() {
			if path.Shape.isDeprecated() || isUnset(v) {
				return Value{}
			}
		}
		return MapParts(path, v, prune)
	}
	return s.Config(prune(Root(s), state))
}

// isOptionalArgument reports whether a configuration may leave s out.
//
// An attribute or a block that is not required passes. The whole resource, an element, and
// an attribute of an object type do not.
func (s *Shape) isOptionalArgument() bool {
	declared := s != nil && s.Node != nil && s.Node.Name != ""
	return declared && !s.Required
}

func (s *Shape) isDeprecated() bool {
	return s.Node.Attribute.Deprecated || s.Node.Block.Deprecated
}
