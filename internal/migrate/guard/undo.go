package guard

import (
	"slices"

	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
)

// undo returns the prior state without the rewrites, as far as that can be known. What was
// filled is emptied. What was overwritten gets its value back only if the record's checksum
// shows that the configuration still has that very value.
func (r *replacement) undo(rewrites private.Rewrites) value.Value {
	configured := private.ContentsOf(r.plan.Config)
	known := knownValues{}
	for _, rewrite := range rewrites.Where(private.Rewrite.Changed) {
		if rewrite.StoodIn(configured) {
			known[rewrite.Path] = true
		}
	}
	state := withoutFills(r.plan.Prior, rewrites)
	if len(known) > 0 {
		state = known.restore(value.Root(r.plan.Shape), state, r.plan.Config)
	}
	return r.plan.Shape.State(state)
}

// knownValues holds the checksums of the paths at which the configuration has what the state once had.
type knownValues map[uint32]bool

// restore returns a part of a state with those values put back, and the blocks that held them.
func (k knownValues) restore(path *value.Path, state, config value.Value) value.Value {
	if !k.anyIn(path, config) {
		return state
	}
	if k[path.Checksum()] || state.IsNull() {
		return withoutUnknowns(config)
	}
	for name, field := range config.Fields {
		if k.anyIn(path.Field(name), field) { // or else a map would gain a null entry
			state = state.With(name, k.restore(path.Field(name), state.Fields[name], field))
		}
	}
	if config.Kind != value.Sequence {
		return state
	}

	element := path.Element(config)
	items := slices.Clone(state.Items)
	for i, j := range path.Shape.Pair(config.Items, state.Items) {
		switch {
		case j >= 0:
			items[j] = k.restore(element, items[j], config.Items[i])
		case k.anyIn(element, config.Items[i]):
			items = append(items, k.restore(element, value.Value{}, config.Items[i]))
		}
	}
	return value.SequenceOf(items...)
}

// anyIn reports whether a part of the configuration holds one of the values.
func (k knownValues) anyIn(path *value.Path, config value.Value) bool {
	for name, field := range config.Fields {
		if k.anyIn(path.Field(name), field) {
			return true
		}
	}
	inItem := func(item value.Value) bool { return k.anyIn(path, item) }
	if slices.ContainsFunc(config.Items, inItem) {
		return true
	}
	return config.Text != "" && k[path.Checksum()]
}

func withoutUnknowns(config value.Value) value.Value {
	return value.Edit(config, func(_ *value.Path, part value.Value) value.Value {
		if part.Kind == value.Unknown {
			return value.Value{}
		}
		return part
	})
}

func withoutFills(state value.Value, rewrites private.Rewrites) value.Value {
	filled := map[uint32]bool{}
	for _, rewrite := range rewrites.Where(private.Rewrite.Filled) {
		filled[rewrite.Path] = true
	}
	if len(filled) == 0 {
		return state
	}
	return value.Edit(state, func(path *value.Path, part value.Value) value.Value {
		if filled[path.Checksum()] {
			return value.Value{}
		}
		return part
	})
}
