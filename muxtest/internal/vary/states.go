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
	c := creation{legacy: plan.Legacy, makeUp: makeUp}
	return plan.Shape.State(c.stored(value.Root(plan.Shape), plan.Planned, plan.Config, model))
}

// A creation guesses what an apply stores.
type creation struct {
	legacy bool // the apply is SDKv2's, which may depart from its plan
	makeUp func(*value.Path) value.Value
}

// stored returns what is stored for one part of a plan, given the same part of the other values.
func (c creation) stored(path *value.Path, planned, config, model value.Value) value.Value {
	if planned.Kind == value.Unknown {
		if model.Known() && !model.Empty() {
			return model
		}
		return c.makeUp(path)
	}
	if planned.IsNull() && c.legacy {
		return storedForNull(path, config)
	}
	return MapPartsBeside(path, planned, func(path *value.Path, part value.Value, place Place) value.Value {
		return c.stored(path, part, place.In(config), place.In(model))
	})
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
//
// rule.note passes. A map's entry does not, nor a write-only argument, nor timeouts.create.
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
	fitted := withoutRetyped(pair, value.Root(pair.Old.Shape), state)
	return neutral.Stored{Version: pair.Old.Shape.Version(), JSON: fitted.JSON()}
}

func withoutRetyped(pair compare.Pair, path *value.Path, v value.Value) value.Value {
	return value.MapParts(path, v, func(path *value.Path, part value.Value) value.Value {
		dotted := path.String()
		ported := pair.Port.Shape.At(dotted)
		retyped := ported != nil && !value.SameLayers(pair.Old.Shape.At(dotted), ported)
		if retyped && !pair.Accepted.Silences(mux.CodeSchemaChange, dotted) {
			return value.Value{}
		}
		return withoutRetyped(pair, path, part)
	})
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
