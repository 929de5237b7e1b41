package proto6

import (
	"bytes"
	"context"
	"fmt"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
)

// rules are what is particular to one RPC. Each is optional. The generator gives an RPC
// the variable that is named after it, such as rulesOfReadResource, if there is one.
type rules[Req, Resp any] struct {
	// request and answer give the neutral form, and build makes a request from it.
	request func(Req) neutral.Request
	answer  func(Resp) neutral.Answer
	build   func(typeName string, r neutral.Request) Req
	// privateIn and privateOut return the place of the private data.
	privateIn  func(Req) *[]byte
	privateOut func(Resp) *[]byte
	// amend changes a copy of a response as a verdict asks.
	amend func(Resp, neutral.Verdict)
	// fallback returns the answer for a member that lacks a capability, or nil.
	fallback func(Req, router.Capabilities) Resp
	// deferred returns the answer for a member whose provider has deferred.
	deferred func(Req) Resp
	// allowNilResponse takes a nil response as an empty one.
	allowNilResponse bool
	// failure returns what the answer to a failed call must hold beside its error.
	failure func(Req) Resp
	// reword changes the failure of a call that reached its member.
	reword func(Req, error) error
}

// AnswerForMember returns the response that the mux gives in a member's place, if the member is
// not to be asked: it lacks a capability, or has no client because the provider has deferred.
func (rpc *RPC[Req, Resp]) AnswerForMember(req Req, member router.Capabilities, deferred bool) (resp Resp, given bool) {
	if deferred && rpc.deferred != nil {
		return rpc.deferred(req), true
	}
	if rpc.fallback == nil {
		return resp, false
	}
	resp = rpc.fallback(req, member)
	return resp, !isNil(resp)
}

// Respond returns what the client gets from a call to a member. A member's Go error stays
// one, so that the client still sees its gRPC status. Any other failure is a diagnostic.
func (rpc *RPC[Req, Resp]) Respond(req Req, resp Resp, err error) (Resp, error) {
	if err != nil && rpc.reword != nil {
		err = rpc.reword(req, err)
	}
	if err == nil || fault.OriginOf(err) == fault.GoError {
		return resp, err
	}
	return rpc.Fail(req, err), nil
}

// Private returns the private data in a request.
func (rpc *RPC[Req, Resp]) Private(req Req) []byte {
	if rpc.privateIn == nil {
		return nil
	}
	return *rpc.privateIn(req)
}

// Request returns the neutral form of a request.
func (rpc *RPC[Req, Resp]) Request(req Req) neutral.Request {
	if rpc.request == nil {
		return neutral.Request{}
	}
	return rpc.request(req)
}

// Build makes a request from its neutral form.
func (rpc *RPC[Req, Resp]) Build(typeName string, r neutral.Request) Req {
	return rpc.build(typeName, r)
}

// Answer returns the neutral form of what came of a call.
func (rpc *RPC[Req, Resp]) Answer(resp Resp, err error) (answer neutral.Answer) {
	if err != nil {
		return neutral.Answer{Err: err}
	}
	if rpc.answer != nil {
		answer = rpc.answer(resp)
	}
	answer.Messages = Messages(rpc.get(resp))
	return answer
}

// SendThrough makes a call by way of a hook. The member still gets the client's own
// request, and the client the member's response, but for their private data.
func (rpc *RPC[Req, Resp]) SendThrough(ctx context.Context, hook neutral.Hook, serving neutral.Implementation, req Req, send func(Req) (Resp, error)) (resp Resp, err error) {
	verdict := hook.Handle(ctx, serving, rpc.Request(req), func(private []byte) neutral.Answer {
		resp, err = send(withPrivate(req, rpc.privateIn, private))
		return rpc.Answer(resp, err)
	})
	switch {
	case err != nil && verdict.Advice != "":
		return resp, fmt.Errorf("%w\n\n%s", err, verdict.Advice)
	case err != nil:
		return resp, err
	case verdict.Refusal != nil:
		// Of the member's response, only its diagnostics are kept.
		refused := rpc.Fail(req, nil)
		rpc.set(refused, rpc.get(copyOf(resp)))
		return rpc.With(refused, verdict.Refusal), nil
	case verdict.Advice != "":
		resp = copyOf(resp)
		rpc.set(resp, withAdvice(rpc.get(resp), verdict.Advice))
	}
	if verdict.Planned != nil || verdict.Legacy {
		resp = copyOf(resp)
		rpc.amend(resp, verdict)
	}
	return withPrivate(resp, rpc.privateOut, verdict.Private), nil
}

// withPrivate returns a message with that private data. It copies the message only if the data differs.
func withPrivate[Message any](message Message, field func(Message) *[]byte, private []byte) Message {
	if field == nil || bytes.Equal(*field(message), private) {
		return message
	}
	changed := copyOf(message)
	*field(changed) = private
	return changed
}
