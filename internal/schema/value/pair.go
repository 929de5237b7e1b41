package value

import (
	"maps"
	"slices"
)

// Pair returns, for each element of one sequence of shape s, the position of its
// counterpart in another, or -1. Elements of a list pair by position. Others pair if
// they are equal, then if they agree where most elements do, and then in order.
func (s *Shape) Pair(from, to []Value) []int {
	p := pairing{
		from:    from,
		to:      to,
		partner: slices.Repeat([]int{unpaired}, len(from)),
		taken:   make([]bool, len(to)),
	}
	if s == nil || s.Type == SetType {
		element := s.item(0)
		p.match(element.Digest)
		p.match(element.digestOf(p.unchangedAttributes(element)))
	}
	p.match(func(Value) uint64 { return 0 }) // with one key for all, they pair in order
	return p.partner
}

const unpaired = -1

type pairing struct {
	from, to []Value
	partner  []int  // for each of from, a position in to
	taken    []bool // for each of to
}

// match pairs the elements that are still unpaired and have the same key.
func (p *pairing) match(keyOf func(Value) uint64) {
	waiting := map[uint64][]int{}
	for j, item := range p.to {
		if !p.taken[j] {
			key := keyOf(item)
			waiting[key] = append(waiting[key], j)
		}
	}
	for i, item := range p.from {
		if p.partner[i] != unpaired {
			continue
		}
		key := keyOf(item)
		queue := waiting[key]
		if len(queue) == 0 {
			continue
		}
		p.partner[i] = queue[0]
		p.taken[queue[0]] = true
		waiting[key] = queue[1:]
	}
}

// unchangedAttributes returns those for which most unpaired elements find their value on
// the other side. That leaves out a computed id, or a default that only one side has.
func (p *pairing) unchangedAttributes(element *Shape) []string {
	type field struct {
		name   string
		digest uint64
	}
	offered := map[field]int{}
	unpairedTo := 0
	for j, item := range p.to {
		if p.taken[j] {
			continue
		}
		unpairedTo++
		for name, v := range item.Fields {
			offered[field{name: name, digest: element.field(name).Digest(v)}]++
		}
	}

	found := map[string]int{}
	unpairedFrom := 0
	for i, item := range p.from {
		if p.partner[i] != unpaired {
			continue
		}
		unpairedFrom++
		for name, v := range item.Fields {
			wanted := field{name: name, digest: element.field(name).Digest(v)}
			if offered[wanted] > 0 {
				offered[wanted]--
				found[name]++
			}
		}
	}

	possiblePairs := min(unpairedFrom, unpairedTo)
	maps.DeleteFunc(found, func(_ string, count int) bool { return 2*count < possiblePairs })
	return slices.Collect(maps.Keys(found))
}

// digestOf returns a function that digests some of an object's attributes.
func (s *Shape) digestOf(attributes []string) func(Value) uint64 {
	return func(v Value) uint64 {
		var digest uint64
		for _, name := range attributes {
			if field := v.Fields[name]; !field.Empty() { // SDKv2 has empty where the framework has null
				digest += mix(digestOfText(name), s.field(name).Digest(field))
			}
		}
		return digest
	}
}
