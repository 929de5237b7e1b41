package tf6muxserver

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

type migration = router.Migration

// PlanResourceChange goes to the member that serves the resource. The mux plans
// a destroy itself for a member that cannot. For a migrating type, it refuses a
// replacement that the old implementation would not make.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	rpc := proto6.PlanResourceChange
	to, own, err := prepare(ctx, s, rpc, mux.Resource, proto6.OrEmpty(req).TypeName, req)
	if err != nil {
		return rpc.Fail(err), nil
	}
	if !to.capabilities.PlanDestroy && isNull(req.ProposedNewState) {
		return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: req.PriorPrivate}, nil
	}
	resp, err := router.Send(ctx, to.member, rpc, to.key, own)
	if err != nil || !mayReplace(req, resp) {
		return respond(rpc, resp, err)
	}

	switch objection := s.guard(ctx, s.router.Migration(to.key), req, resp); {
	case objection == nil:
		return resp, nil
	case objection.Warning:
		return rpc.With(resp, objection), nil
	default:
		return rpc.With(&tfprotov6.PlanResourceChangeResponse{Diagnostics: resp.Diagnostics}, objection), nil
	}
}

func mayReplace(req *tfprotov6.PlanResourceChangeRequest, resp *tfprotov6.PlanResourceChangeResponse) bool {
	return len(resp.RequiresReplace) > 0 && resp.Deferred == nil && !proto6.HasError(resp.Diagnostics) &&
		req.PriorState != nil && !isNull(req.PriorState) && !isNull(req.ProposedNewState)
}

// guard returns what speaks against a planned replacement, or nil.
func (s *Server) guard(ctx context.Context, m *migration, req *tfprotov6.PlanResourceChangeRequest, resp *tfprotov6.PlanResourceChangeResponse) *fault.Problem {
	if m == nil || m.RolledBack {
		return nil
	}
	pair := migrate.Pair{Migration: m.Migration}
	var triggers []migrate.Trigger
	var err error
	if pair.New, err = s.migratingSchema(ctx, m.New, m.Name); err == nil {
		triggers, err = planOf(req, resp).Triggers(pair.New)
	}
	if err == nil && len(triggers) == 0 {
		return nil
	}
	if err == nil {
		pair.Old, err = s.migratingSchema(ctx, m.Old, m.Name)
	}
	if err != nil {
		return migrate.Unchecked(m.Migration, triggers, err)
	}

	change := migrate.Change{Prior: toValue(req.PriorState), Config: toValue(req.Config)}
	return pair.Review(change, triggers, func(change migrate.Change) (migrate.Plan, error) {
		return s.planOld(ctx, m.Old, *req, change)
	})
}

// planOld puts a change to the old implementation of a type.
func (s *Server) planOld(ctx context.Context, old *router.Member, req tfprotov6.PlanResourceChangeRequest, change migrate.Change) (migrate.Plan, error) {
	rpc := proto6.PlanResourceChange
	req.PriorState = fromValue(change.Prior)
	req.Config = fromValue(change.Config)
	req.ProposedNewState = fromValue(change.Proposed)
	req.PriorIdentity = nil // it follows the new schema, and decides no replacement

	own, err := withOwnMeta(ctx, s, old, rpc, &req)
	if err != nil {
		return migrate.Plan{}, err
	}
	resp, err := router.Send(ctx, s.endpoints[old.Index], rpc, router.Key{Kind: mux.Resource, Name: req.TypeName}, own)
	switch {
	case fault.OriginOf(err) == fault.GoError || err == nil && rpc.Failed(resp):
		// Its own words may quote values, and are about a plan that is not the user's.
		return migrate.Plan{}, errors.New("the old implementation failed to plan this change")
	case err != nil:
		return migrate.Plan{}, err
	case resp.Deferred != nil:
		return migrate.Plan{}, errors.New("the old implementation deferred this change")
	}
	return planOf(own, resp), nil
}

func planOf(req *tfprotov6.PlanResourceChangeRequest, resp *tfprotov6.PlanResourceChangeResponse) migrate.Plan {
	return migrate.Plan{
		Prior:           toValue(req.PriorState),
		Planned:         toValue(resp.PlannedState),
		RequiresReplace: resp.RequiresReplace,
	}
}

// migratingSchema returns a member's schema for a resource that is migrating.
func (s *Server) migratingSchema(ctx context.Context, m *router.Member, name string) (*block.Node, error) {
	schema, err := s.router.Schema(ctx, m, router.ResourceKey(name))
	if err != nil {
		return nil, err
	}
	if schema == nil {
		return nil, fmt.Errorf("%q has no schema for the resource %q", m.Name, name)
	}
	return schema, nil
}
