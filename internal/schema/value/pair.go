package value

import (
	"maps"
	"slices"
)

// Pair returns, for each element of one sequence of shape s, the position of its
// counterpart in another, or -1. Elements of a list pair by position. Others pair if
// they are equal, then if they agree where most elements do, and then in order.
func (s *Shape) Pair(from, to []Value) []int {
	p := pairing{from: from, to: to, partner: slices.Repeat([]int{-1}, len(from)), taken: make([]bool, len(to))}
	if s == nil || s.Type == SetType {
		element := s.item(0)
		p.match(element.Digest)
		p.match(element.digestOf(p.steadyAttributes(element)))
	}
	p.match(func(Value) uint64 { return 0 })
	return p.partner
}

type pairing struct {
	from, to []Value
	partner  []int
	taken    []bool
}

// match pairs the elements that are still single and have the same key.
func (p *pairing) match(key func(Value) uint64) {
	waiting := map[uint64][]int{}
	for j, item := range p.to {
		if !p.taken[j] {
			k := key(item)
			waiting[k] = append(waiting[k], j)
		}
	}
	for i, item := range p.from {
		if p.partner[i] >= 0 {
			continue
		}
		if k := key(item); len(waiting[k]) > 0 {
			p.partner[i], waiting[k] = waiting[k][0], waiting[k][1:]
			p.taken[p.partner[i]] = true
		}
	}
}

// steadyAttributes returns those for which most single elements find their value on
// the other side. That leaves out a computed id, or a default that only one side has.
func (p *pairing) steadyAttributes(element *Shape) []string {
	type field struct {
		name   string
		digest uint64
	}
	offered, found, singles := map[field]int{}, map[string]int{}, 0
	for j, item := range p.to {
		if !p.taken[j] {
			for name, v := range item.Fields {
				offered[field{name, element.field(name).Digest(v)}]++
			}
		}
	}
	for i, item := range p.from {
		if p.partner[i] >= 0 {
			continue
		}
		singles++
		for name, v := range item.Fields {
			if f := (field{name, element.field(name).Digest(v)}); offered[f] > 0 {
				offered[f]--
				found[name]++
			}
		}
	}
	singles = min(singles, singles+len(p.to)-len(p.from))
	maps.DeleteFunc(found, func(_ string, count int) bool { return 2*count < singles })
	return slices.Collect(maps.Keys(found))
}

// digestOf returns a function that digests some of an object's attributes.
func (s *Shape) digestOf(attributes []string) func(Value) uint64 {
	return func(v Value) (digest uint64) {
		for _, name := range attributes {
			if field := v.Fields[name]; !field.Empty() { // SDKv2 has empty where the framework has null
				digest += mix(digestOfText(name), s.field(name).Digest(field))
			}
		}
		return digest
	}
}
