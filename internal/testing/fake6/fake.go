// Package fake6 is a scriptable provider server, for tests.
package fake6

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/mux"
)

// Types lists type names by kind.
type Types = map[mux.Kind][]string

// A Server has every RPC. Set its fields before its first call.
type Server struct {
	Types                  Types
	Schemas                map[string]*tfprotov6.Schema // by type name; empty for the others
	Identities             map[string]*tfprotov6.ResourceIdentitySchema
	Provider, ProviderMeta *tfprotov6.Schema
	Capabilities           *tfprotov6.ServerCapabilities

	// Before runs ahead of each handler, and may fail the call or panic.
	Before func(ctx context.Context, call Call) error
	// Silent lists the RPCs that return neither a response nor an error.
	Silent []string
	On     Handlers

	mu    sync.Mutex
	calls []Call
}

// A Call is an RPC that a Server received, and the type that it was about.
type Call struct {
	RPC, Name string
}

// New returns a server with every capability, which lists the given types, plans
// and applies what it is asked to, and answers each stream with one item.
func New(types Types) *Server {
	s := &Server{
		Types:    types,
		Provider: &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}},
		Capabilities: &tfprotov6.ServerCapabilities{
			GetProviderSchemaOptional: true, MoveResourceState: true, PlanDestroy: true, GenerateResourceConfig: true,
		},
	}
	s.listTypes()
	s.echoResources()
	s.answerStreams()
	s.answerStateStores() // protocol 6 only
	return s
}

// Factory returns s.
func (s *Server) Factory() tfprotov6.ProviderServer { return s }

// Calls returns the calls so far, in order.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// Count returns how often an RPC has been called.
func (s *Server) Count(rpc string) int {
	return len(slices.DeleteFunc(s.Calls(), func(c Call) bool { return c.RPC != rpc }))
}

// KeyField returns the field by which a request is routed, if it has one.
func KeyField(req reflect.Value) (reflect.Value, bool) {
	for _, name := range []string{"TypeName", "TargetTypeName", "ActionType", "Name"} {
		if field := req.Elem().FieldByName(name); field.IsValid() {
			return field, true
		}
	}
	return reflect.Value{}, false
}

func answer[Req, Resp any](ctx context.Context, s *Server, rpc string, req *Req, handler func(context.Context, *Req) (*Resp, error)) (*Resp, error) {
	call := Call{RPC: rpc}
	if field, ok := KeyField(reflect.ValueOf(req)); ok {
		call.Name = field.String()
	}
	s.mu.Lock()
	s.calls = append(s.calls, call)
	s.mu.Unlock()

	if s.Before != nil {
		if err := s.Before(ctx, call); err != nil {
			return nil, err
		}
	}
	switch {
	case slices.Contains(s.Silent, rpc):
		return nil, nil
	case handler == nil:
		return new(Resp), nil
	}
	return handler(ctx, req)
}
