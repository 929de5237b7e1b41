package router

import (
	"fmt"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/mux"
)

// A Migration is a mux.Migration with its members looked up. Old and New are two different
// members, and nothing in it changes after the first call.
type Migration struct {
	mux.Migration
	Old, New   *Member // From and To
	RolledBack bool
}

// Migration returns the migration of a type, or nil.
func (r *Router) Migration(key Key) *Migration {
	return r.migrations[key]
}

// RollBack sends every migrated type of that name back to its old member, and
// reports whether there is one. It must come before the first call.
func (r *Router) RollBack(name string) (found bool) {
	for _, m := range r.migrations {
		if strings.EqualFold(m.Name, strings.TrimSpace(name)) {
			m.RolledBack = true
			found = true
		}
	}
	return found
}

// resolveMigrations looks up each migration's members, which checkOptions has found to exist.
func (r *Router) resolveMigrations() {
	named := func(name string) *Member {
		return r.Members[slices.IndexFunc(r.Members, func(m *Member) bool { return m.Name == name })]
	}
	r.migrations = make(map[Key]*Migration, len(r.Options.Migrations))
	for _, m := range r.Options.Migrations {
		r.migrations[Key{Kind: m.Kind, Name: m.Name}] = &Migration{
			Migration:  m,
			Old:        named(m.From),
			New:        named(m.To),
			RolledBack: r.rollback.Has(m.Name),
		}
	}
}

// Serving returns the member that serves the type.
func (m *Migration) Serving() *Member {
	if m.RolledBack {
		return m.Old
	}
	return m.New
}

// Idle returns the member that does not serve the type.
func (m *Migration) Idle() *Member {
	if m.RolledBack {
		return m.New
	}
	return m.Old
}

// Between reports whether a and b are the migration's members, in either order. It is
// false for a nil Migration.
func (m *Migration) Between(a, b *Member) bool {
	if m == nil {
		return false
	}
	if a == m.Old {
		return b == m.New
	}
	return a == m.New && b == m.Old
}

// checkBothSides returns an error unless both members are among a type's claimants.
func (m *Migration) checkBothSides(claimants []*Member) error {
	var lacking []string
	var culprit string
	for _, member := range []*Member{m.Old, m.New} {
		if !slices.Contains(claimants, member) {
			lacking = append(lacking, fmt.Sprintf("%q", member.Name))
			culprit = member.Name
		}
	}
	if lacking == nil {
		return nil
	}
	return fault.CodedCombination(mux.CodeMissingType, culprit, fmt.Sprintf(
		"The %s %q is listed as migrating from %q to %q, but is missing from %s. %s\n\n"+
			"Register it in both members, or remove its entry from mux.Options.Migrations.",
		m.Kind, m.Name, m.From, m.To, strings.Join(lacking, " and "), fault.ReportIt))
}
