package proto6

import (
	"context"
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/mux"
)

// A Stream is an RPC whose response holds a sequence of items.
type Stream[Req, Resp, Item any] struct {
	name    string
	method  method[tfprotov6.ProviderServer, *Req, *Resp]
	items   func(*Resp) *iter.Seq[Item]
	failure func([]*tfprotov6.Diagnostic) Item
	inspect func(*Item) (last bool, failure error)
	// fix replaces the items that the gRPC layer could not send. It is optional.
	fix func(iter.Seq[Item], mux.Call) iter.Seq[Item]
}

// Name returns the name of the method.
func (rpc *Stream[Req, Resp, Item]) Name() string { return rpc.name }

// Send calls the method. It returns a response whose items the gRPC layer can
// send, or else an error.
func (rpc *Stream[Req, Resp, Item]) Send(ctx context.Context, server tfprotov6.ProviderServer, call mux.Call, req *Req) (*Resp, error) {
	resp, err := rpc.method(server, ctx, req)
	switch {
	case err != nil:
		return nil, err
	case resp == nil || *rpc.items(resp) == nil:
		return nil, fault.ErrNoResponse
	case rpc.fix == nil:
		return resp, nil
	}
	fixed := *resp
	*rpc.items(&fixed) = rpc.fix(*rpc.items(resp), call)
	return &fixed, nil
}

// Items returns the place of the sequence in a response.
func (rpc *Stream[Req, Resp, Item]) Items(resp *Resp) *iter.Seq[Item] { return rpc.items(resp) }

// Inspector returns a function that says whether an item must be the last, and gives
// its failure, if any. It drops the item's nil diagnostics.
func (rpc *Stream[Req, Resp, Item]) Inspector() func(*Item) (last bool, failure error) {
	return rpc.inspect
}

// Failure returns the item that reports problem.
func (rpc *Stream[Req, Resp, Item]) Failure(problem error) Item {
	return rpc.failure(Diagnostics(problem))
}

// Fail returns the stream whose one item reports problem. An empty stream would
// read as a success.
func (rpc *Stream[Req, Resp, Item]) Fail(_ *Req, problem error) *Resp {
	var resp Resp
	*rpc.items(&resp) = func(yield func(Item) bool) { yield(rpc.Failure(problem)) }
	return &resp
}

// ListResource fails with a result that carries the error.
var ListResource = &Stream[tfprotov6.ListResourceRequest, tfprotov6.ListResourceServerStream, tfprotov6.ListResourceResult]{
	name: "ListResource",
	method: func(s tfprotov6.ProviderServer, ctx context.Context, req *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
		return callOptional(ctx, s, tfprotov6.ListResourceServer.ListResource, req)
	},
	items: func(s *tfprotov6.ListResourceServerStream) *iter.Seq[tfprotov6.ListResourceResult] { return &s.Results },
	failure: func(diagnostics []*tfprotov6.Diagnostic) tfprotov6.ListResourceResult {
		return tfprotov6.ListResourceResult{Diagnostics: diagnostics}
	},
	inspect: func(result *tfprotov6.ListResourceResult) (last bool, failure error) {
		return false, inspectDiagnostics(&result.Diagnostics)
	},
}

// inspectDiagnostics drops nil diagnostics, and returns the failure that the others report.
func inspectDiagnostics(diagnostics *[]*tfprotov6.Diagnostic) error {
	if len(*diagnostics) == 0 {
		return nil
	}
	*diagnostics = withoutNil(*diagnostics)
	return reported(*diagnostics)
}

// InvokeAction fails with its one completed event.
var InvokeAction = &Stream[tfprotov6.InvokeActionRequest, tfprotov6.InvokeActionServerStream, tfprotov6.InvokeActionEvent]{
	name: "InvokeAction",
	method: func(s tfprotov6.ProviderServer, ctx context.Context, req *tfprotov6.InvokeActionRequest) (*tfprotov6.InvokeActionServerStream, error) {
		return callOptional(ctx, s, tfprotov6.ActionServer.InvokeAction, req)
	},
	items:   func(s *tfprotov6.InvokeActionServerStream) *iter.Seq[tfprotov6.InvokeActionEvent] { return &s.Events },
	failure: completed,
	inspect: func(event *tfprotov6.InvokeActionEvent) (last bool, failure error) {
		end, last := event.Type.(tfprotov6.CompletedInvokeActionEventType)
		return last, reported(end.Diagnostics)
	},
	fix: fixEvents,
}

func completed(diagnostics []*tfprotov6.Diagnostic) tfprotov6.InvokeActionEvent {
	return tfprotov6.InvokeActionEvent{Type: tfprotov6.CompletedInvokeActionEventType{Diagnostics: withoutNil(diagnostics)}}
}

// fixEvents deals with the events at which the gRPC layer panics. One that is a
// pointer is followed, and one that is nil fails an action that is still running.
func fixEvents(events iter.Seq[tfprotov6.InvokeActionEvent], call mux.Call) iter.Seq[tfprotov6.InvokeActionEvent] {
	return func(yield func(tfprotov6.InvokeActionEvent) bool) {
		more := true
		complete := false
		events(func(event tfprotov6.InvokeActionEvent) bool {
			if !more {
				return false // the member went on after it was told to stop
			}
			switch content := dereference(event.Type).(type) {
			case tfprotov6.CompletedInvokeActionEventType:
				complete = true
				more = yield(completed(content.Diagnostics))
			case nil:
				if complete {
					return true // the action has its result, so the event is skipped
				}
				more = false
				yield(completed(Diagnostics(fault.Unanswered(call, fault.ErrNilEvent))))
			default:
				event.Type = content
				more = yield(event)
			}
			return more
		})
	}
}

// dereference returns an event's content by value, and nil for a nil pointer.
func dereference(content tfprotov6.InvokeActionEventType) tfprotov6.InvokeActionEventType {
	if contain.IsNil(content) {
		return nil
	}
	switch pointer := content.(type) {
	case *tfprotov6.ProgressInvokeActionEventType:
		return *pointer
	case *tfprotov6.CompletedInvokeActionEventType:
		return *pointer
	}
	return content
}
