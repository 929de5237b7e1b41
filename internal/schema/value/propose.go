package value

import "slices"

// Propose returns the new state that the CLI proposes for a change: the configuration,
// with each unset computed attribute at its prior value. Both must be fitted to s.
//
// The proposal in a request is of no use to another implementation, because a port may
// change which attributes are computed. The tests in examples/proposals hold this function
// to what the real CLIs send.
func (s *Shape) Propose(prior, config Value) Value {
	if config.IsNull() {
		if s.keepsPrior(prior) {
			return prior
		}
		return config
	}
	if config.Kind == Unknown || s.isPlain() {
		return config
	}

	switch s.Type {
	case ObjectType:
		return s.proposeObject(prior, config)
	case ListType:
		return s.Element.proposeList(prior, config)
	case MapType:
		return s.Element.proposeMap(prior, config)
	case SetType:
		return s.Element.proposeSet(prior, config)
	case DynamicType:
		return s.proposeDynamicBlocks(prior, config)
	default:
		return config
	}
}

// isPlain reports whether s is an attribute that is not nested, or a part of one. None of its
// parts is computed by itself.
func (s *Shape) isPlain() bool { return s.typ != nil }

// keepsPrior reports whether an attribute that the configuration leaves out keeps its value.
//
// A computed id does. An optional and computed nested attribute whose prior value holds a
// required name does not: only a configuration can have set that, so the user removed it.
func (s *Shape) keepsPrior(prior Value) bool {
	if !s.Computed {
		return false
	}
	if !s.Configurable || s.isPlain() {
		return true
	}
	for path, part := range Walk(s, prior) {
		isAttribute := path.Shape != nil && path.Shape.Node != nil
		if isAttribute && !path.Shape.Computed && !part.IsNull() {
			return false
		}
	}
	return true
}

// proposeObject makes an unknown element of a collection a known object whose attributes
// are all unknown, as the CLI does.
func (s *Shape) proposeObject(prior, config Value) Value {
	if config.IsNull() {
		return config
	}
	fields := make(map[string]Value, len(s.Attributes))
	for name, attribute := range s.Attributes {
		fields[name] = attribute.Propose(prior.Fields[name], config.field(name))
	}
	return KeyedOf(fields)
}

// proposeList pairs elements of shape s by position. New ones stay as configured.
func (s *Shape) proposeList(prior, config Value) Value {
	items := slices.Clone(config.Items)
	for i := range min(len(items), len(prior.Items)) {
		items[i] = s.proposeObject(prior.Items[i], items[i])
	}
	return SequenceOf(items...)
}

// proposeMap pairs elements of shape s by key.
//
// The CLIs differ on a new entry that is or holds an unknown element. This does as Terraform
// does. OpenTofu leaves the entry as configured.
func (s *Shape) proposeMap(prior, config Value) Value {
	entries := make(map[string]Value, len(config.Fields))
	for key, entry := range config.Fields {
		entries[key] = s.proposeObject(prior.Fields[key], entry)
	}
	return KeyedOf(entries)
}

// proposeSet pairs each element of shape s with a prior one that could have come from it.
func (s *Shape) proposeSet(prior, config Value) Value {
	hasComputed := s.Has(func(part *Shape) bool { return part.Computed })
	if !hasComputed && config.Known() {
		return config
	}

	configs := s.inSetOrder(config.Items)
	priors := s.matchPriors(s.inSetOrder(prior.Items), configs)

	items := make([]Value, 0, len(configs))
	seen := make(map[uint64]bool, len(configs))
	for i := range configs {
		item := s.proposeObject(priors[i], configs[i])

		// Elements may have become equal. Two that hold an unknown value never are.
		digest := s.Digest(item)
		if seen[digest] && item.Known() {
			continue
		}
		seen[digest] = true
		items = append(items, item)
	}
	return SequenceOf(s.inSetOrder(items)...)
}
