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
	switch {
	case s == nil || s.Object() == nil:
		return config
	case s.IsBlock() && config.Kind == Sequence && len(config.Items) == 0:
		return Value{}
	}
	return config.edited(s, (*Shape).Written)
}

func (s *Shape) fit(v Value, keep func(Usage) bool) Value {
	if !keep(s.Usage) {
		v = Value{}
	}
	switch {
	case v.Kind == Unknown:
		return v
	case s.Type == ObjectType:
		return s.fitObject(v, keep)
	case s.Type == MapType:
		return s.fitMap(v, keep)
	case s.Type == ListType || s.Type == SetType || s.Type == TupleType:
		return s.fitSequence(v, keep)
	}
	return s.fitScalar(v)
}

func (s *Shape) fitObject(v Value, keep func(Usage) bool) Value {
	if len(v.Items) == 1 { // SDKv2's way to write one block
		v = v.Items[0]
	}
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
	if v.Kind == Keyed && s.Element.Is(ObjectType) {
		v = SequenceOf(v)
	}
	if v.Kind != Sequence && !s.IsBlock() || s.Type == TupleType && len(v.Items) != len(s.Elements) {
		return Value{}
	}
	items := make([]Value, len(v.Items))
	for i, item := range v.Items {
		items[i] = s.item(i).fit(item, keep)
	}
	return SequenceOf(items...)
}

func (s *Shape) fitScalar(v Value) Value {
	switch {
	case s.Type == DynamicType && len(v.Fields) == 2 && !v.Fields[dynamicType].IsNull():
		return v
	case s.Type == StringType && (v.Kind == String || v.Text != ""):
		return Text(v.Text)
	case s.Type == BoolType && (v.Text == "true" || v.Text == "false"):
		return Value{Kind: Bool, Text: v.Text}
	case s.Type == NumberType && v.Text != "":
		number, _ := ParseNumber(v.Text) // null if it is none
		return number
	}
	return Value{}
}
