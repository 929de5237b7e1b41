package proto6

import (
	"context"
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/mux"
)

// A Stream is an RPC whose response holds a sequence of items.
type Stream[Req, Resp, Item any] struct {
	name    string
	method  method[tfprotov6.ProviderServer, Req, Resp]
	items   func(*Resp) *iter.Seq[Item]
	failure func([]*tfprotov6.Diagnostic) Item
	inspect func(Item) (failed, last bool)
	// mend returns an item as the gRPC layer can send it, or false if it is void.
	mend func(Item) (Item, bool)
}

// Name returns the name of the method.
func (rpc *Stream[Req, Resp, Item]) Name() string { return rpc.name }

// Send calls the method. It returns a response whose items are safe to send, or
// else an error. A void item ends the stream with a failure.
func (rpc *Stream[Req, Resp, Item]) Send(ctx context.Context, server tfprotov6.ProviderServer, call mux.Call, req *Req) (*Resp, error) {
	resp, err := rpc.method(server, ctx, req)
	switch {
	case err != nil:
		return nil, err
	case resp == nil || *rpc.items(resp) == nil:
		return nil, fault.ErrNoResponse
	}

	mended, items := *resp, *rpc.items(resp)
	*rpc.items(&mended) = func(yield func(Item) bool) {
		more, complete := true, false
		items(func(item Item) bool {
			item, ok := rpc.mend(item)
			switch {
			case !more:
			case ok:
				_, last := rpc.inspect(item)
				complete = complete || last
				more = yield(item)
			case !complete:
				more = false
				yield(rpc.Failure(fault.Unanswered(call, fault.ErrNilEvent)))
			}
			return more
		})
	}
	return &mended, nil
}

// Items returns the place of the sequence in a response.
func (rpc *Stream[Req, Resp, Item]) Items(resp *Resp) *iter.Seq[Item] { return rpc.items(resp) }

// Inspect reports whether an item holds an error, and whether none may follow.
func (rpc *Stream[Req, Resp, Item]) Inspect(item Item) (failed, last bool) { return rpc.inspect(item) }

// Failure returns the item that reports problem.
func (rpc *Stream[Req, Resp, Item]) Failure(problem error) Item {
	return rpc.failure(Diagnostics(problem))
}

// Fail returns the stream whose one item reports problem. An empty stream would
// read as a success.
func (rpc *Stream[Req, Resp, Item]) Fail(problem error) *Resp {
	var resp Resp
	*rpc.items(&resp) = func(yield func(Item) bool) { yield(rpc.Failure(problem)) }
	return &resp
}

// ListResource fails with a result that carries the error.
var ListResource = &Stream[tfprotov6.ListResourceRequest, tfprotov6.ListResourceServerStream, tfprotov6.ListResourceResult]{
	name:   "ListResource",
	method: optional(tfprotov6.ListResourceServer.ListResource),
	items:  func(s *tfprotov6.ListResourceServerStream) *iter.Seq[tfprotov6.ListResourceResult] { return &s.Results },
	failure: func(diagnostics []*tfprotov6.Diagnostic) tfprotov6.ListResourceResult {
		return tfprotov6.ListResourceResult{Diagnostics: diagnostics}
	},
	inspect: func(result tfprotov6.ListResourceResult) (failed, last bool) {
		return HasError(result.Diagnostics), false
	},
	mend: func(result tfprotov6.ListResourceResult) (tfprotov6.ListResourceResult, bool) {
		result.Diagnostics = withoutNil(result.Diagnostics)
		return result, true
	},
}

// InvokeAction fails with its one completed event.
var InvokeAction = &Stream[tfprotov6.InvokeActionRequest, tfprotov6.InvokeActionServerStream, tfprotov6.InvokeActionEvent]{
	name:    "InvokeAction",
	method:  optional(tfprotov6.ActionServer.InvokeAction),
	items:   func(s *tfprotov6.InvokeActionServerStream) *iter.Seq[tfprotov6.InvokeActionEvent] { return &s.Events },
	failure: completed,
	inspect: func(event tfprotov6.InvokeActionEvent) (failed, last bool) {
		end, last := event.Type.(tfprotov6.CompletedInvokeActionEventType)
		return HasError(end.Diagnostics), last
	},
	mend: mendEvent,
}

func completed(diagnostics []*tfprotov6.Diagnostic) tfprotov6.InvokeActionEvent {
	return tfprotov6.InvokeActionEvent{Type: tfprotov6.CompletedInvokeActionEventType{Diagnostics: withoutNil(diagnostics)}}
}

// mendEvent deals with pointers, which satisfy the event interface but make the
// gRPC layer panic.
func mendEvent(event tfprotov6.InvokeActionEvent) (tfprotov6.InvokeActionEvent, bool) {
	switch content := event.Type.(type) {
	case tfprotov6.ProgressInvokeActionEventType:
		return event, true
	case tfprotov6.CompletedInvokeActionEventType:
		return completed(content.Diagnostics), true
	case *tfprotov6.ProgressInvokeActionEventType:
		if content != nil {
			return tfprotov6.InvokeActionEvent{Type: *content}, true
		}
	case *tfprotov6.CompletedInvokeActionEventType:
		if content != nil {
			return completed(content.Diagnostics), true
		}
	}
	return event, false
}
