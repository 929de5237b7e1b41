// Package router is the core of a mux: it learns which member serves which
// type, and carries calls to members through interceptors and panic recovery.
//
// It is generic over the server type S and imports no protocol package. Routes
// are an immutable [Table] behind an atomic pointer, so a call to a known type
// takes no lock. Whatever changes the table passes through one gate, one caller
// at a time, and replaces it whole.
package router

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/logging"
	"github.com/providermux/providermux/mux"
)

// A Spec is a member as its author listed it.
type Spec[S any] struct {
	Name          string
	WithoutConfig bool
	Factory       func() S
}

// A Member is one of the servers behind a mux.
type Member[S any] struct {
	Name          string
	Index         int // position in Router.Members
	WithoutConfig bool

	// Server builds the server on first use, after those listed before it.
	Server func() (S, error)

	router *Router[S]
	alone  []*Member[S] // just this member: the claimants of nearly every name
	broken error        // a panic during discovery; guarded by the gate
}

// A Key identifies a type. The zero Key stands for the whole provider.
type Key struct {
	Kind mux.Kind
	Name string
}

// A Router routes calls among members.
type Router[S any] struct {
	// Members are in the order in which they were listed.
	Members []*Member[S]
	// Options are the author's, checked and copied.
	Options mux.Options

	logging    logging.Mode
	describe   Describer[S]
	migrations map[Key]*Migration[S]
	table      atomic.Pointer[Table[S]]
	gate       chan struct{}
}

// A Describer asks a member which types it has, by the RPC that source names.
type Describer[S any] func(ctx context.Context, m *Member[S], source Source) (Description, error)

// New checks the options and the members, and calls no factory.
func New[S any](opts mux.Options, specs []Spec[S], describe Describer[S]) (*Router[S], error) {
	opts.Interceptors = slices.Clone(opts.Interceptors)
	opts.Migrations = slices.Clone(opts.Migrations)
	opts.Renames = maps.Clone(opts.Renames)
	for i := range opts.Migrations {
		if opts.Migrations[i].Kind == 0 {
			opts.Migrations[i].Kind = mux.Resource
		}
	}
	if err := errors.Join(checkMembers(specs), checkOptions(opts, specs)); err != nil {
		return nil, err
	}

	r := &Router[S]{Options: opts, logging: logging.FromEnv(), describe: describe, gate: make(chan struct{}, 1)}
	for _, spec := range specs {
		r.add(spec)
	}
	r.resolveMigrations()
	r.table.Store(&Table[S]{router: r, members: make([]knowledge, len(specs))})
	return r, nil
}

func (r *Router[S]) add(spec Spec[S]) {
	m := &Member[S]{Name: spec.Name, Index: len(r.Members), WithoutConfig: spec.WithoutConfig, router: r}
	m.alone = []*Member[S]{m}
	m.Server = sync.OnceValues(func() (S, error) {
		if m.Index > 0 {
			_, _ = r.Members[m.Index-1].Server() // its failure is reported when it is called
		}
		return fault.Build(fmt.Sprintf("%q", m.Name), spec.Factory)
	})
	r.Members = append(r.Members, m)
}

// Call describes a call to m.
func (m *Member[S]) Call(rpc string, key Key) mux.Call {
	return mux.Call{RPC: rpc, Kind: key.Kind, Name: key.Name, Member: m.Name}
}

// ConfigureOrder returns the members that own the provider block, and then those
// that borrow from them.
func (r *Router[S]) ConfigureOrder() []*Member[S] {
	var owners, borrowers []*Member[S]
	for _, m := range r.Members {
		if m.WithoutConfig {
			borrowers = append(borrowers, m)
		} else {
			owners = append(owners, m)
		}
	}
	return append(owners, borrowers...)
}
