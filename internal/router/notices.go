package router

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/process/typelist"
	"github.com/providermux/providermux/mux"
)

// Notices returns the warnings about the user's TF_MUX_ variables, the first time that
// it is called with every member described. The CLIs drop warnings that come with the
// schema, so these go with a later call.
func (r *Router) Notices() error {
	t := r.table.Load()
	if r.rollback.Empty() && r.AllowReplace.Empty() && r.types.Empty() || !t.ready || r.noticed.Swap(true) {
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
	var aboutTypes []error
	if !r.ignoreTypes.Load() {
		aboutTypes = append(r.types.Strays(own, own, "type"), t.Narrowing())
	}
	return errors.Join(slices.Concat(
		aboutTypes,
		r.rollback.Strays(migrating, own, "migrating type"),
		r.AllowReplace.Strays(guarded, own, "migrating or renamed resource"),
	)...)
}

// Narrowing returns the warning that TF_MUX_TYPES is in force, if it is. The CLI's own errors
// about a type that is left out cannot name the variable.
func (t *Table) Narrowing() error {
	if !t.narrowed() {
		return nil
	}
	all, served := 0, 0
	for kind := mux.Resource; kind < kindCount; kind++ {
		if kind != mux.Function {
			all, served = all+t.Count(kind), served+len(t.Served(kind, nil))
		}
	}
	return &fault.Problem{Warning: true, Summary: typelist.Types + " Is in Force", Detail: fmt.Sprintf(
		"This provider serves only the types that the environment variable %s lists: %d of %d. "+
			"If any type is reported as unsupported or as having no schema, add it there, or unset the variable.", typelist.Types, served, all)}
}
