package value

import "slices"

// Propose returns the new state that the CLI proposes for a change: the configuration,
// with each unset computed attribute at its prior value. Both must be fitted to s.
//
// The proposal in a request is of no use to another implementation, because a port may
// change which attributes are computed.
func (s *Shape) Propose(prior, config Value) Value {
	switch {
	case s.Computed && config.IsNull() && !s.wasConfigured(prior):
		return prior
	case config.Kind == Keyed && s.Type != DynamicType:
		fields := make(map[string]Value, len(config.Fields))
		for name, field := range config.Fields {
			fields[name] = s.field(name).Propose(prior.Fields[name], field)
		}
		return KeyedOf(fields)
	case config.Kind == Sequence && s.Type == SetType:
		return SequenceOf(s.Element.proposeSet(prior.Items, config.Items)...)
	case config.Kind == Sequence:
		items := slices.Clone(config.Items)
		for i := range min(len(items), len(prior.Items)) {
			items[i] = s.item(i).Propose(prior.Items[i], items[i])
		}
		return SequenceOf(items...)
	}
	return config
}

// wasConfigured reports whether a nested attribute holds a part that only a
// configuration can have set. The CLI then takes it to have been removed.
func (s *Shape) wasConfigured(prior Value) bool {
	if !s.Configurable || s.Object() == nil {
		return false
	}
	for path, part := range Walk(s, prior) {
		if !path.IsRoot() && !part.IsNull() && path.Shape != nil && path.Shape.Node != nil && !path.Shape.Computed {
			return true
		}
	}
	return false
}

// proposeSet gives each configured element a prior one that it could have given rise
// to. Only elements that agree on what every one of them sets are compared.
func (s *Shape) proposeSet(priors, configs []Value) []Value {
	isComputed := func(s *Shape) bool { return s.Computed }
	if !s.Has(isComputed) {
		return configs
	}
	key := s.digestOf(slices.DeleteFunc(s.Names(), func(name string) bool {
		attribute := s.Attributes[name]
		if attribute.Object() != nil {
			return attribute.Has(isComputed)
		}
		return attribute.Computed && slices.ContainsFunc(configs, func(config Value) bool { return config.Fields[name].IsNull() })
	}))
	candidates := map[uint64][]Value{}
	for _, prior := range priors {
		candidates[key(prior)] = append(candidates[key(prior)], prior)
	}

	proposed := slices.Clone(configs)
	for i, config := range configs {
		alike := candidates[key(config)]
		if j := slices.IndexFunc(alike, func(prior Value) bool { return s.Equal(s.Propose(prior, config), prior) }); j >= 0 {
			proposed[i], alike[j] = alike[j], alike[0]
			candidates[key(config)] = alike[1:]
		}
	}
	return proposed
}
