package tf6muxserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/mux"
)

// ValidateResourceConfig goes to the member that serves the resource.
func (s *Server) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return routeWithNotices(ctx, s, proto6.ValidateResourceConfig, mux.Resource, proto6.OrEmpty(req).TypeName, req)
}

// UpgradeResourceState goes to the member that serves the resource.
func (s *Server) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return route(ctx, s, proto6.UpgradeResourceState, mux.Resource, proto6.OrEmpty(req).TypeName, req)
}

// UpgradeResourceIdentity goes to the member that serves the resource.
func (s *Server) UpgradeResourceIdentity(ctx context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	return route(ctx, s, proto6.UpgradeResourceIdentity, mux.Resource, proto6.OrEmpty(req).TypeName, req)
}

// ReadResource goes to the member that serves the resource.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return route(ctx, s, proto6.ReadResource, mux.Resource, proto6.OrEmpty(req).TypeName, req)
}

// PlanResourceChange goes to the member that serves the resource. The mux plans a
// destroy itself for a member that cannot. For a type that migrates or was renamed, it
// refuses a replacement that the other implementation would not make.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return route(ctx, s, proto6.PlanResourceChange, mux.Resource, proto6.OrEmpty(req).TypeName, req)
}

// ApplyResourceChange goes to the member that serves the resource. It never returns a
// Go error, after which the CLI would erase private data and identity.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return route(ctx, s, proto6.ApplyResourceChange, mux.Resource, proto6.OrEmpty(req).TypeName, req)
}

// ImportResourceState goes to the member that serves the resource.
func (s *Server) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return route(ctx, s, proto6.ImportResourceState, mux.Resource, proto6.OrEmpty(req).TypeName, req)
}

// ValidateDataResourceConfig goes to the member that serves the data source.
func (s *Server) ValidateDataResourceConfig(ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return routeWithNotices(ctx, s, proto6.ValidateDataResourceConfig, mux.DataSource, proto6.OrEmpty(req).TypeName, req)
}

// ReadDataSource goes to the member that serves the data source.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	return route(ctx, s, proto6.ReadDataSource, mux.DataSource, proto6.OrEmpty(req).TypeName, req)
}

// ValidateEphemeralResourceConfig goes to the member that serves the ephemeral resource.
func (s *Server) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	return route(ctx, s, proto6.ValidateEphemeralResourceConfig, mux.EphemeralResource, proto6.OrEmpty(req).TypeName, req)
}

// OpenEphemeralResource goes to the member that serves the ephemeral resource.
func (s *Server) OpenEphemeralResource(ctx context.Context, req *tfprotov6.OpenEphemeralResourceRequest) (*tfprotov6.OpenEphemeralResourceResponse, error) {
	return route(ctx, s, proto6.OpenEphemeralResource, mux.EphemeralResource, proto6.OrEmpty(req).TypeName, req)
}

// RenewEphemeralResource goes to the member that serves the ephemeral resource.
func (s *Server) RenewEphemeralResource(ctx context.Context, req *tfprotov6.RenewEphemeralResourceRequest) (*tfprotov6.RenewEphemeralResourceResponse, error) {
	return route(ctx, s, proto6.RenewEphemeralResource, mux.EphemeralResource, proto6.OrEmpty(req).TypeName, req)
}

// CloseEphemeralResource goes to the member that serves the ephemeral resource.
func (s *Server) CloseEphemeralResource(ctx context.Context, req *tfprotov6.CloseEphemeralResourceRequest) (*tfprotov6.CloseEphemeralResourceResponse, error) {
	return route(ctx, s, proto6.CloseEphemeralResource, mux.EphemeralResource, proto6.OrEmpty(req).TypeName, req)
}

// ValidateListResourceConfig goes to the member that serves the list resource.
func (s *Server) ValidateListResourceConfig(ctx context.Context, req *tfprotov6.ValidateListResourceConfigRequest) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	return route(ctx, s, proto6.ValidateListResourceConfig, mux.ListResource, proto6.OrEmpty(req).TypeName, req)
}

// ListResource streams from the member that serves the list resource.
func (s *Server) ListResource(ctx context.Context, req *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
	return routeStream(ctx, s, proto6.ListResource, mux.ListResource, proto6.OrEmpty(req).TypeName, req)
}

// CallFunction goes to the member that serves the function.
func (s *Server) CallFunction(ctx context.Context, req *tfprotov6.CallFunctionRequest) (*tfprotov6.CallFunctionResponse, error) {
	return route(ctx, s, proto6.CallFunction, mux.Function, proto6.OrEmpty(req).Name, req)
}

// ValidateActionConfig goes to the member that serves the action.
func (s *Server) ValidateActionConfig(ctx context.Context, req *tfprotov6.ValidateActionConfigRequest) (*tfprotov6.ValidateActionConfigResponse, error) {
	return route(ctx, s, proto6.ValidateActionConfig, mux.Action, proto6.OrEmpty(req).ActionType, req)
}

// PlanAction goes to the member that serves the action.
func (s *Server) PlanAction(ctx context.Context, req *tfprotov6.PlanActionRequest) (*tfprotov6.PlanActionResponse, error) {
	return route(ctx, s, proto6.PlanAction, mux.Action, proto6.OrEmpty(req).ActionType, req)
}

// InvokeAction streams from the member that serves the action.
func (s *Server) InvokeAction(ctx context.Context, req *tfprotov6.InvokeActionRequest) (*tfprotov6.InvokeActionServerStream, error) {
	return routeStream(ctx, s, proto6.InvokeAction, mux.Action, proto6.OrEmpty(req).ActionType, req)
}
