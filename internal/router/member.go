package router

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/mux"
)

// A Spec is a member as its author listed it. S is a protocol's server type.
type Spec[S any] struct {
	Name          string
	WithoutConfig bool
	Factory       func() S
}

// A Member is one of the servers behind a mux. Its exported fields never change, and its
// factory is called at most once.
type Member struct {
	Name          string
	Index         int // position in Router.Members
	WithoutConfig bool

	router *Router
	// build calls the factory once, after those of the members listed before it.
	build func() error
	built atomic.Bool
	// soleClaimant holds just this member. Nearly every name has one claimant, and they share this slice.
	soleClaimant []*Member
	// listingPanic is set for good once the member has panicked while listing its types.
	listingPanic atomic.Pointer[error]
}

// An Endpoint is a member with the server that its calls go to.
type Endpoint[S any] struct {
	*Member
	// Server builds the server on first use.
	Server func() (S, error)
}

// addMember appends a member to r, and does not call its factory.
func addMember[S any](r *Router, spec Spec[S]) Endpoint[S] {
	m := &Member{
		Name:          spec.Name,
		Index:         len(r.Members),
		WithoutConfig: spec.WithoutConfig,
		router:        r,
	}
	m.soleClaimant = []*Member{m}
	r.Members = append(r.Members, m)

	var server S
	m.build = sync.OnceValue(func() (err error) {
		if m.Index > 0 {
			_ = r.Members[m.Index-1].build() // its failure is reported when it is called
		}
		server, err = contain.Build(fmt.Sprintf("%q", m.Name), spec.Factory)
		m.built.Store(err == nil)
		return err
	})
	return Endpoint[S]{
		Member: m,
		Server: func() (S, error) {
			err := m.build()
			return server, err
		},
	}
}

// BuildAll calls the factories that have not been called yet. A failure is reported when
// its member is called.
func (r *Router) BuildAll() {
	for _, m := range r.Members {
		_ = m.build()
	}
}

// Call describes a call to m.
func (m *Member) Call(rpc string, key Key) mux.Call {
	return mux.Call{RPC: rpc, Kind: key.Kind, Name: key.Name, Member: m.Name}
}
