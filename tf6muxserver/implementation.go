package tf6muxserver

import (
	"context"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// sendStep is the adapter through which package neutral calls a member.
func (s *Server) sendStep(ctx context.Context, m *router.Member, key router.Key, req neutral.Request) neutral.Answer {
	to := target{endpoint: s.endpoints[m.Index], key: key}
	dataSource := key.Kind == mux.DataSource
	switch {
	case req.Step == neutral.Validate && key.Kind == 0:
		return step(ctx, s, to, proto6.ValidateProviderConfig, req)
	case req.Step == neutral.Validate && dataSource:
		return step(ctx, s, to, proto6.ValidateDataResourceConfig, req)
	case req.Step == neutral.Validate:
		return step(ctx, s, to, proto6.ValidateResourceConfig, req)
	case req.Step == neutral.Upgrade:
		return step(ctx, s, to, proto6.UpgradeResourceState, req)
	case req.Step == neutral.UpgradeIdentity:
		return step(ctx, s, to, proto6.UpgradeResourceIdentity, req)
	case req.Step == neutral.Move:
		return step(ctx, s, to, proto6.MoveResourceState, req)
	case req.Step == neutral.Import:
		return step(ctx, s, to, proto6.ImportResourceState, req)
	case req.Step == neutral.Read && dataSource:
		return step(ctx, s, to, proto6.ReadDataSource, req)
	case req.Step == neutral.Read:
		return step(ctx, s, to, proto6.ReadResource, req)
	case req.Step == neutral.Plan:
		return step(ctx, s, to, proto6.PlanResourceChange, req)
	}
	return neutral.Answer{Err: fault.ErrNotImplemented}
}

func step[Req, Resp any](ctx context.Context, s *Server, to target, rpc *proto6.RPC[Req, Resp], req neutral.Request) neutral.Answer {
	resp, err := send(ctx, s, to, rpc, rpc.Build(to.key.Name, req))
	return rpc.Answer(resp, err)
}
