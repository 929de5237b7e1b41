package tf6muxserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/router"
)

// GenerateResourceConfig goes to the member that serves the resource, even one that does not
// announce the capability: the framework has it without saying so. If such a member gives no
// configuration, the mux makes one from the state, as the CLI would have.
func (s *Server) GenerateResourceConfig(ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest) (*tfprotov6.GenerateResourceConfigResponse, error) {
	rpc := proto6.GenerateResourceConfig
	to, err := s.find(ctx, rpc.Name(), router.ResourceKey(proto6.OrEmpty(req).TypeName), req != nil)
	if err != nil {
		return rpc.Fail(req, err), nil
	}
	resp, err := send(ctx, s, to, rpc, req)
	generated := err == nil && resp.Config != nil && rpc.Reported(resp) == nil
	notCalled := err != nil && fault.OriginOf(err) == fault.Mux
	capable := s.router.Capabilities(to.Member).GenerateResourceConfig
	if generated || notCalled || capable {
		return rpc.Respond(req, resp, err)
	}
	config, err := s.members.Of(to.Member, to.key).GenerateConfig(ctx, proto6.ToValue(req.State))
	return rpc.With(&tfprotov6.GenerateResourceConfigResponse{Config: proto6.FromValue(config)}, err), nil
}
