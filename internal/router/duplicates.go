package router

import (
	"errors"
	"maps"
	"slices"

	"github.com/providermux/providermux/mux"
)

// duplicates gathers names that two members claim, as one conflict per pair of
// members. The zero value is ready to use.
type duplicates struct {
	conflicts []*mux.Conflict
}

// IdentityOwners returns whose identity schema to serve for each resource, given the
// members' replies. The error lists those that two members declare.
func (r *Router) IdentityOwners(replies []Reply) (map[string]*Member, error) {
	const hint = "Declare the identity only in the member that serves the resource."
	owners := map[string]*Member{}
	var twice duplicates
	for i, m := range r.Members {
		for _, name := range slices.Sorted(maps.Keys(replies[i].Identities)) {
			// Both sides of a migration may declare it. Only the one that serves counts.
			migration := r.Migration(ResourceKey(name))
			if migration != nil && migration.Serving() != m {
				continue
			}
			if owners[name] != nil {
				twice.add(owners[name], m, name, "resource identity", hint)
				continue
			}
			owners[name] = m
		}
	}
	return owners, twice.err()
}

// addType records a name that several members claim. The two sides of its migration are no conflict.
func (d *duplicates) addType(key Key, claimants []*Member) {
	first := claimants[0]
	for _, other := range claimants[1:] {
		if !first.router.migrations[key].Between(first, other) {
			d.add(first, other, key.Name, key.Kind.String(),
				"Remove it from one member, or list it in mux.Options.Migrations while it moves from one to the other.")
		}
	}
}

func (d *duplicates) add(a, b *Member, name, what, hint string) {
	conflict := d.between([2]string{a.Name, b.Name})
	conflict.Differences = append(conflict.Differences,
		mux.Difference{Path: name, Field: mux.FieldOwner, Values: [2]string{what, what}, Hint: hint})
}

// between returns the conflict of a pair of members, and starts one if there is none.
func (d *duplicates) between(members [2]string) *mux.Conflict {
	for _, conflict := range d.conflicts {
		if conflict.Members == members {
			return conflict
		}
	}
	conflict := &mux.Conflict{Subject: mux.TypeNames, Members: members}
	d.conflicts = append(d.conflicts, conflict)
	return conflict
}

// err joins the conflicts. It is nil if there are none.
func (d *duplicates) err() error {
	errs := make([]error, len(d.conflicts))
	for i, conflict := range d.conflicts {
		errs[i] = conflict
	}
	return errors.Join(errs...)
}
