package tf6muxserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/mux"
)

// ValidateStateStoreConfig goes to the member that serves the state store.
func (s *Server) ValidateStateStoreConfig(ctx context.Context, req *tfprotov6.ValidateStateStoreConfigRequest) (*tfprotov6.ValidateStateStoreConfigResponse, error) {
	return route(ctx, s, proto6.ValidateStateStoreConfig, mux.StateStore, proto6.OrEmpty(req).TypeName, req)
}

// ConfigureStateStore goes to the member that serves the state store.
func (s *Server) ConfigureStateStore(ctx context.Context, req *tfprotov6.ConfigureStateStoreRequest) (*tfprotov6.ConfigureStateStoreResponse, error) {
	rpc := proto6.ConfigureStateStore
	resp, err := route(ctx, s, rpc, mux.StateStore, proto6.OrEmpty(req).TypeName, req)
	if err != nil {
		return resp, err
	}
	// Terraform reads the capabilities first, and would crash before it showed the member's error.
	if resp.Capabilities == nil && proto6.HasError(resp.Diagnostics) {
		fixed := *resp
		fixed.Capabilities = rpc.Fail(req, nil).Capabilities
		return &fixed, nil
	}
	return resp, nil
}

// ReadStateBytes streams from the member that serves the state store.
func (s *Server) ReadStateBytes(ctx context.Context, req *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
	return routeStream(ctx, s, proto6.ReadStateBytes, mux.StateStore, proto6.OrEmpty(req).TypeName, req)
}

// GetStates goes to the member that serves the state store.
func (s *Server) GetStates(ctx context.Context, req *tfprotov6.GetStatesRequest) (*tfprotov6.GetStatesResponse, error) {
	return route(ctx, s, proto6.GetStates, mux.StateStore, proto6.OrEmpty(req).TypeName, req)
}

// DeleteState goes to the member that serves the state store.
func (s *Server) DeleteState(ctx context.Context, req *tfprotov6.DeleteStateRequest) (*tfprotov6.DeleteStateResponse, error) {
	return route(ctx, s, proto6.DeleteState, mux.StateStore, proto6.OrEmpty(req).TypeName, req)
}

// LockState goes to the member that serves the state store.
func (s *Server) LockState(ctx context.Context, req *tfprotov6.LockStateRequest) (*tfprotov6.LockStateResponse, error) {
	return route(ctx, s, proto6.LockState, mux.StateStore, proto6.OrEmpty(req).TypeName, req)
}

// UnlockState goes to the member that serves the state store.
func (s *Server) UnlockState(ctx context.Context, req *tfprotov6.UnlockStateRequest) (*tfprotov6.UnlockStateResponse, error) {
	return route(ctx, s, proto6.UnlockState, mux.StateStore, proto6.OrEmpty(req).TypeName, req)
}

// WriteStateBytes streams to the member that serves the state store named in the
// first chunk. It holds one chunk at a time.
func (s *Server) WriteStateBytes(ctx context.Context, req *tfprotov6.WriteStateBytesStream) (*tfprotov6.WriteStateBytesResponse, error) {
	rpc := proto6.WriteStateBytes
	if req == nil || req.Chunks == nil {
		return rpc.Fail(req, fault.BadRequest(rpc.Name(), "is nil")), nil
	}
	chunks := proto6.Peek(req.Chunks)
	defer chunks.Close()

	switch {
	case chunks.First == nil && proto6.HasError(chunks.Diagnostics):
		return rpc.With(&tfprotov6.WriteStateBytesResponse{Diagnostics: chunks.Diagnostics}, nil), nil
	case chunks.First == nil || chunks.First.Meta == nil:
		return rpc.Fail(req, fault.BadRequest(rpc.Name(), "does not start with a chunk that names a state store")), nil
	}
	replayed := *req
	replayed.Chunks = chunks.All
	return route(ctx, s, rpc, mux.StateStore, chunks.First.Meta.TypeName, &replayed)
}
