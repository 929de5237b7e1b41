package muxtest

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/protocol/convert"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
)

// A Fake is a member for unit tests, such as those of an interceptor. It lists
// the given types, reads, plans and applies exactly what it is sent, and gives
// every other call an empty success. Set its fields before its first use.
type Fake struct {
	// Types lists its types by kind. Their schemas are empty.
	Types map[mux.Kind][]string
	// Provider is its provider schema. If nil, the Fake goes with any other.
	Provider *tfprotov6.Schema
	// Before, if set, runs at the start of each call. It may block, panic, or
	// fail the call by returning an error.
	Before func(ctx context.Context, call FakeCall) error

	once   sync.Once
	server *fake6.Server
}

// A FakeCall is a call that a [Fake] received.
type FakeCall struct {
	RPC  string // the protocol 6 name, under either protocol
	Name string // the type, if the call is about one
}

// V5 is the Fake's factory for protocol 5.
func (f *Fake) V5() tfprotov5.ProviderServer { return convert.ToV5("muxtest.Fake", f.V6()) }

// V6 is the Fake's factory for protocol 6.
func (f *Fake) V6() tfprotov6.ProviderServer { return f.built() }

// Calls returns the calls so far, in order, those that the mux makes for itself
// included.
func (f *Fake) Calls() []FakeCall {
	var calls []FakeCall
	for _, call := range f.built().Calls() {
		calls = append(calls, FakeCall(call))
	}
	return calls
}

func (f *Fake) built() *fake6.Server {
	f.once.Do(func() {
		f.server = fake6.New(f.Types)
		f.server.Provider = f.Provider
		if f.Before != nil {
			f.server.Before = f.before
		}
	})
	return f.server
}

func (f *Fake) before(ctx context.Context, call fake6.Call) error {
	return f.Before(ctx, FakeCall(call))
}
