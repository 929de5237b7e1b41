package value

// The elements of a set have no position or key, so the CLI pairs a configured element with
// the first prior one that could have come from it.

// matchPriors returns the prior element for each configured one, or null. Both are objects
// of shape s, in the CLI's order.
//
// To compare each with each would take quadratic time. So each prior element looks only at
// the configured ones that share its rarest clue.
func (s *Shape) matchPriors(priors, configs []Value) []Value {
	matched := make([]Value, len(configs))
	if len(priors) == 0 {
		return matched
	}

	holders := make(map[uint64][]int, len(configs))
	var clues []clue
	for i, config := range configs {
		clues = s.appendClues(append(clues[:0], anyElement), 0, config)
		for _, c := range clues {
			holders[c.same] = append(holders[c.same], i)
		}
	}

	taken := make([]bool, len(configs))
	for _, prior := range priors {
		clues = s.appendClues(clues[:0], 0, prior)
		best := rarest(clues, holders)

		first := len(configs)
		for _, candidates := range [][]int{holders[best.same], holders[best.unset]} {
			for _, i := range candidates {
				if !taken[i] && s.couldComeFrom(prior, configs[i]) {
					first = min(first, i)
					break
				}
			}
		}
		if first < len(configs) {
			matched[first] = prior
			taken[first] = true
		}
	}
	return matched
}

// couldComeFrom reports whether the CLI takes a prior value for the outcome of a configuration.
//
// {name = "a", zone = "1"} could come from {name = "a"} if zone is a computed string. It could
// not if zone is only optional, or is a set.
func (s *Shape) couldComeFrom(prior, config Value) bool {
	// The CLI does not look into a set inside a set, not even into a computed one.
	if s.Type == SetType {
		return s.Equal(prior, config)
	}
	if s.isPlain() {
		if s.Computed && config.IsNull() {
			return true
		}
		return s.Equal(prior, config)
	}

	// Of blocks and nested attributes, the CLI looks only at the parts that the prior value has.
	// So a list of one could come from a list of two, and null from anything. A part that the
	// configuration lacks rules it out, even if it is computed.
	for name, part := range prior.Fields {
		_, configured := config.Fields[name]
		if !configured && config.Kind != Unknown {
			return false
		}
		if shape := s.field(name); shape != nil && !shape.couldComeFrom(part, config.field(name)) {
			return false
		}
	}
	for i, part := range prior.Items {
		if i >= len(config.Items) && config.Kind != Unknown {
			return false
		}
		if shape := s.item(i); shape != nil && !shape.couldComeFrom(part, config.item(i)) {
			return false
		}
	}
	return true
}

// A clue stands for some values in a set element, and their place in it. If a prior element
// could come from a configured one, then for each of its clues the configured one has a clue
// whose same is the prior's same or the prior's unset.
type clue struct {
	same uint64
	// unset is what same would be if a computed attribute were null. It is 0 for other clues.
	unset uint64
}

// anyElement is the clue that every element has.
var anyElement = clue{same: 1}

// rarest returns the clue that leaves the fewest configured elements to look at.
func rarest(clues []clue, holders map[uint64][]int) clue {
	best := anyElement
	fewest := len(holders[anyElement.same])
	for _, c := range clues {
		if count := len(holders[c.same]) + len(holders[c.unset]); count < fewest {
			best = c
			fewest = count
		}
	}
	return best
}

// appendClues appends the clues of a block or a nested attribute that is at a place.
func (s *Shape) appendClues(clues []clue, place uint64, v Value) []clue {
	if s.Type == ObjectType {
		return s.appendObjectClues(clues, place, v)
	}
	if s.Element == nil {
		return clues
	}
	for i, item := range v.Items {
		clues = s.Element.appendClues(clues, mix(place, uint64(i)), item)
	}
	for key, entry := range v.Fields {
		clues = s.Element.appendClues(clues, mix(place, digestOfText(key)), entry)
	}
	return clues
}

func (s *Shape) appendObjectClues(clues []clue, place uint64, v Value) []clue {
	if v.Kind != Keyed {
		return clues
	}

	// The attributes that have to be equal make one clue. The others' clues build on it.
	start := place
	for _, name := range s.names {
		if attribute := s.Attributes[name]; attribute.mustBeAsConfigured() {
			place = mix(place, attribute.Digest(v.Fields[name]))
		}
	}
	if place != start {
		clues = append(clues, clue{same: place})
	}

	for i, name := range s.names {
		attribute := s.Attributes[name]
		if attribute.mustBeAsConfigured() {
			continue
		}
		here := mix(place, uint64(i))
		if !attribute.isPlain() {
			clues = attribute.appendClues(clues, here, v.Fields[name])
			continue
		}
		clues = append(clues, clue{
			same:  mix(here, attribute.Digest(v.Fields[name])),
			unset: mix(here, attribute.Digest(Value{})),
		})
	}
	return clues
}

// mustBeAsConfigured reports whether couldComeFrom is the same as Equal for s.
func (s *Shape) mustBeAsConfigured() bool {
	if s.Type == SetType {
		return true
	}
	return s.isPlain() && !s.Computed
}
