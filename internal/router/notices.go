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
	if r.rollback.Empty() && r.AllowReplace.Empty() && r.types.Empty() {
		return nil
	}
	t := r.table.Load()
	if !t.ready {
		return nil
	}
	alreadySent := r.noticesSent.Swap(true)
	if alreadySent {
		return nil
	}

	var own, migrating, guarded []string
	for kind, claims := range t.claims {
		if mux.Kind(kind) != mux.Function { // their names have no prefix
			own = slices.AppendSeq(own, maps.Keys(claims))
		}
	}
	for key := range r.migrations {
		migrating = append(migrating, key.Name)
		if key.Kind == mux.Resource {
			guarded = append(guarded, key.Name)
		}
	}
	for from, to := range r.Options.Renames {
		guarded = append(guarded, from, to)
	}
	var aboutTypes []error
	if !r.ignoreTypes.Load() {
		aboutTypes = append(r.types.Unmatched(own, own, "type"), t.NarrowingWarning())
	}
	return errors.Join(slices.Concat(
		aboutTypes,
		r.rollback.Unmatched(migrating, own, "migrating type"),
		r.AllowReplace.Unmatched(guarded, own, "migrating or renamed resource"),
	)...)
}

// NarrowingWarning returns the warning that TF_MUX_TYPES is in force, if it is. The CLI's own
// errors about a type that is left out cannot name the variable.
func (t *Table) NarrowingWarning() error {
	if !t.narrowed() {
		return nil
	}
	var all, served int
	for kind := mux.Resource; kind < kindCount; kind++ {
		if kind != mux.Function {
			all += t.Count(kind)
			served += len(t.Served(kind, nil))
		}
	}
	return &fault.Problem{
		Warning: true,
		Summary: typelist.Types + " Is in Force",
		Detail: fmt.Sprintf("This provider serves only the types that the environment variable %s lists: %d of %d. "+
			"If any type is reported as unsupported or as having no schema, add it there, or unset the variable.",
			typelist.Types, served, all),
	}
}
