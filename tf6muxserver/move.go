package tf6muxserver

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// MoveResourceState goes to the member that serves the target resource. If the
// target cannot move state and the pair is in mux.Options.Renames, the mux does
// it through the target's state upgrade.
func (s *Server) MoveResourceState(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	rpc := proto6.MoveResourceState
	to, req, err := prepare(ctx, s, rpc, mux.Resource, proto6.OrEmpty(req).TargetTypeName, req)
	if err != nil {
		return rpc.Fail(err), nil
	}
	move := migrate.Move{SourceProvider: req.SourceProviderAddress, Source: req.SourceTypeName, Target: req.TargetTypeName, Member: to.member.Name}
	refusal := move.Refusal(s.router.Options.Renames, s.address)

	if to.capabilities.MoveResourceState {
		resp, err := router.Send(ctx, to.member, rpc, to.key, req)
		if err != nil || refusal != nil || !slices.ContainsFunc(resp.Diagnostics, declinesMove) {
			return respond(rpc, resp, err)
		}
	}
	if refusal == nil {
		refusal = s.checkRenamedState(ctx, to, move, req)
	}
	if refusal != nil {
		return rpc.Fail(refusal), nil
	}
	resp, err := rename(ctx, to, req)
	return respond(rpc, resp, err)
}

// declinesMove recognises the framework's answer for a resource that has no state
// mover for the source. It announces the capability for all its resources.
func declinesMove(d *tfprotov6.Diagnostic) bool {
	return d.Summary == "Unable to Move Resource State" &&
		strings.HasPrefix(d.Detail, "The target resource implementation does not include")
}

func (s *Server) checkRenamedState(ctx context.Context, to target, move migrate.Move, req *tfprotov6.MoveResourceStateRequest) error {
	if req.SourceState == nil {
		return fault.BadRequest(proto6.MoveResourceState.Name(), "has no source state")
	}
	schema, err := s.router.Schema(ctx, to.member.Member, to.key)
	if err != nil {
		return err
	}
	return move.Loss(schema, req.SourceSchemaVersion, req.SourceState.JSON)
}

// rename moves all of state, private data and identity, or none of them.
func rename(ctx context.Context, to target, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	state, err := router.Send(ctx, to.member, proto6.UpgradeResourceState, to.key, &tfprotov6.UpgradeResourceStateRequest{
		TypeName: req.TargetTypeName, Version: req.SourceSchemaVersion, RawState: req.SourceState,
	})
	switch {
	case err != nil:
		return nil, err
	case proto6.HasError(state.Diagnostics):
		return &tfprotov6.MoveResourceStateResponse{Diagnostics: slices.Clone(state.Diagnostics)}, nil
	case state.UpgradedState == nil || isNull(state.UpgradedState):
		return nil, fault.Unanswered(to.member.Call(proto6.UpgradeResourceState.Name(), to.key), fault.ErrNoResponse)
	}

	moved := &tfprotov6.MoveResourceStateResponse{
		TargetState: state.UpgradedState, TargetPrivate: req.SourcePrivate, Diagnostics: slices.Clone(state.Diagnostics),
	}
	if req.SourceIdentity == nil || len(req.SourceIdentity.JSON) == 0 {
		return moved, nil
	}
	identity, err := upgradeIdentity(ctx, to, req)
	switch {
	case err != nil:
		return nil, err
	case proto6.HasError(identity.Diagnostics):
		return &tfprotov6.MoveResourceStateResponse{Diagnostics: append(moved.Diagnostics, identity.Diagnostics...)}, nil
	case identity.UpgradedIdentity == nil:
		return nil, fault.Unanswered(to.member.Call(proto6.UpgradeResourceIdentity.Name(), to.key), fault.ErrNoResponse)
	}
	moved.TargetIdentity = identity.UpgradedIdentity
	moved.Diagnostics = append(moved.Diagnostics, identity.Diagnostics...)
	return moved, nil
}

func upgradeIdentity(ctx context.Context, to target, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	// A member that got here by declining the move is the framework, which also
	// refuses to upgrade an identity that has its current version.
	if to.capabilities.MoveResourceState {
		schemas, err := ask(ctx, new(report), to.member, proto6.GetResourceIdentitySchemas, &tfprotov6.GetResourceIdentitySchemasRequest{})
		if err != nil {
			return nil, err
		}
		if schema := schemas.IdentitySchemas[req.TargetTypeName]; schema != nil && schema.Version == req.SourceIdentitySchemaVersion {
			unchanged := &tfprotov6.ResourceIdentityData{IdentityData: &tfprotov6.DynamicValue{JSON: req.SourceIdentity.JSON}}
			return &tfprotov6.UpgradeResourceIdentityResponse{UpgradedIdentity: unchanged}, nil
		}
	}
	return router.Send(ctx, to.member, proto6.UpgradeResourceIdentity, to.key, &tfprotov6.UpgradeResourceIdentityRequest{
		TypeName: req.TargetTypeName, Version: req.SourceIdentitySchemaVersion, RawIdentity: req.SourceIdentity,
	})
}
