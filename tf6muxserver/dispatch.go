package tf6muxserver

import (
	"context"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/internal/providerblock"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// A target is a type and the member that serves it.
type target struct {
	key          router.Key
	member       endpoint
	capabilities router.Capabilities
}

// route sends a request to the member that serves the named type.
func route[Req, Resp any](ctx context.Context, s *Server, rpc *proto6.RPC[Req, Resp], kind mux.Kind, name string, req *Req) (*Resp, error) {
	to, req, err := prepare(ctx, s, rpc, kind, name, req)
	if err != nil {
		return rpc.Fail(err), nil
	}
	resp, err := router.Send(ctx, to.member, rpc, to.key, req)
	return respond(rpc, resp, err)
}

// routeStream is route for an RPC that answers with a stream.
func routeStream[Req, Resp, Item any](ctx context.Context, s *Server, rpc *proto6.Stream[Req, Resp, Item], kind mux.Kind, name string, req *Req) (*Resp, error) {
	to, err := find(ctx, s, rpc.Name(), kind, name, req)
	if err != nil {
		return rpc.Fail(err), nil
	}
	resp, err := router.Open(ctx, to.member, rpc, to.key, req)
	return respond(rpc, resp, err)
}

// prepare finds a request's target, and returns the request as it should get there.
func prepare[Req, Resp any](ctx context.Context, s *Server, rpc *proto6.RPC[Req, Resp], kind mux.Kind, name string, req *Req) (target, *Req, error) {
	to, err := find(ctx, s, rpc.Name(), kind, name, req)
	if err == nil {
		req, err = withOwnMeta(ctx, s, to.member.Member, rpc, req)
	}
	return to, req, err
}

func find[Req any](ctx context.Context, s *Server, rpc string, kind mux.Kind, name string, req *Req) (to target, err error) {
	if req == nil {
		return to, fault.BadRequest(rpc, "is nil")
	}
	to.key = router.Key{Kind: kind, Name: name}
	m, capabilities, err := s.router.Route(ctx, to.key)
	if err == nil {
		to.member, to.capabilities = s.endpoints[m.Index], capabilities
	}
	return to, err
}

// withOwnMeta returns req, or a copy with the part of its provider_meta value that a member declares.
func withOwnMeta[Req, Resp any](ctx context.Context, s *Server, m *router.Member, rpc *proto6.RPC[Req, Resp], req *Req) (*Req, error) {
	meta := rpc.Meta(req)
	if meta == nil {
		return req, nil
	}
	own, err := providerblock.MetaFor(ctx, s.router, m, toValue(*meta))
	if err != nil || fromValue(own) == *meta {
		return req, err
	}
	changed := *req
	*rpc.Meta(&changed) = fromValue(own)
	return &changed, nil
}

// respond keeps a member's Go error one, so that the client still sees its gRPC
// status. Any other failure becomes the RPC's safe answer.
func respond[Resp any](rpc interface{ Fail(error) *Resp }, resp *Resp, err error) (*Resp, error) {
	if err == nil || fault.OriginOf(err) == fault.GoError {
		return resp, err
	}
	return rpc.Fail(err), nil
}
