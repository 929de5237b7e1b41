// Package proto6 describes the RPCs of its protocol as values, so that one generic
// path can make any call and answer any failure safely.
package proto6

import (
	"context"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A method is an RPC as a method expression.
type method[S, Req, Resp any] = func(S, context.Context, Req) (Resp, error)

// An RPC is one method of the protocol. Req and Resp are pointers to its messages, and not the
// structs themselves, so that the compiler makes one copy of the code for all RPCs.
type RPC[Req, Resp any] struct {
	name   string
	method method[tfprotov6.ProviderServer, Req, Resp]
	// get and set reach the diagnostics of a response.
	get func(Resp) []*tfprotov6.Diagnostic
	set func(Resp, []*tfprotov6.Diagnostic)
	// meta returns the place of the provider_meta value. It is nil if the request has none.
	meta func(Req) **tfprotov6.DynamicValue
	rules[Req, Resp]
}

// callOptional calls a method of an interface that a server need not implement.
func callOptional[S, Req, Resp any](ctx context.Context, server tfprotov6.ProviderServer, m method[S, Req, Resp], req Req) (none Resp, _ error) {
	implementation, ok := server.(S)
	if !ok {
		return none, fault.ErrNotImplemented
	}
	return m(implementation, ctx, req)
}

// Name returns the name of the method.
func (rpc *RPC[Req, Resp]) Name() string { return rpc.name }

// Send calls the method. It returns the server's own response, or a copy without
// its nil diagnostics, or else an error.
func (rpc *RPC[Req, Resp]) Send(ctx context.Context, server tfprotov6.ProviderServer, _ mux.Call, req Req) (none Resp, _ error) {
	resp, err := rpc.method(server, ctx, req)
	switch {
	case err != nil:
		return none, err
	case isNil(resp) && rpc.allowNilResponse:
		return copyOf(resp), nil
	case isNil(resp):
		return none, fault.ErrNoResponse
	case slices.Contains(rpc.get(resp), nil):
		return rpc.With(resp, nil), nil
	}
	return resp, nil
}

// Meta returns the provider_meta value in a request, or nil.
func (rpc *RPC[Req, Resp]) Meta(req Req) *value.Encoded {
	if rpc.meta == nil {
		return nil
	}
	return ToValue(*rpc.meta(req))
}

// WithMeta returns a request with that provider_meta value. It copies req only if the value differs.
func (rpc *RPC[Req, Resp]) WithMeta(req Req, meta *value.Encoded) Req {
	if meta == rpc.Meta(req) {
		return req
	}
	changed := copyOf(req)
	*rpc.meta(changed) = FromValue(meta)
	return changed
}

// Reported returns a *mux.ReportedError if a response holds an error.
func (rpc *RPC[Req, Resp]) Reported(resp Resp) error { return reported(rpc.get(resp)) }

// With returns a copy of a response that also reports problem.
func (rpc *RPC[Req, Resp]) With(resp Resp, problem error) Resp {
	extended := copyOf(resp)
	// Without the clip, append could write into an array that the member shares between calls.
	own := slices.Clip(withoutNil(rpc.get(extended)))
	rpc.set(extended, append(own, Diagnostics(problem)...))
	return extended
}

// Fail returns the response that reports problem, and from which the CLI keeps state, private
// data and identity as they were. For nearly every RPC it holds nothing else. Req may be nil.
func (rpc *RPC[Req, Resp]) Fail(req Req, problem error) (resp Resp) {
	if rpc.failure != nil {
		resp = rpc.failure(copyOf(req))
	}
	return rpc.With(resp, problem)
}

// CallFunction reports through a FunctionError, which has no room for warnings.
var CallFunction = &RPC[*tfprotov6.CallFunctionRequest, *tfprotov6.CallFunctionResponse]{
	name:   "CallFunction",
	method: tfprotov6.ProviderServer.CallFunction,
	get: func(resp *tfprotov6.CallFunctionResponse) []*tfprotov6.Diagnostic {
		if resp.Error == nil {
			return nil
		}
		return errorDiagnostic(resp.Error.Text)
	},
	set: func(resp *tfprotov6.CallFunctionResponse, diagnostics []*tfprotov6.Diagnostic) {
		if HasError(diagnostics) {
			resp.Error = &tfprotov6.FunctionError{
				Text:             ErrorText(diagnostics),
				FunctionArgument: OrEmpty(resp.Error).FunctionArgument,
			}
		}
	},
}

// StopProvider reports through a string. After a Go error, plugin-go would not
// cancel the calls in flight.
var StopProvider = &RPC[*tfprotov6.StopProviderRequest, *tfprotov6.StopProviderResponse]{
	name:   "StopProvider",
	method: tfprotov6.ProviderServer.StopProvider,
	get: func(resp *tfprotov6.StopProviderResponse) []*tfprotov6.Diagnostic {
		if resp.Error == "" {
			return nil
		}
		return errorDiagnostic(resp.Error)
	},
	set: func(resp *tfprotov6.StopProviderResponse, diagnostics []*tfprotov6.Diagnostic) {
		resp.Error = ErrorText(diagnostics)
	},
}

// OrEmpty returns an empty message in place of nil.
func OrEmpty[Req any](req *Req) *Req {
	if req == nil {
		return new(Req)
	}
	return req
}

func isNil[Pointer any](message Pointer) bool { return reflect.ValueOf(message).IsNil() }

// copyOf returns a shallow copy of a message, or an empty one in place of nil.
func copyOf[Pointer any](message Pointer) Pointer {
	copied := reflect.New(reflect.TypeFor[Pointer]().Elem())
	if !isNil(message) {
		copied.Elem().Set(reflect.ValueOf(message).Elem())
	}
	return copied.Interface().(Pointer)
}
