package router

// Most members' schemas can only be had all at once, and in a large provider they are
// most of its memory. So the table keeps just those that the mux has a use for.

import (
	"context"
	"maps"

	"github.com/providermux/providermux/internal/schema/tree"
)

// Schema returns one of a member's schemas, or nil if it has none for the key. It
// asks the member if this process has not seen that schema yet.
func (r *Router) Schema(ctx context.Context, m *Member, key Key) (*tree.Node, error) {
	if schema, known := r.table.Load().Schema(m, key); known {
		return schema, nil
	}
	t, err := r.updateTable(ctx, func(ctx context.Context, t *Table) error {
		if _, known := t.Schema(m, key); known {
			return nil // another caller fetched it while this one waited
		}
		_, err := list(ctx, t, m, Schema, r.describe, onlyType(key), key)
		return err
	})
	if err != nil {
		return nil, err
	}
	schema, _ := t.Schema(m, key)
	return schema, nil
}

// Schema returns one of a member's schemas, and whether the table knows it.
func (t *Table) Schema(m *Member, key Key) (schema *tree.Node, known bool) {
	schema, known = t.members[m.Index].schemas[key]
	return schema, known
}

// keepSchemas stores those of a member's schemas that the mux uses, and those of alsoKeep.
func (t *Table) keepSchemas(m *Member, d *Description, filter typeFilter, alsoKeep []Key) error {
	// The published table shares the old map.
	schemas := map[Key]*tree.Node{}
	maps.Copy(schemas, t.members[m.Index].schemas)
	for _, key := range append(t.router.schemasInUse(), alsoKeep...) {
		root, err := d.Tree(key)
		if err != nil {
			return err
		}
		// A nil entry says that the member has no such schema, which is known only if it was asked for.
		askedFor := key.Kind == 0 || filter(key.Kind.String(), key.Name)
		if root != nil || askedFor {
			schemas[key] = root
		}
	}
	t.members[m.Index].schemas = schemas
	return nil
}

// schemasInUse lists the provider's blocks, and the types that migrate or are renamed.
func (r *Router) schemasInUse() []Key {
	keys := []Key{ProviderBlock, MetaBlock}
	for key := range r.migrations {
		keys = append(keys, key)
	}
	for from, to := range r.Options.Renames {
		keys = append(keys, ResourceKey(from), ResourceKey(to))
	}
	return keys
}

// Identity asks a member for the schema of a resource's identity, which may be nil.
func (r *Router) Identity(ctx context.Context, m *Member, name string) (*Identity, error) {
	ctx = forListing(ctx, onlyType(ResourceKey(name)))
	d, err := r.describe(ctx, m, Identities)
	return d.Identities[name], err
}
