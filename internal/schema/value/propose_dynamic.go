package value

import "slices"

// A list or a map of blocks that hold a dynamic attribute travels as one dynamic value. An
// attribute in it that keeps its prior value has to keep its prior type too.

// A typed is a value and its type, which is JSON such as ["tuple", [["object", {"a": "string"}]]].
type typed struct {
	typ, content Value
}

func typedOf(dynamic Value) typed {
	return typed{typ: dynamic.Fields[dynamicType], content: dynamic.Fields[dynamicValue]}
}

// layer returns the name of a type, such as "tuple", and what it says of its parts.
func (t typed) layer() (name string, parts Value) {
	return t.typ.item(0).Text, t.typ.item(1)
}

func (t typed) field(name string) typed {
	layer, partType := t.layer()
	if layer == "object" {
		partType = partType.Fields[name]
	}
	return typed{typ: partType, content: t.content.Fields[name]}
}

func (t typed) item(i int) typed {
	layer, partType := t.layer()
	if layer == "tuple" {
		partType = partType.item(i)
	}
	return typed{typ: partType, content: t.content.item(i)}
}

func (s *Shape) proposeDynamicBlocks(prior, config Value) Value {
	if s.blocks == nil {
		return config
	}
	proposed := s.proposeTyped(typedOf(prior), typedOf(config))
	return dynamicOf(proposed.typ, proposed.content)
}

// proposeTyped is Propose for a part of such blocks.
func (s *Shape) proposeTyped(prior, config typed) typed {
	if s == nil {
		return config
	}
	if !s.HoldsDynamic() {
		return typed{typ: config.typ, content: s.Propose(prior.content, config.content)}
	}
	if config.content.IsNull() {
		hasPrior := !prior.typ.IsNull()
		if hasPrior && s.keepsPrior(prior.content) {
			return prior
		}
		return config
	}
	if config.content.Kind == Unknown || s.isPlain() {
		return config
	}

	if s.blocks != nil {
		s = s.blocks
	}
	switch layer, _ := config.layer(); layer {
	case "object":
		return s.proposeTypedFields(prior, config)
	case "tuple":
		return s.proposeTypedItems(prior, config)
	}
	// The elements of a list or a map attribute share one type, so none can take its prior one.
	return config
}

// proposeTypedFields takes one block, or a map of them.
func (s *Shape) proposeTypedFields(prior, config typed) typed {
	types := map[string]Value{}
	contents := map[string]Value{}
	for name := range config.content.Fields {
		part := s.field(name).proposeTyped(prior.field(name), config.field(name))
		types[name] = part.typ
		contents[name] = part.content
	}
	return typed{typ: SequenceOf(Text("object"), KeyedOf(types)), content: KeyedOf(contents)}
}

// proposeTypedItems takes a list of blocks.
func (s *Shape) proposeTypedItems(prior, config typed) typed {
	_, partTypes := config.layer()
	types := slices.Clone(partTypes.Items)
	contents := slices.Clone(config.content.Items)
	for i := range min(len(types), len(contents), len(prior.content.Items)) {
		part := s.item(i).proposeTyped(prior.item(i), config.item(i))
		types[i] = part.typ
		contents[i] = part.content
	}
	return typed{typ: SequenceOf(Text("tuple"), SequenceOf(types...)), content: SequenceOf(contents...)}
}
