package router

import (
	"context"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/process/logging"
	"github.com/providermux/providermux/mux"
)

// A Method is one RPC of a protocol. S is the protocol's server, and Req and Resp are pointers.
type Method[S, Req, Resp any] interface {
	Name() string
	// Send calls the method. It returns a response or an error, never neither.
	Send(ctx context.Context, server S, call mux.Call, req Req) (Resp, error)
}

// A Unary is a Method that answers in one response.
type Unary[S, Req, Resp any] interface {
	Method[S, Req, Resp]
	// Reported returns an error if a response holds one.
	Reported(resp Resp) error
	// With returns a copy of a response with a problem added, if it has room.
	With(resp Resp, problem error) Resp
}

// Send makes a call to a member. It returns the member's response, or else an
// error that holds a *fault.Problem.
func Send[S, Req, Resp any](ctx context.Context, to Endpoint[S], rpc Unary[S, Req, Resp], key Key, req Req) (Resp, error) {
	call := to.Call(rpc.Name(), key)
	ctx = to.router.Logging.Enter(ctx, call)
	if len(to.router.Options.Interceptors) == 0 {
		return send(ctx, to, rpc, call, req)
	}
	// A detached listing may come from an interceptor, which would then wait for itself.
	if key.Kind == 0 && to.router.roleIn(ctx) == detached {
		return send(ctx, to, rpc, call, req)
	}
	return sendIntercepted(ctx, to, rpc, call, req)
}

// send calls a member, and builds it first if need be. It runs no interceptor.
func send[S, Req, Resp any](ctx context.Context, to Endpoint[S], rpc Method[S, Req, Resp], call mux.Call, req Req) (none Resp, _ error) {
	server, err := to.Server()
	if err != nil {
		return none, err
	}
	if call.Kind == 0 && to.router.roleIn(ctx) != notListing {
		return attemptListing(ctx, to.router, server, rpc, call, req)
	}
	return Attempt(ctx, server, rpc, call, req)
}

// Attempt calls a server, with no logging and no interceptors. It returns the
// response, or else a *fault.Problem, even after a panic.
func Attempt[S, Req, Resp any](ctx context.Context, server S, rpc Method[S, Req, Resp], call mux.Call, req Req) (resp Resp, err error) {
	defer contain.Recover(&err, call)
	resp, err = rpc.Send(ctx, server, call, req)
	if err != nil {
		return resp, fault.Unanswered(call, err)
	}
	return resp, nil
}

// sendIntercepted is separate from Send so that a mux without interceptors does not pay for its closure.
func sendIntercepted[S, Req, Resp any](ctx context.Context, to Endpoint[S], rpc Unary[S, Req, Resp], call mux.Call, req Req) (Resp, error) {
	var resp Resp
	answered := false
	late, err := to.router.intercept(ctx, call, func(ctx context.Context) (err error) {
		resp, err = send(ctx, to, rpc, call, req)
		if err != nil {
			return err
		}
		answered = true
		return rpc.Reported(resp)
	})
	if late != nil {
		logging.Undelivered(ctx, late.Summary)
	}
	if !answered {
		return resp, err
	}
	// The member may have changed something, so its response stands whatever an interceptor did next.
	if late != nil {
		return rpc.With(resp, late), nil
	}
	return resp, nil
}
