package probe

// The states that an apply would have left, made from its plan.

import (
	"context"
	"fmt"
	"strings"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

// applied returns the state after a create. For what its plan leaves unknown it takes the
// value that the other side plans, and otherwise makes one up.
func (p *prober) applied(plan dryrun.Plan, other value.Value) value.Value {
	return vary.Created(plan, other, p.madeUp)
}

func (p *prober) madeUp(path *value.Path) value.Value {
	if path.Shape == nil || path.Shape.Element != nil {
		return vary.Zero(path.Shape)
	}
	text := candidatesFor(path.String(), path.Shape)[0]
	if text == words[0] {
		text = p.filler
	}
	return path.Shape.State(value.Text(text))
}

// chooseFiller looks for a text for computed values, such as the id, that both sides can parse.
// It prefers one that the old side leaves alone, since a StateFunc may rewrite even a stored text.
func (p *prober) chooseFiller(ctx context.Context) {
	config := p.config(p.base)
	created, err := p.Old.Plan(ctx, dryrun.Object{}, config)
	if err != nil {
		return
	}
	var parsed []string
	for _, filler := range []string{words[0], strings.ToLower(words[0]), strings.ToUpper(words[0]), timestamps[0], "2", uuid, "probe/probe", "probe:probe"} {
		p.filler = filler
		o, loaded := p.load(ctx, p.base, p.applied(created, value.Value{}))
		old, oldErr := p.Old.Plan(ctx, o.Old, config)
		_, portErr := p.Port.Plan(ctx, o.Port, config)
		if !loaded || oldErr != nil || portErr != nil {
			continue
		}
		if old.Action() == dryrun.NoChange {
			return
		}
		parsed = append(parsed, filler)
	}
	p.filler = append(parsed, words[0])[0]
}

// withEmptyValues returns a state as SDKv2 leaves it when Read sets what is not configured.
func withEmptyValues(path *value.Path, v value.Value) value.Value {
	if v.IsNull() && vary.HasZero(path) {
		return vary.Zero(path.Shape)
	}
	return vary.Rebuild(path, v, func(path *value.Path, part value.Value, _ vary.Selector) value.Value {
		return withEmptyValues(path, part)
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
