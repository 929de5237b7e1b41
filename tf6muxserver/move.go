package tf6muxserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/migrate/rename"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// MoveResourceState goes to the member that serves the target resource. If that
// cannot move the state, and mux.Options.Renames leads from the source to the target,
// the mux does it through the target's state upgrade.
func (s *Server) MoveResourceState(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	rpc := proto6.MoveResourceState
	to, err := s.find(ctx, rpc.Name(), router.ResourceKey(proto6.OrEmpty(req).TargetTypeName), req != nil)
	if err != nil {
		return rpc.Fail(req, err), nil
	}
	move := rename.Move{
		Members:    s.members,
		Target:     s.members.Of(to.Member, to.key),
		Request:    rpc.Request(req),
		Address:    s.address,
		Configured: s.configured.Load(),
	}
	refusal := move.Refusal()
	if refusal == nil {
		return proto6.Moved(move.Do(ctx)), nil
	}
	// This is no rename, so the move is the member's to make, if it can make any.
	if !s.router.Capabilities(to.Member).MoveResourceState {
		return rpc.Fail(req, refusal), nil
	}
	return route(ctx, s, rpc, mux.Resource, to.key.Name, req)
}
