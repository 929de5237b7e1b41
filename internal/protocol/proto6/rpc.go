// Package proto6 describes the RPCs of protocol 6 as values, so that one generic
// path can make any call and answer any failure safely.
package proto6

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A method is an RPC as a method expression.
type method[S, Req, Resp any] = func(S, context.Context, *Req) (*Resp, error)

// An RPC is one method of the protocol.
type RPC[Req, Resp any] struct {
	name   string
	method method[tfprotov6.ProviderServer, Req, Resp]
	get    func(*Resp) []*tfprotov6.Diagnostic
	set    func(*Resp, []*tfprotov6.Diagnostic)
	meta   func(*Req) **tfprotov6.DynamicValue
	rules[Req, Resp]
}

// unary describes an RPC whose response has a Diagnostics field.
func unary[Req, Resp any](name string, m method[tfprotov6.ProviderServer, Req, Resp], field func(*Resp) *[]*tfprotov6.Diagnostic) *RPC[Req, Resp] {
	return &RPC[Req, Resp]{
		name:   name,
		method: m,
		get:    func(resp *Resp) []*tfprotov6.Diagnostic { return *field(resp) },
		set:    func(resp *Resp, diagnostics []*tfprotov6.Diagnostic) { *field(resp) = diagnostics },
	}
}

func (rpc *RPC[Req, Resp]) withMeta(field func(*Req) **tfprotov6.DynamicValue) *RPC[Req, Resp] {
	rpc.meta = field
	return rpc
}

// optional adapts a method of an interface that a server need not implement.
func optional[S, Req, Resp any](m method[S, Req, Resp]) method[tfprotov6.ProviderServer, Req, Resp] {
	return func(server tfprotov6.ProviderServer, ctx context.Context, req *Req) (*Resp, error) {
		implementation, ok := server.(S)
		if !ok {
			return nil, fault.ErrNotImplemented
		}
		return m(implementation, ctx, req)
	}
}

// Name returns the name of the method.
func (rpc *RPC[Req, Resp]) Name() string { return rpc.name }

// Send calls the method. It returns the server's own response, or a copy without
// its nil diagnostics, or else an error.
func (rpc *RPC[Req, Resp]) Send(ctx context.Context, server tfprotov6.ProviderServer, _ mux.Call, req *Req) (*Resp, error) {
	resp, err := rpc.method(server, ctx, req)
	switch {
	case err != nil:
		return nil, err
	case resp == nil && rpc.silenceConsents:
		return new(Resp), nil
	case resp == nil:
		return nil, fault.ErrNoResponse
	case slices.Contains(rpc.get(resp), nil):
		return rpc.With(resp, nil), nil
	}
	return resp, nil
}

// Meta returns the provider_meta value in a request, or nil.
func (rpc *RPC[Req, Resp]) Meta(req *Req) *value.Encoded {
	if rpc.meta == nil {
		return nil
	}
	return ToValue(*rpc.meta(req))
}

// WithMeta returns req, or a copy if meta is another provider_meta value than it has.
func (rpc *RPC[Req, Resp]) WithMeta(req *Req, meta *value.Encoded) *Req {
	if meta == rpc.Meta(req) {
		return req
	}
	changed := *req
	*rpc.meta(&changed) = FromValue(meta)
	return &changed
}

// Diagnostics returns what a response reports.
func (rpc *RPC[Req, Resp]) Diagnostics(resp *Resp) []*tfprotov6.Diagnostic { return rpc.get(resp) }

// Reported returns a *mux.ReportedError if a response holds an error.
func (rpc *RPC[Req, Resp]) Reported(resp *Resp) error { return reported(rpc.get(resp)) }

// With returns a copy of a response that also reports problem.
func (rpc *RPC[Req, Resp]) With(resp *Resp, problem error) *Resp {
	extended := *resp
	rpc.set(&extended, append(slices.Clip(withoutNil(rpc.get(resp))), Diagnostics(problem)...))
	return &extended
}

// Fail returns the response that reports problem, and from which the CLI keeps state, private
// data and identity as they were. For nearly every RPC it holds nothing else. Req may be nil.
func (rpc *RPC[Req, Resp]) Fail(req *Req, problem error) *Resp {
	if rpc.failure == nil {
		return rpc.With(new(Resp), problem)
	}
	return rpc.With(rpc.failure(OrEmpty(req)), problem)
}

// CallFunction reports through a FunctionError, which has no room for warnings.
var CallFunction = &RPC[tfprotov6.CallFunctionRequest, tfprotov6.CallFunctionResponse]{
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
			resp.Error = &tfprotov6.FunctionError{Text: ErrorText(diagnostics), FunctionArgument: OrEmpty(resp.Error).FunctionArgument}
		}
	},
}

// StopProvider reports through a string. After a Go error, plugin-go would not
// cancel the calls in flight.
var StopProvider = &RPC[tfprotov6.StopProviderRequest, tfprotov6.StopProviderResponse]{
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

// OrEmpty returns an empty request in place of nil.
func OrEmpty[Req any](req *Req) *Req {
	if req == nil {
		return new(Req)
	}
	return req
}
