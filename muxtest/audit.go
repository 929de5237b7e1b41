package muxtest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// A provider is what all the members say, for the checks that span them.
type provider struct {
	mux.Options
	members []*member
}

// audit makes the checks that Validate does not, since a provider can load and
// run without passing them.
func audit(ctx context.Context, view inspect.View) error {
	p := provider{Options: view.Options}
	var errs []error
	for _, inspected := range view.Members {
		m, err := interview(ctx, inspected)
		if errs = append(errs, err); m != nil {
			p.members = append(p.members, m)
		}
	}
	errs = append(errs, p.checkIdentities(), p.checkMigrations(), p.checkRenames())
	if len(p.members) == len(view.Members) { // else the resource may be the silent member's
		errs = append(errs, p.checkListResources())
	}
	return errors.Join(errs...)
}

func (p provider) checkIdentities() error {
	var lines []string
	for _, m := range p.members {
		for _, name := range missing(slices.Collect(maps.Keys(m.identities)), m.types.Names[mux.Resource]) {
			line := fmt.Sprintf("%s: the identity is in %q", name, m.name)
			if owner := p.owner(name); owner != nil {
				line += fmt.Sprintf(", the resource in %q", owner.name)
			}
			lines = append(lines, line)
		}
	}
	return listing("An identity is declared by a member that lacks its resource. Keep the two together.", lines)
}

func (p provider) checkListResources() error {
	var names, lines []string
	for _, m := range p.members {
		names = append(names, m.types.Names[mux.ListResource]...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if owner := p.owner(name); owner == nil {
			lines = append(lines, name+": no member has a resource of that name")
		} else if owner.identities[name] == nil {
			lines = append(lines, fmt.Sprintf("%s: the resource in %q has no identity", name, owner.name))
		}
	}
	return listing("A list resource needs a managed resource of the same name that has an identity.", lines)
}

func (p provider) checkMigrations() error {
	var errs []error
	for _, m := range p.Migrations {
		errs = append(errs, breaking(m, p.named(m.From), p.named(m.To), m.Name))
	}
	return errors.Join(errs...)
}

// checkRenames treats a rename as a migration, for as long as both types exist.
func (p provider) checkRenames() error {
	var errs []error
	for _, from := range slices.Sorted(maps.Keys(p.Renames)) {
		to := p.Renames[from]
		if source, target := p.owner(from), p.owner(to); source != nil && target != nil {
			upgraded := target.version(to) > source.version(from)
			errs = append(errs, stateOnly(breaking(mux.Migration{Kind: mux.Resource, Name: from, From: from, To: to}, source, target, to), upgraded))
		}
	}
	return errors.Join(errs...)
}

// stateOnly narrows a conflict for a rename. Users rewrite their configuration for
// it, and if the state is upgraded, that may reshape it at will.
func stateOnly(err error, upgraded bool) error {
	var conflict *mux.Conflict
	if !errors.As(err, &conflict) {
		return err
	}
	conflict.Differences = slices.DeleteFunc(conflict.Differences, func(d mux.Difference) bool {
		return d.Values[1] == "required" || upgraded && d.Field != "identity_version"
	})
	if len(conflict.Differences) == 0 {
		return nil
	}
	return conflict
}

// breaking compares the migration's type in from with the type newName in to.
func breaking(m mux.Migration, from, to *member, newName string) error {
	pair := migrate.Pair{Migration: m, Old: from.tree(m.Kind, m.Name), New: to.tree(m.Kind, newName)}
	if pair.Old == nil || pair.New == nil {
		return nil // a function has no schema, and Validate reports a missing type
	}
	return pair.Breaking(from.identityVersion(m.Kind, m.Name), to.identityVersion(m.Kind, newName))
}

func (m *member) tree(kind mux.Kind, name string) *block.Node {
	if m == nil {
		return nil
	}
	if root, ok := block.FromSchema(m.schemas[router.Key{Kind: kind, Name: name}]); ok {
		return root
	}
	return nil
}

func (m *member) version(resource string) int64 {
	return proto6.OrEmpty(m.schemas[router.Key{Kind: mux.Resource, Name: resource}]).Version
}

func (m *member) identityVersion(kind mux.Kind, name string) int64 {
	if kind != mux.Resource || m.identities[name] == nil {
		return migrate.NoIdentity
	}
	return m.identities[name].Version
}

func (p provider) named(name string) *member {
	return p.first(func(m *member) bool { return m.name == name })
}

// owner returns the member that serves a resource unless it is rolled back.
func (p provider) owner(name string) *member {
	for _, m := range p.Migrations {
		if m.Kind == mux.Resource && m.Name == name {
			return p.named(m.To)
		}
	}
	return p.first(func(m *member) bool {
		_, has := m.schemas[router.Key{Kind: mux.Resource, Name: name}]
		return has
	})
}

func (p provider) first(test func(*member) bool) *member {
	if i := slices.IndexFunc(p.members, test); i >= 0 {
		return p.members[i]
	}
	return nil
}
