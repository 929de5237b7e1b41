package audit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// checkMigrations compares the two schemas of each migrating type.
func (a *Audit) checkMigrations() {
	for _, listed := range a.Options.Migrations {
		key := router.Key{Kind: listed.Kind, Name: listed.Name}
		m := a.Migration(key)
		before := a.side(m.Old, key)
		after := a.side(m.New, key)
		conflict := &mux.Conflict{
			Subject: mux.MigratedType,
			Kind:    key.Kind,
			Name:    key.Name,
			Members: [2]string{m.From, m.To},
		}
		a.compare(conflict, m.New, breakages(before, after, false), m.Accept, "the migration's Accept")
		a.checkAccept(m, before.shape, after.shape)
	}
}

// checkRenames treats a rename as a migration, for as long as both types exist.
func (a *Audit) checkRenames() {
	for _, from := range slices.Sorted(maps.Keys(a.Options.Renames)) {
		to, target := a.servedAfter(from)
		source := a.FinalOwner(from)
		switch {
		case target == nil:
			a.Add("", fault.CodedCombination(mux.CodeMissingType, "", fmt.Sprintf(
				"mux.Options.Renames leads from %q to %q, but no member serves a resource of that name.", from, to)))
		case source != nil:
			before := a.side(source, router.ResourceKey(from))
			after := a.side(target, router.ResourceKey(to))
			conflict := &mux.Conflict{
				Subject: mux.MigratedType,
				Kind:    mux.Resource,
				Name:    from,
				Members: [2]string{from, to},
			}
			option := fmt.Sprintf("RenameAccept[%q]", from)
			a.compare(conflict, target, breakages(before, after, true), migrate.AcceptedInRename(a.Router, from, to), option)
		}
	}
}

// servedAfter follows the renames from a name to the first that is served, or to their end.
func (a *Audit) servedAfter(name string) (string, *router.Member) {
	last := name
	for _, later := range migrate.LaterNames(a.Router, name) {
		if owner := a.FinalOwner(later); owner != nil {
			return later, owner
		}
		last = later
	}
	return last, nil
}

// FinalOwner returns the member that serves a resource unless it is rolled back.
func (a *Audit) FinalOwner(name string) *router.Member {
	if m := a.Migration(router.ResourceKey(name)); m != nil {
		return m.New
	}
	return a.Table.Implementer(router.ResourceKey(name))
}

// side returns a member's schemas for a type.
func (a *Audit) side(m *router.Member, key router.Key) (s side) {
	if schema, _ := a.Table.Schema(m, key); schema != nil { // a function has none
		s.shape = value.ShapeOf(schema)
	}
	if a.Identities != nil && key.Kind == mux.Resource {
		s.identity = a.Identities[m.Index].Identities[key.Name]
	}
	return s
}

// compare adds a finding for the differences that the author has not accepted, if there are any.
func (a *Audit) compare(conflict *mux.Conflict, port *router.Member, differences []mux.Difference, accepted migrate.Accepted, option string) {
	var entries []string
	for _, d := range differences {
		if accepted.Silences(mux.CodeSchemaChange, d.Path) {
			continue
		}
		conflict.Differences = append(conflict.Differences, d)
		entries = append(entries, strconv.Quote(migrate.AcceptEntry(mux.CodeSchemaChange, d.Path)))
	}
	if len(conflict.Differences) == 0 {
		return
	}

	slices.Sort(entries)
	entries = slices.Compact(entries)
	finding := findingOfConflict(conflict)
	finding.Member = port.Name
	finding.Detail += fmt.Sprintf("\n\nIf this is intended, add %s to %s.", strings.Join(entries, ", "), option)
	a.Findings = append(a.Findings, finding)
}
