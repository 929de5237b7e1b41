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

// A Source is an RPC in which a member lists its types.
type Source uint8

// The sources.
const (
	Metadata Source = 1 << iota
	Schema
	Functions
	Identities
)

// Capabilities are what a member announces about itself.
type Capabilities struct {
	GetProviderSchemaOptional bool
	MoveResourceState         bool
	PlanDestroy               bool
	GenerateResourceConfig    bool
}

// A Description is what a member said in one Source.
type Description struct {
	Names        [kindCount][]string
	Capabilities Capabilities
	// Unimplemented says that the member lacks the RPC, as older servers do.
	Unimplemented bool
	// Tree returns one of the schemas, or nil. Only the Schema source has it.
	Tree func(Key) (*tree.Node, error)
	// CheckDepth goes through all the schemas. Only the Schema source has it.
	CheckDepth func() error
	// Identities, by resource, are all that the Identities source has.
	Identities map[string]*Identity
}

// An Identity is the schema of a resource's identity.
type Identity struct {
	Version    int64
	Attributes []string
}

// Empty reports whether d lists no type.
func (d *Description) Empty() bool {
	return !slices.ContainsFunc(d.Names[:], func(names []string) bool { return len(names) > 0 })
}

// A Table records who claims each name. Claims only ever grow, and the owner of
// a name follows from its claimants alone, so the order in which they were
// learnt cannot matter. A published Table never changes.
type Table struct {
	router    *Router
	claims    [kindCount]map[string][]*Member // claimants, in member order
	shared    []Key                           // names with several claimants
	members   []knowledge
	ready     bool // every member is described
	concerned bool // TF_MUX_TYPES matches one of the claims

	pending []listing // while drafting: what is not yet in claims
}

// A listing is the names that a member gave in one answer.
type listing struct {
	member *Member
	names  [kindCount][]string
}

// knowledge is what is known of one member.
type knowledge struct {
	capabilities Capabilities
	heard        Source
	described    bool               // its types are known, and it may be called
	schemas      map[Key]*tree.Node // the few that the mux has a use for
}

// draft returns a copy of t that may be changed until it is published.
func (t *Table) draft() *Table {
	return &Table{router: t.router, claims: t.claims, shared: slices.Clip(t.shared), members: slices.Clone(t.members), ready: t.ready, concerned: t.concerned}
}

func (t *Table) learn(m *Member, source Source, d *Description) {
	t.pending = append(t.pending, listing{m, d.Names})
	t.noteConcern(&d.Names)

	known := &t.members[m.Index]
	known.heard |= source
	switch {
	case source == Schema:
		known.capabilities, known.described = d.Capabilities, true
	case source == Metadata && !known.described:
		// Some servers list nothing here although their schema has types.
		known.capabilities, known.described = d.Capabilities, d.Capabilities.GetProviderSchemaOptional && !d.Empty()
	}
	t.ready = !slices.ContainsFunc(t.members, func(k knowledge) bool { return !k.described })
}

// finish enters what was learnt into claims, all at once so that each map is made
// at its full size, and only if there is something new for it.
func (t *Table) finish() {
	for kind := mux.Resource; kind < kindCount; kind++ {
		size, copied := t.Count(kind), false
		for _, l := range t.pending {
			size += len(l.names[kind])
		}
		for _, l := range t.pending {
			for _, name := range l.names[kind] {
				claimants := t.claims[kind][name]
				if slices.Contains(claimants, l.member) {
					continue
				}
				if !copied {
					own := make(map[string][]*Member, size)
					maps.Copy(own, t.claims[kind])
					t.claims[kind], copied = own, true
				}
				t.claims[kind][name] = t.join(Key{kind, name}, claimants, l.member)
			}
		}
	}
	t.pending = nil
}

// join returns a name's claimants with m among them.
func (t *Table) join(key Key, claimants []*Member, m *Member) []*Member {
	switch len(claimants) {
	case 0:
		return m.alone
	case 1:
		t.shared = append(t.shared, key)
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
			if t.Owner(Key{kind, name}) == t.router.Members[i] {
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
		if t.Owner(Key{kind, name}) != nil {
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
		if (first == "" || name < first) && slices.Contains(claimants, m) {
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
			routes = append(routes, mux.Route{Kind: kind, Name: name, Member: t.Owner(Key{kind, name}).Name})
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
	// A member that has not answered may yet have the type.
	for _, m := range t.router.Options.Migrations {
		if t.ready && wanted(m.Kind) {
			errs = append(errs, t.router.migrations[Key{m.Kind, m.Name}].missing(t.claims[m.Kind][m.Name]))
		}
	}
	return errors.Join(errs...)
}

func compareKeys(a, b Key) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
}
