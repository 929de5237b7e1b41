package tf6muxserver

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/providerblock"
	"github.com/providermux/providermux/internal/router"
)

// ValidateProviderConfig goes to every member, and returns all their diagnostics.
// What several report alike is shown once.
func (s *Server) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	rpc := proto6.ValidateProviderConfig
	if err := s.checkBroadcast(ctx, rpc.Name(), req != nil); err != nil {
		return rpc.Fail(req, err), nil
	}
	var r proto6.Report
	for _, m := range s.router.ConfigureOrder() {
		own := *req
		r.Fail(sendOwnConfig(ctx, s, &r, m, rpc, &own, &own.Config))
	}
	r.Fail(s.router.Notices())
	// Clients ignore the prepared configuration, but it has to decode.
	return &tfprotov6.ValidateProviderConfigResponse{PreparedConfig: req.Config, Diagnostics: r.Diagnostics}, nil
}

// ConfigureProvider goes to one member at a time, in order, with those marked
// [Member.WithoutConfig] last. It stops after the first that fails. If the others have
// deferred, the mux leaves those members unconfigured and defers their calls itself.
func (s *Server) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	defer s.startedUp()
	rpc := proto6.ConfigureProvider
	if err := s.checkBroadcast(ctx, rpc.Name(), req != nil); err != nil {
		return rpc.Fail(req, err), nil
	}
	var r proto6.Report
	s.deferred.Store(false)
	// Finding out takes a call to each member, so it is done once, and only for one that borrows.
	othersDeferred := sync.OnceValue(func() bool {
		if !proto6.OrEmpty(req.ClientCapabilities).DeferralAllowed {
			return false
		}
		return providerblock.Deferred(ctx, s.members, proto6.ToValue(req.Config))
	})
	for _, m := range s.router.ConfigureOrder() {
		if m.WithoutConfig && othersDeferred() {
			s.deferred.Store(true)
			break
		}
		own := *req
		if err := sendOwnConfig(ctx, s, &r, m, rpc, &own, &own.Config); err != nil {
			r.Fail(err)
			break
		}
	}
	s.configured.Store(true)
	r.Fail(s.router.Notices())
	return &tfprotov6.ConfigureProviderResponse{Diagnostics: r.Diagnostics}, nil
}

// sendOwnConfig cuts config, a field of req, down to a member's part and sends req.
func sendOwnConfig[Req, Resp any](ctx context.Context, s *Server, r *proto6.Report, m *router.Member, rpc *proto6.RPC[Req, Resp], req Req, config **tfprotov6.DynamicValue) error {
	own, err := providerblock.ConfigFor(ctx, s.router, m, proto6.ToValue(*config))
	if err != nil {
		return err
	}
	*config = proto6.FromValue(own)
	_, err = proto6.Collect(ctx, r, s.endpoints[m.Index], rpc, req)
	return err
}

// checkBroadcast returns nil once the members may be sent a request.
func (s *Server) checkBroadcast(ctx context.Context, rpc string, hasRequest bool) error {
	if !hasRequest {
		return fault.BadRequest(rpc, "is nil")
	}
	_, err := s.router.Ready(ctx)
	return err
}

// StopProvider goes to every member that has been built, all at once, whatever else is under
// way. It waits half a second at most, and reports their failures in Error.
func (s *Server) StopProvider(ctx context.Context, req *tfprotov6.StopProviderRequest) (*tfprotov6.StopProviderResponse, error) {
	rpc := proto6.StopProvider
	err := router.Stop(ctx, s.endpoints, rpc, proto6.OrEmpty(req))
	return rpc.With(&tfprotov6.StopProviderResponse{}, err), nil
}
