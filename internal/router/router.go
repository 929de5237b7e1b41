// Package router is the core of a mux: it learns which member serves which
// type, and carries calls to members through interceptors and panic recovery.
//
// Routes are an immutable [Table] behind an atomic pointer, so a call to a known
// type takes no lock. Whatever changes the table passes through one gate, one
// caller at a time, and replaces it whole.
package router

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/providermux/providermux/internal/process/logging"
	"github.com/providermux/providermux/internal/process/typelist"
	"github.com/providermux/providermux/mux"
)

// A Key identifies a type. The zero Key stands for the whole provider.
type Key struct {
	Kind mux.Kind
	Name string
}

// The two schemas that belong to no type have a Name and no Kind.
var (
	ProviderBlock = Key{Name: "provider"}
	MetaBlock     = Key{Name: "provider_meta"}
)

// ResourceKey returns the key of a managed resource.
func ResourceKey(name string) Key { return Key{mux.Resource, name} }

func (k Key) String() string {
	if k.Kind == 0 {
		return "the " + k.Name + " block"
	}
	return fmt.Sprintf("%s %q", k.Kind, k.Name)
}

// A Router routes calls among members.
type Router struct {
	// Members are in the order in which they were listed.
	Members []*Member
	// Options are the author's, checked and copied.
	Options mux.Options
	// AllowReplace lists the types whose replacements the user does not want checked.
	AllowReplace typelist.List
	// Logging may be changed before the first call.
	Logging logging.Mode

	rollback, types typelist.List
	ignoreTypes     atomic.Bool
	noticed         atomic.Bool
	describe        Describer
	migrations      map[Key]*Migration
	table           atomic.Pointer[Table]
	intercepting    atomic.Int32          // the calls that are inside the interceptors
	asideTable      atomic.Pointer[Table] // what stepping aside has learnt
	gate            chan struct{}
	listing         sync.Mutex // held while a member lists its types
}

// A Describer asks a member which types it has, by the RPC that source names.
type Describer func(ctx context.Context, m *Member, source Source) (Description, error)

// New checks the options and the members, and calls no factory. The endpoints are
// in the order of the members.
func New[S any](opts mux.Options, specs []Spec[S], describe Describer) (*Router, []Endpoint[S], error) {
	opts = normalised(opts)
	if err := errors.Join(checkMembers(specs), checkOptions(opts, specs)); err != nil {
		return nil, nil, err
	}

	r := &Router{Options: opts, Logging: logging.FromEnv(), describe: describe, gate: make(chan struct{}, 1)}
	r.rollback, r.AllowReplace = typelist.Read(typelist.Rollback), typelist.Read(typelist.AllowReplace)
	r.types = typelist.Read(typelist.Types)
	endpoints := make([]Endpoint[S], len(specs))
	for i, spec := range specs {
		endpoints[i] = add(r, spec)
	}
	r.resolveMigrations()
	r.table.Store(&Table{router: r, members: make([]knowledge, len(specs))})
	return r, endpoints, nil
}

// ConfigureOrder returns the members that declare the provider block, and then those
// that borrow from them.
func (r *Router) ConfigureOrder() []*Member {
	var declarers, borrowers []*Member
	for _, m := range r.Members {
		if m.WithoutConfig {
			borrowers = append(borrowers, m)
		} else {
			declarers = append(declarers, m)
		}
	}
	return append(declarers, borrowers...)
}
