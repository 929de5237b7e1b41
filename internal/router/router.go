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
func ResourceKey(name string) Key { return Key{Kind: mux.Resource, Name: name} }

func (k Key) String() string {
	if k.Kind == 0 {
		return "the " + k.Name + " block"
	}
	return fmt.Sprintf("%s %q", k.Kind, k.Name)
}

// A Router routes calls among members. It is safe for concurrent use: from the first call on,
// only its atomic fields change.
type Router struct {
	// Members are in the order in which they were listed.
	Members []*Member
	// Options are the author's, checked and copied.
	Options mux.Options
	// AllowReplace lists the types whose replacements the user does not want checked.
	AllowReplace typelist.List
	// Logging may be changed before the first call.
	Logging logging.Mode

	describe   Describer
	migrations map[Key]*Migration

	rollback    typelist.List // TF_MUX_ROLLBACK
	types       typelist.List // TF_MUX_TYPES
	ignoreTypes atomic.Bool   // set by ServeEveryType
	noticesSent atomic.Bool

	table   atomic.Pointer[Table]
	gate    chan struct{} // full while the table is updated; unlike a mutex, a caller can stop waiting
	listing sync.Mutex    // held while a member lists its types

	intercepting  atomic.Int32          // how many calls are inside the interceptors
	detachedTable atomic.Pointer[Table] // what detached copies of the router have learnt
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

	r := &Router{
		Options:      opts,
		AllowReplace: typelist.Read(typelist.AllowReplace),
		Logging:      logging.FromEnv(),
		describe:     describe,
		rollback:     typelist.Read(typelist.Rollback),
		types:        typelist.Read(typelist.Types),
		gate:         make(chan struct{}, 1),
	}
	endpoints := make([]Endpoint[S], len(specs))
	for i, spec := range specs {
		endpoints[i] = addMember(r, spec)
	}
	r.resolveMigrations()
	r.table.Store(&Table{router: r, members: make([]memberInfo, len(specs))})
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
