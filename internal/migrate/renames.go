package migrate

import (
	"slices"

	"github.com/providermux/providermux/internal/router"
)

// LaterNames returns the names to which Options.Renames leads from a name, one after another.
// In a cycle it ends before the first that would come twice.
func LaterNames(r *router.Router, name string) []string {
	var later []string
	next := r.Options.Renames[name]
	for next != "" && !slices.Contains(later, next) {
		later = append(later, next)
		next = r.Options.Renames[next]
	}
	return later
}

// RenameChain returns the later names of one resource up to and including another, or nil if
// that is not among them.
func RenameChain(r *router.Router, from, to string) []string {
	later := LaterNames(r, from)
	end := slices.Index(later, to)
	if end < 0 {
		return nil
	}
	return later[:end+1]
}

// AcceptedInRename returns what may differ between two names of a resource.
func AcceptedInRename(r *router.Router, from, to string) Accepted {
	var accepted Accepted
	for _, name := range append([]string{from}, RenameChain(r, from, to)...) {
		if name != to {
			accepted = append(accepted, r.Options.RenameAccept[name]...)
		}
		if m := r.Migration(router.ResourceKey(name)); m != nil {
			accepted = append(accepted, m.Accept...)
		}
	}
	return accepted
}
