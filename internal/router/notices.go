package router

import (
	"errors"
	"maps"
	"slices"

	"github.com/providermux/providermux/mux"
)

// Notices returns the warnings about the user's TF_MUX_ variables, the first time that
// it is called with every member described. The CLIs drop warnings that come with the
// schema, so these go with a later call.
func (r *Router) Notices() error {
	t := r.table.Load()
	if r.rollback.Empty() && r.AllowReplace.Empty() || !t.ready || r.noticed.Swap(true) {
		return nil
	}
	var own, migrating, guarded []string
	for kind, claims := range t.claims {
		if mux.Kind(kind) != mux.Function { // their names have no prefix
			own = slices.AppendSeq(own, maps.Keys(claims))
		}
	}
	for key := range r.migrations {
		if migrating = append(migrating, key.Name); key.Kind == mux.Resource {
			guarded = append(guarded, key.Name)
		}
	}
	for from, to := range r.Options.Renames {
		guarded = append(guarded, from, to)
	}
	return errors.Join(slices.Concat(
		r.rollback.Strays(migrating, own, "migrating type"),
		r.AllowReplace.Strays(guarded, own, "migrating or renamed resource"),
	)...)
}
