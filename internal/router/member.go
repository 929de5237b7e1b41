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

// A Member is one of the servers behind a mux.
type Member struct {
	Name          string
	Index         int // position in Router.Members
	WithoutConfig bool

	router *Router
	build  func() error // calls the factory once, after those listed before it
	built  atomic.Bool
	alone  []*Member             // just this member: the claimants of nearly every name
	broken atomic.Pointer[error] // a panic during discovery
}

// An Endpoint is a member with the server that its calls go to.
type Endpoint[S any] struct {
	*Member
	// Server builds the server on first use.
	Server func() (S, error)
}

func add[S any](r *Router, spec Spec[S]) Endpoint[S] {
	m := &Member{Name: spec.Name, Index: len(r.Members), WithoutConfig: spec.WithoutConfig, router: r}
	m.alone, r.Members = []*Member{m}, append(r.Members, m)

	var server S
	m.build = sync.OnceValue(func() (err error) {
		if m.Index > 0 {
			_ = r.Members[m.Index-1].build() // its failure is reported when it is called
		}
		server, err = contain.Build(fmt.Sprintf("%q", m.Name), spec.Factory)
		m.built.Store(err == nil)
		return err
	})
	return Endpoint[S]{m, func() (S, error) {
		err := m.build()
		return server, err
	}}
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
