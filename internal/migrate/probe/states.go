package probe

// The states that an apply would have left, made from its plan.

import (
	"context"
	"fmt"
	"strings"

	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/schema/value"
)

// applied returns the state after a create. For what its plan leaves unknown it takes the
// value that the other side plans, and otherwise makes one up.
func (p *prober) applied(plan shadow.Plan, other value.Value) value.Value {
	var fill func(path *value.Path, v, config, other value.Value) value.Value
	fill = func(path *value.Path, v, config, other value.Value) value.Value {
		switch {
		case v.Kind == value.Unknown && other.Known() && !other.Empty():
			return other
		case v.Kind == value.Unknown:
			return p.madeUp(path)
		case !v.IsNull() || !plan.Legacy:
		// SDKv2 plans null for a configured empty value, and stores it all the same.
		case !config.IsNull():
			return config
		// It also stores every attribute of a block, set or not.
		case strings.Contains(path.String(), ".") && isZeroed(path) && path.Shape.Element == nil:
			return zero(path.Shape)
		}
		return rebuild(path, v, func(path *value.Path, part value.Value, of selector) value.Value {
			return fill(path, part, of(config), of(other))
		})
	}
	return plan.Shape.State(fill(value.Root(plan.Shape), plan.Planned, plan.Config, other))
}

func (p *prober) madeUp(path *value.Path) value.Value {
	if path.Shape == nil || path.Shape.Element != nil {
		return zero(path.Shape)
	}
	text := candidatesFor(path.String(), path.Shape)[0]
	if text == words[0] {
		text = p.filler
	}
	return path.Shape.State(value.Text(text))
}

// chooseFiller looks for a text for computed values, such as the id, that both sides can parse.
func (p *prober) chooseFiller(ctx context.Context) {
	config := p.config(p.base)
	created, err := p.Old.Plan(ctx, shadow.Object{}, config)
	if err != nil {
		return
	}
	for _, p.filler = range []string{words[0], timestamps[0], "2", uuid, "probe/probe", "probe:probe"} {
		o, loaded := p.load(ctx, p.base, p.applied(created, value.Value{}))
		_, oldErr := p.Old.Plan(ctx, shadow.Object{State: o.old}, config)
		_, portErr := p.Port.Plan(ctx, shadow.Object{State: o.port}, config)
		if loaded && oldErr == nil && portErr == nil {
			return
		}
	}
	p.filler = words[0]
}

// withEmptyValues returns a state as SDKv2 leaves it when Read sets what is not configured.
func withEmptyValues(path *value.Path, v value.Value) value.Value {
	if v.IsNull() && isZeroed(path) {
		return zero(path.Shape)
	}
	return rebuild(path, v, func(path *value.Path, part value.Value, _ selector) value.Value {
		return withEmptyValues(path, part)
	})
}

func isZeroed(path *value.Path) bool {
	return path.Shape != nil && !path.InMap() && !path.Shape.WriteOnly && !value.Within(path.String(), "timeouts")
}

// withoutReshaped leaves out the attributes that have another type in the port. The audit
// reports those, and they would keep everything else from being tried.
func (p *prober) withoutReshaped(path *value.Path, v value.Value) value.Value {
	if dotted := path.String(); dotted != "" && !p.Accepted.Covers(dotted) {
		if ported := p.Port.Shape.At(dotted); ported != nil && !value.SameLayers(p.Old.Shape.At(dotted), ported) {
			return value.Value{}
		}
	}
	return rebuild(path, v, func(path *value.Path, part value.Value, _ selector) value.Value { return p.withoutReshaped(path, part) })
}

// A selector takes from another value the part that is in the same place.
type selector func(value.Value) value.Value

// rebuild returns a value with each of its own parts edited.
func rebuild(path *value.Path, v value.Value, edit func(path *value.Path, part value.Value, of selector) value.Value) value.Value {
	switch v.Kind {
	case value.Keyed:
		fields := make(map[string]value.Value, len(v.Fields))
		for name, field := range v.Fields {
			fields[name] = edit(path.Field(name), field, func(other value.Value) value.Value { return other.Fields[name] })
		}
		return value.KeyedOf(fields)
	case value.Sequence:
		items := make([]value.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = edit(path.Element(v), item, func(other value.Value) value.Value {
				if i < len(other.Items) {
					return other.Items[i]
				}
				return value.Value{}
			})
		}
		return value.SequenceOf(items...)
	default:
		return v
	}
}

func zero(shape *value.Shape) value.Value {
	switch {
	case shape.Is(value.StringType):
		return value.Text("")
	case shape.Is(value.NumberType):
		return value.Value{Kind: value.Number, Text: "0"}
	case shape.Is(value.BoolType):
		return value.Value{Kind: value.Bool, Text: "false"}
	case shape.Is(value.ListType) || shape.Is(value.SetType):
		return value.SequenceOf()
	case shape.Is(value.MapType):
		return value.KeyedOf(map[string]value.Value{})
	}
	return value.Value{}
}

// withDynamicBlocks returns a configuration in which the blocks at one depth are unknown.
func withDynamicBlocks(path *value.Path, v value.Value, depth int) value.Value {
	if !path.IsRoot() && path.Shape != nil && path.Shape.IsBlock() && !v.Blank() {
		if depth--; depth == 0 {
			return value.Value{Kind: value.Unknown}
		}
	}
	return rebuild(path, v, func(path *value.Path, part value.Value, _ selector) value.Value {
		return withDynamicBlocks(path, part, depth)
	})
}

// flatten writes a state in the form of Terraform 0.11.
func flatten(into map[string]string, prefix string, shape *value.Shape, v value.Value) {
	switch v.Kind {
	case value.Null:
	case value.Sequence:
		into[prefix+"#"] = fmt.Sprint(len(v.Items))
		for i, item := range v.Items {
			flatten(into, fmt.Sprint(prefix, i, "."), shape.Element, item)
		}
	case value.Keyed:
		if shape.Is(value.MapType) {
			into[prefix+"%"] = fmt.Sprint(len(v.Fields))
		}
		for name, field := range v.Fields {
			flatten(into, prefix+name+".", value.Root(shape).Field(name).Shape, field)
		}
	default:
		into[strings.TrimSuffix(prefix, ".")] = v.Text
	}
}
