package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

func (a *audit) checkMigrations() {
	for _, listed := range a.Options.Migrations {
		key := router.Key{Kind: listed.Kind, Name: listed.Name}
		m := a.Migration(key)
		before, after := a.side(m.Old, key), a.side(m.New, key)
		a.compare(&mux.Conflict{Kind: key.Kind, Name: key.Name, Members: [2]string{m.From, m.To}}, m.New, breakages(before, after, false), m.Accept)
		if before.shape != nil && after.shape != nil {
			a.checkAccepted(m, before.shape, after.shape)
		}
	}
}

// checkRenames treats a rename as a migration, for as long as both types exist.
func (a *audit) checkRenames() {
	for _, from := range slices.Sorted(maps.Keys(a.Options.Renames)) {
		to, target := a.servedAfter(from)
		source := a.finalOwner(from)
		switch {
		case target == nil:
			a.add("", fault.Misassembled(mux.CodeMissingType, "", fmt.Sprintf(
				"mux.Options.Renames leads from %q to %q, but no member serves a resource of that name.", from, to)))
		case source != nil:
			before, after := a.side(source, router.ResourceKey(from)), a.side(target, router.ResourceKey(to))
			conflict := &mux.Conflict{Kind: mux.Resource, Name: from, Members: [2]string{from, to}}
			a.compare(conflict, target, breakages(before, after, true), a.AcceptedInRename(from, to))
		}
	}
}

// servedAfter follows the renames from a name to the first that is served, or to their end.
func (a *audit) servedAfter(name string) (string, *router.Member) {
	for range len(a.Options.Renames) {
		if name = a.Options.Renames[name]; a.finalOwner(name) != nil || a.Options.Renames[name] == "" {
			break
		}
	}
	return name, a.finalOwner(name)
}

// finalOwner returns the member that serves a resource unless it is rolled back.
func (a *audit) finalOwner(name string) *router.Member {
	if m := a.Migration(router.ResourceKey(name)); m != nil {
		return m.New
	}
	return a.table.Implementer(router.ResourceKey(name))
}

func (a *audit) side(m *router.Member, key router.Key) (s side) {
	if schema, _ := a.table.Schema(m, key); schema != nil { // a function has none
		s.shape = value.ShapeOf(schema)
	}
	if a.identities != nil && key.Kind == mux.Resource {
		s.identity = a.identities[m.Index].Identities[key.Name]
	}
	return s
}

func (a *audit) compare(conflict *mux.Conflict, port *router.Member, differences []mux.Difference, accepted migrate.Accepted) {
	conflict.Subject = mux.MigratedType
	conflict.Differences = slices.DeleteFunc(differences, func(d mux.Difference) bool { return accepted.Silences(mux.CodeSchemaChange, d.Path) })
	if len(conflict.Differences) > 0 {
		f := findingOfConflict(conflict)
		f.Member, a.findings = port.Name, append(a.findings, f)
	}
}

// checkAccepted finds slips of the hand, which would leave a difference unaccepted.
func (a *audit) checkAccepted(m *router.Migration, before, after *value.Shape) {
	for _, entry := range m.Accept {
		// No attribute's name has a hyphen, and every code does.
		if !strings.Contains(entry, "-") && before.At(entry) == nil && after.At(entry) == nil {
			a.findings = append(a.findings, &mux.Finding{
				Code: mux.CodeUnusedAccept, Severity: mux.SeverityWarning, Member: m.To, Kind: m.Kind, Name: m.Name, Path: entry,
				Summary: fault.InvalidCombination,
				Detail:  fmt.Sprintf("The migration of the %s %q accepts %q, but neither implementation has such an attribute.", m.Kind, m.Name, entry),
			})
		}
	}
}
