package router

import (
	"errors"

	"github.com/providermux/providermux/mux"
)

// Duplicates gathers names that two members claim, as one conflict per pair of
// members. The zero value is ready to use.
type Duplicates struct {
	conflicts []*mux.Conflict
}

// AddIdentity records that a and b both have an identity schema for a resource.
func (d *Duplicates) AddIdentity(name string, a, b *Member) {
	d.add(a, b, name, "resource identity", "Declare the identity only in the member that serves the resource.")
}

func (d *Duplicates) addType(key Key, claimants []*Member) {
	first := claimants[0]
	for _, other := range claimants[1:] {
		if !first.router.migrations[key].Between(first, other) {
			d.add(first, other, key.Name, key.Kind.String(),
				"Remove it from one member, or list it in mux.Options.Migrations while it moves from one to the other.")
		}
	}
}

func (d *Duplicates) add(a, b *Member, name, what, hint string) {
	conflict := d.between([2]string{a.Name, b.Name})
	conflict.Differences = append(conflict.Differences,
		mux.Difference{Path: name, Field: "owner", Values: [2]string{what, what}, Hint: hint})
}

func (d *Duplicates) between(members [2]string) *mux.Conflict {
	for _, conflict := range d.conflicts {
		if conflict.Members == members {
			return conflict
		}
	}
	conflict := &mux.Conflict{Subject: mux.TypeNames, Members: members}
	d.conflicts = append(d.conflicts, conflict)
	return conflict
}

// Err joins the conflicts. It is nil if there are none.
func (d *Duplicates) Err() error {
	errs := make([]error, len(d.conflicts))
	for i, conflict := range d.conflicts {
		errs[i] = conflict
	}
	return errors.Join(errs...)
}
