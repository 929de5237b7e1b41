package router

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

const kindCount = mux.StateStore + 1

// A Table records who claims each name. Claims only ever grow, and the owner of
// a name follows from its claimants alone, so the order in which they were
// learnt cannot matter. A published Table never changes.
type Table struct {
	router     *Router
	claims     [kindCount]map[string][]*Member // claimants, in member order
	shared     []Key                           // names with several claimants
	members    []memberInfo                    // by member
	ready      bool                            // every member is described
	typesMatch bool                            // TF_MUX_TYPES matches one of the claims

	pending []listing // while drafting: what is not yet in claims
}

// A listing is the names that a member gave in one answer.
type listing struct {
	member *Member
	names  [kindCount][]string
}

// A memberInfo is what is known of one member. Once described, a member stays so.
type memberInfo struct {
	capabilities Capabilities
	answered     Source             // a bit for each source that it has answered
	described    bool               // its types are known, and it may be called
	schemas      map[Key]*tree.Node // the few that the mux has a use for
}

func (info memberInfo) hasAnswered(source Source) bool { return info.answered&source != 0 }

// draft returns a copy of t that may be changed until it is published. It shares the maps of
// claims with t, so finish copies one before it writes.
func (t *Table) draft() *Table {
	return &Table{
		router:     t.router,
		claims:     t.claims,
		shared:     slices.Clip(t.shared),
		members:    slices.Clone(t.members),
		ready:      t.ready,
		typesMatch: t.typesMatch,
	}
}

// record enters a member's answer in a draft. Its names reach the claims when the draft is finished.
func (t *Table) record(m *Member, source Source, d *Description) {
	t.pending = append(t.pending, listing{member: m, names: d.Names})
	if !t.typesMatch {
		t.typesMatch = t.router.matchesTypes(&d.Names)
	}

	info := &t.members[m.Index]
	info.answered |= source
	switch {
	case source == Schema:
		info.capabilities = d.Capabilities
		info.described = true
	case source == Metadata && !info.described:
		info.capabilities = d.Capabilities
		// Some servers list nothing here although their schema has types.
		info.described = d.Capabilities.GetProviderSchemaOptional && !d.Empty()
	}
	t.ready = !slices.ContainsFunc(t.members, func(info memberInfo) bool { return !info.described })
}

// finish enters the pending names in the claims.
func (t *Table) finish() {
	for kind := mux.Resource; kind < kindCount; kind++ {
		t.addClaims(kind)
	}
	t.pending = nil
}

// addClaims enters the pending names of one kind. It takes them all at once, so that the map is
// made at its full size, and copies the map only if there is something new for it.
func (t *Table) addClaims(kind mux.Kind) {
	size := t.Count(kind)
	for _, l := range t.pending {
		size += len(l.names[kind])
	}

	copied := false
	for _, l := range t.pending {
		for _, name := range l.names[kind] {
			claimants := t.claims[kind][name]
			if slices.Contains(claimants, l.member) {
				continue
			}
			if !copied {
				own := make(map[string][]*Member, size)
				maps.Copy(own, t.claims[kind])
				t.claims[kind] = own
				copied = true
			}
			if len(claimants) == 1 {
				t.shared = append(t.shared, Key{Kind: kind, Name: name})
			}
			t.claims[kind][name] = withClaimant(claimants, l.member)
		}
	}
}

// withClaimant returns a name's claimants with m among them, and leaves its argument as it is.
func withClaimant(claimants []*Member, m *Member) []*Member {
	if len(claimants) == 0 {
		return m.soleClaimant
	}
	claimants = append(slices.Clip(claimants), m)
	slices.SortFunc(claimants, func(a, b *Member) int { return a.Index - b.Index })
	return claimants
}

// Owner returns the member that serves a type. It is nil if no member claims
// the type, if several do, if its migration lacks a side, or if the user has left it out.
func (t *Table) Owner(key Key) *Member {
	if t.LeftOut(key) {
		return nil
	}
	return t.Implementer(key)
}

// Implementer is Owner, whatever TF_MUX_TYPES says.
func (t *Table) Implementer(key Key) *Member {
	claimants := t.claims[key.Kind][key.Name]
	if migration := t.router.migrations[key]; migration != nil {
		if len(claimants) == 2 && migration.Between(claimants[0], claimants[1]) {
			return migration.Serving()
		}
		return nil
	}
	if len(claimants) == 1 {
		return claimants[0]
	}
	return nil
}

// Count returns how many names of a kind are claimed.
func (t *Table) Count(kind mux.Kind) int { return len(t.claims[kind]) }

// TypeCount returns how many names are known to be claimed, of all kinds.
func (r *Router) TypeCount() (count int) {
	for _, claims := range r.table.Load().claims {
		count += len(claims)
	}
	return count
}

// Served returns the names of a kind that have an owner. Those that their owners
// list in the replies keep that order. The rest are sorted.
func (t *Table) Served(kind mux.Kind, replies []Reply) []string {
	served := make([]string, 0, t.Count(kind))
	for i, d := range replies {
		for _, name := range d.Names[kind] {
			if t.Owner(Key{Kind: kind, Name: name}) == t.router.Members[i] {
				served = append(served, name)
			}
		}
	}
	if len(served) == t.Count(kind) {
		return served
	}

	rest := maps.Clone(t.claims[kind])
	for _, name := range served {
		delete(rest, name)
	}
	for _, name := range slices.Sorted(maps.Keys(rest)) {
		if t.Owner(Key{Kind: kind, Name: name}) != nil {
			served = append(served, name)
		}
	}
	return served
}

// Capabilities returns what m announced.
func (t *Table) Capabilities(m *Member) Capabilities {
	return t.members[m.Index].capabilities
}

// FirstClaim returns the first name of a kind that a member claims, or "".
func (t *Table) FirstClaim(m *Member, kind mux.Kind) (first string) {
	for name, claimants := range t.claims[kind] {
		earlier := first == "" || name < first
		if earlier && slices.Contains(claimants, m) {
			first = name
		}
	}
	return first
}

// Routes returns every type that has an owner, by kind and then by name.
func (t *Table) Routes() []mux.Route {
	var routes []mux.Route
	for kind := mux.Resource; kind < kindCount; kind++ {
		for _, name := range t.Served(kind, nil) {
			owner := t.Owner(Key{Kind: kind, Name: name})
			routes = append(routes, mux.Route{Kind: kind, Name: name, Member: owner.Name})
		}
	}
	return routes
}

// Conflicts returns an error for the names that several members claim and the
// migrations that lack a side: of the given kinds, or of all if none is given.
func (t *Table) Conflicts(kinds ...mux.Kind) error {
	wanted := func(kind mux.Kind) bool { return len(kinds) == 0 || slices.Contains(kinds, kind) }

	var twice duplicates
	for _, key := range slices.SortedFunc(slices.Values(t.shared), compareKeys) {
		if wanted(key.Kind) {
			twice.addType(key, t.claims[key.Kind][key.Name])
		}
	}
	errs := []error{twice.err()}
	if !t.ready {
		// A member that has not answered may yet have a migration's type.
		return errors.Join(errs...)
	}
	for _, m := range t.router.Options.Migrations {
		if wanted(m.Kind) {
			migration := t.router.Migration(Key{Kind: m.Kind, Name: m.Name})
			errs = append(errs, migration.checkBothSides(t.claims[m.Kind][m.Name]))
		}
	}
	return errors.Join(errs...)
}

func compareKeys(a, b Key) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
}
