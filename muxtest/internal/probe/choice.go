package probe

// Choices of arguments, and the configurations that they make.

import (
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

// A choice gives the arguments that a configuration sets, and their values. Choices are shared,
// so none is changed once it has been passed on: the methods return copies.
type choice map[*argument]value.Value

// usualChoice returns the choice that gives each argument of a group its usual value.
func usualChoice(group ...*argument) choice {
	return choice{}.withEach(group, (*argument).usualText)
}

// with returns a copy of c in which an argument has a text.
func (c choice) with(a *argument, text string) choice {
	return c.withAll(choice{a: a.valueOf(text)})
}

// withAll returns the union of two choices. Where both set an argument, other wins.
func (c choice) withAll(other choice) choice {
	union := choice{}
	maps.Copy(union, c)
	maps.Copy(union, other)
	return union
}

// withEach returns a copy of c in which each argument of a group has the text that pick gives it.
// One for which pick returns "" stays as it is.
func (c choice) withEach(group []*argument, pick func(*argument) string) choice {
	picked := choice{}
	for _, a := range group {
		if text := pick(a); text != "" {
			picked[a] = a.valueOf(text)
		}
	}
	return c.withAll(picked)
}

// revert returns a copy of c in which the arguments that force a replacement are as they were before.
func (c choice) revert(causes []dryrun.Cause, before choice) choice {
	reverted := choice{}
	for a, v := range c {
		if !a.isAmong(causes) {
			reverted[a] = v
		}
	}
	for a, v := range before {
		if a.isAmong(causes) {
			reverted[a] = v
		}
	}
	return reverted
}

// isAmong reports whether some cause of a replacement names the argument, or a block around it.
func (a *argument) isAmong(causes []dryrun.Cause) bool {
	return slices.ContainsFunc(causes, func(cause dryrun.Cause) bool {
		return dryrun.Overlap(cause.Named, a.path)
	})
}

// has reports whether an argument is chosen. It is false for nil.
func (c choice) has(a *argument) bool {
	_, isChosen := c[a]
	return isChosen
}

// configures reports whether the configuration of a choice is sure to set an argument.
//
// A required top-level argument passes even if it is not chosen. A required one inside a block
// does not, since the block may be left out.
func (c choice) configures(a *argument) bool {
	if c.has(a) {
		return true
	}
	return a.shape.Required && a.isTopLevel()
}

// config returns the configuration in which the chosen arguments are set, with one block of each
// kind that they need. A required argument that is not chosen gets its usual value.
func (p *prober) config(chosen choice) value.Value {
	b := configBuilder{arguments: p.byPath, chosen: chosen, needed: map[string]bool{}}
	for a := range chosen {
		for _, path := range a.pathsTo() {
			b.needed[path] = true
		}
	}
	shape := p.Old.Shape
	return shape.Written(shape.Config(b.object("", shape)))
}

// A configBuilder makes the configuration of one choice.
type configBuilder struct {
	arguments map[string]*argument // by path
	chosen    choice
	// needed holds the path of each chosen argument, and of each block around one.
	needed map[string]bool
}

func (b configBuilder) object(path string, shape *value.Shape) value.Value {
	fields := map[string]value.Value{}
	for name, attribute := range shape.Attributes {
		attributePath := tree.Join(path, name)
		if attribute.Required || b.needed[attributePath] {
			fields[name] = b.attribute(attributePath, attribute)
		}
	}
	return value.KeyedOf(fields)
}

func (b configBuilder) attribute(path string, shape *value.Shape) value.Value {
	if shape.Object() != nil {
		return wrap(shape, func(block *value.Shape) value.Value { return b.object(path, block) })
	}
	a := b.arguments[path]
	if a == nil {
		return value.Value{} // the probes cannot set it
	}
	if b.chosen.has(a) {
		return b.chosen[a]
	}
	return a.usualValue()
}
