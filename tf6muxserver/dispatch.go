package tf6muxserver

import (
	"context"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/providerblock"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// A target is a type, and the member that a call about it goes to.
type target struct {
	endpoint
	key router.Key
}

// route sends a request to the member that serves the named type.
func route[Req, Resp any](ctx context.Context, s *Server, rpc *proto6.RPC[Req, Resp], kind mux.Kind, name string, req Req) (Resp, error) {
	to, err := s.find(ctx, rpc.Name(), router.Key{Kind: kind, Name: name}, !contain.IsNil(req))
	if err != nil {
		return rpc.Fail(req, err), nil
	}
	if s.hook.Handles(to.key, rpc.Private(req)) {
		return sendThroughHook(ctx, s, to, rpc, req)
	}
	resp, err := send(ctx, s, to, rpc, req)
	return rpc.Respond(req, resp, err)
}

// routeWithNotices is route for a call that may be the first in its process whose warnings the
// user sees. Terraform does not validate a provider block that is empty.
func routeWithNotices[Req, Resp any](ctx context.Context, s *Server, rpc *proto6.RPC[Req, Resp], kind mux.Kind, name string, req Req) (Resp, error) {
	resp, err := route(ctx, s, rpc, kind, name, req)
	if err != nil {
		return resp, err
	}
	notices := s.router.Notices()
	if notices == nil {
		return resp, nil
	}
	return rpc.With(resp, notices), nil
}

// sendThroughHook is separate from route so that other calls do not pay for its closure.
func sendThroughHook[Req, Resp any](ctx context.Context, s *Server, to target, rpc *proto6.RPC[Req, Resp], req Req) (Resp, error) {
	return rpc.SendThrough(ctx, s.hook, s.members.Of(to.Member, to.key), req, func(req Req) (Resp, error) {
		resp, err := send(ctx, s, to, rpc, req)
		return rpc.Respond(req, resp, err)
	})
}

// routeStream is route for an RPC that answers with a stream.
func routeStream[Req, Resp, Item any](ctx context.Context, s *Server, rpc *proto6.Stream[Req, Resp, Item], kind mux.Kind, name string, req *Req) (*Resp, error) {
	to, err := s.find(ctx, rpc.Name(), router.Key{Kind: kind, Name: name}, req != nil)
	if err != nil {
		return rpc.Fail(req, err), nil
	}
	resp, err := router.Open(ctx, to.endpoint, rpc, to.key, req)
	// A member's Go error stays one, so that the client still sees its gRPC status.
	if err != nil && fault.OriginOf(err) != fault.GoError {
		return rpc.Fail(req, err), nil
	}
	return resp, err
}

// find returns where a request goes. It fails for a nil request, and for a type that has no owner.
func (s *Server) find(ctx context.Context, rpc string, key router.Key, hasRequest bool) (target, error) {
	if !hasRequest {
		return target{}, fault.BadRequest(rpc, "is nil")
	}
	m, err := s.router.Route(ctx, key)
	if err != nil {
		return target{}, err
	}
	return target{endpoint: s.endpoints[m.Index], key: key}, nil
}

// send calls a member with its own part of the provider_meta value, unless the mux
// answers for it.
func send[Req, Resp any](ctx context.Context, s *Server, to target, rpc *proto6.RPC[Req, Resp], req Req) (none Resp, _ error) {
	deferred := to.WithoutConfig && s.deferred.Load()
	if resp, given := rpc.AnswerForMember(req, s.router.Capabilities(to.Member), deferred); given {
		return resp, nil
	}
	meta, err := providerblock.MetaFor(ctx, s.router, to.Member, rpc.Meta(req))
	if err != nil {
		return none, fault.NotCalled(err)
	}
	return router.Send(ctx, to.endpoint, rpc, to.key, rpc.WithMeta(req, meta))
}
