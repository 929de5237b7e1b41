package value

// State returns a value of any schema as a state of this one. It drops the attributes
// that s lacks, converts those of another type where it can, and leaves the rest null.
func (s *Shape) State(v Value) Value {
	return s.fit(v, func(u Usage) bool { return !u.WriteOnly })
}

// Config is State for a configuration, which cannot set what is read-only.
func (s *Shape) Config(v Value) Value {
	return s.fit(v, func(u Usage) bool { return u.Configurable })
}

// Written returns a configuration with null for each kind of block that it has none of. That
// is what the CLI would send to a schema that has an attribute in the blocks' place.
func (s *Shape) Written(config Value) Value {
	return written(Root(s), config)
}

func written(path *Path, config Value) Value {
	if path.Shape.Object() == nil {
		return config
	}
	noElements := config.Kind == Sequence && len(config.Items) == 0
	if noElements && path.Shape.IsBlock() {
		return Value{}
	}
	return MapParts(path, config, written)
}

// fit returns v as a value of shape s, with null for each part whose usage keep rejects.
func (s *Shape) fit(v Value, keep func(Usage) bool) Value {
	if !keep(s.Usage) {
		v = Value{}
	}
	if v.Kind == Unknown {
		return v
	}
	switch s.Type {
	case ObjectType:
		return s.fitObject(v, keep)
	case MapType:
		return s.fitMap(v, keep)
	case ListType, SetType, TupleType:
		return s.fitSequence(v, keep)
	default:
		return s.fitScalar(v)
	}
}

func (s *Shape) fitObject(v Value, keep func(Usage) bool) Value {
	if len(v.Items) == 1 { // SDKv2's way to write one block
		v = v.Items[0]
	}
	// A group block is never null: left out, it is an object of nulls.
	if v.Kind != Keyed && !s.isGroup() {
		return Value{}
	}
	fields := make(map[string]Value, len(s.Attributes))
	for name, attribute := range s.Attributes {
		fields[name] = attribute.fit(v.Fields[name], keep)
	}
	return KeyedOf(fields)
}

func (s *Shape) fitMap(v Value, keep func(Usage) bool) Value {
	// A collection of blocks is never null, only empty.
	if v.Kind != Keyed && !s.IsBlock() {
		return Value{}
	}
	fields := make(map[string]Value, len(v.Fields))
	for key, entry := range v.Fields {
		fields[key] = s.Element.fit(entry, keep)
	}
	return KeyedOf(fields)
}

func (s *Shape) fitSequence(v Value, keep func(Usage) bool) Value {
	// A single block becomes a list of one.
	if v.Kind == Keyed && s.Element.Is(ObjectType) {
		v = SequenceOf(v)
	}
	// A collection of blocks is never null, only empty.
	if v.Kind != Sequence && !s.IsBlock() {
		return Value{}
	}
	if s.Type == TupleType && len(v.Items) != len(s.Elements) {
		return Value{}
	}
	items := make([]Value, len(v.Items))
	for i, item := range v.Items {
		items[i] = s.item(i).fit(item, keep)
	}
	return SequenceOf(items...)
}

// fitScalar converts through the value's text, so "1.50" is the number 1.5 and true is the
// string "true". What has no such form is null, as "many" is for a number.
func (s *Shape) fitScalar(v Value) Value {
	switch s.Type {
	case DynamicType:
		hasItsType := len(v.Fields) == 2 && !v.Fields[dynamicType].IsNull()
		if hasItsType {
			return v
		}
	case StringType:
		if v.Kind == String || v.Text != "" {
			return Text(v.Text)
		}
	case BoolType:
		if v.Text == "true" || v.Text == "false" {
			return Value{Kind: Bool, Text: v.Text}
		}
	case NumberType:
		if v.Text != "" {
			number, _ := ParseNumber(v.Text) // null if it is none
			return number
		}
	default:
	}
	return Value{}
}
