package guard

// Once a rewritten state is saved, what it was before is gone: a note holds no values.
// The configuration stands in for it. If the object has really drifted, the shadow's
// own Read finds that again.

import (
	"slices"

	"github.com/providermux/providermux/internal/migrate/private"
	"github.com/providermux/providermux/internal/schema/value"
)

// A restorer undoes rewrites, which it holds by their paths' checksums.
type restorer map[uint32][]private.Rewrite

func newRestorer(rewrites []private.Rewrite) restorer {
	r := restorer{}
	for _, rewrite := range rewrites {
		r[rewrite.Path] = append(r[rewrite.Path], rewrite)
	}
	return r
}

// restore returns a state in which each rewritten argument is as configured.
func (r restorer) restore(path *value.Path, state, config value.Value) value.Value {
	if path.Shape == nil || !path.Shape.Configurable || path.Shape.Computed && config.IsNull() {
		return state
	}
	if rewrite, found := r.at(path); found {
		configured := path.Shape.Propose(state, config)
		switch {
		case path.Shape.Equal(configured, state):
			return state
		case rewrite.Was == private.WasEmpty && !config.Empty():
			return value.Value{} // the user has set it since
		case !config.Known():
			return state // the user is changing it, to a value that is not known yet
		}
		return configured
	}

	switch {
	case state.Kind == value.Keyed && config.Kind != value.Unknown:
		return r.restoreFields(path, state, config)
	case state.Kind == value.Sequence && path.Shape.Object() != nil:
		items := slices.Clone(state.Items)
		for i, j := range path.Shape.Pair(state.Items, config.Items) {
			if j >= 0 {
				items[i] = r.restore(path.Element(state), items[i], config.Items[j])
			}
		}
		return value.SequenceOf(items...)
	}
	return state
}

func (r restorer) restoreFields(path *value.Path, state, config value.Value) value.Value {
	fields := map[string]value.Value{}
	for _, name := range value.Names(state, config) {
		before, stored := state.Fields[name]
		// A map has a null entry only if it had one.
		if after := r.restore(path.Field(name), before, config.Fields[name]); !after.IsNull() || !path.Shape.Is(value.MapType) || stored && before.IsNull() {
			fields[name] = after
		}
	}
	if len(fields) == 0 && len(state.Fields) > 0 && config.IsNull() {
		return config
	}
	return value.KeyedOf(fields)
}

// at returns the rewrite of exactly that part. The order of a set is none.
func (r restorer) at(path *value.Path) (private.Rewrite, bool) {
	for _, rewrite := range r[path.Checksum()] {
		if !path.IsRoot() && (rewrite.Was != private.WasReordered || path.Shape.Is(value.ListType)) {
			return rewrite, true
		}
	}
	return private.Rewrite{}, false
}

// around returns the rewrite of a part, or of one that holds it.
func (r restorer) around(path *value.Path) (private.Rewrite, bool) {
	for ; !path.IsRoot(); path = path.Parent() {
		if rewrite, found := r.at(path); found {
			return rewrite, true
		}
	}
	return private.Rewrite{}, false
}
