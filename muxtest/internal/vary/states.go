package vary

// The states that an apply would have left, made from its plan.

import (
	"context"
	"maps"
	"strings"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// Created returns the state after a create. For what its plan leaves unknown it takes the value
// in a model, and where that has none, one that is made up.
func Created(plan dryrun.Plan, model value.Value, makeUp func(*value.Path) value.Value) value.Value {
	var fill func(path *value.Path, planned, config, model value.Value) value.Value
	fill = func(path *value.Path, planned, config, model value.Value) value.Value {
		if planned.Kind == value.Unknown {
			if model.Known() && !model.Empty() {
				return model
			}
			return makeUp(path)
		}
		if planned.IsNull() && plan.Legacy {
			return storedForNull(path, config)
		}
		return Rebuild(path, planned, func(path *value.Path, part value.Value, of Selector) value.Value {
			return fill(path, part, of(config), of(model))
		})
	}
	return plan.Shape.State(fill(value.Root(plan.Shape), plan.Planned, plan.Config, model))
}

// storedForNull returns what SDKv2 stores where it has planned null.
func storedForNull(path *value.Path, config value.Value) value.Value {
	// It plans null for a configured empty value, and stores that all the same, but for null entries.
	if path.Shape.Is(value.MapType) && !config.IsNull() {
		entries := maps.Clone(config.Fields)
		maps.DeleteFunc(entries, func(_ string, entry value.Value) bool { return entry.IsNull() })
		return value.KeyedOf(entries)
	}
	if !config.IsNull() {
		return config
	}
	// It stores every string, number and bool of a block, set or not.
	inBlock := strings.Contains(path.String(), ".")
	if inBlock && HasZero(path) && path.Shape.Element == nil {
		return Zero(path.Shape)
	}
	return value.Value{}
}

// HasZero reports whether SDKv2 may store an empty value for an attribute that is not set.
func HasZero(path *value.Path) bool {
	if path.Shape == nil || path.InMap() {
		return false
	}
	return !path.Shape.WriteOnly && !value.Within(path.String(), "timeouts")
}

// Stored returns a state of the old implementation as the state file would have it.
//
// It leaves out the attributes that have another type in the port, unless the author has accepted
// that. The audit reports those, and they would keep everything else from being tried.
func Stored(pair compare.Pair, state value.Value) neutral.Stored {
	var fit func(*value.Path, value.Value, Selector) value.Value
	fit = func(path *value.Path, v value.Value, _ Selector) value.Value {
		dotted := path.String()
		ported := pair.Port.Shape.At(dotted)
		retyped := ported != nil && !value.SameLayers(pair.Old.Shape.At(dotted), ported)
		if retyped && !pair.Accepted.Silences(mux.CodeSchemaChange, dotted) {
			return value.Value{}
		}
		return Rebuild(path, v, fit)
	}
	fitted := Rebuild(value.Root(pair.Old.Shape), state, fit)
	return neutral.Stored{Version: pair.Old.Shape.Version(), JSON: fitted.JSON()}
}

// An Object is one that the old implementation made, as each side holds it.
type Object struct {
	Old, Port dryrun.Object
	// PortBeforeRead is the state that the port was given to refresh, if it was.
	PortBeforeRead value.Value
}

// Load has the port load a state of the old implementation.
func Load(ctx context.Context, pair compare.Pair, state value.Value) (Object, error) {
	loaded, err := pair.Port.Upgrade(ctx, Stored(pair, state))
	return Object{Old: dryrun.Object{State: state}, Port: dryrun.Object{State: loaded}}, err
}

// A Selector takes from another value the part that is in the same place.
type Selector func(value.Value) value.Value

// Rebuild returns a value with each of its own parts edited.
func Rebuild(path *value.Path, v value.Value, edit func(path *value.Path, part value.Value, of Selector) value.Value) value.Value {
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
