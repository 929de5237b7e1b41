// Package convert presents a server of one protocol as a server of the other.
//
// The adapters' methods and the conversion of each type are generated. Types
// that are laid out alike in both protocols, such as DynamicValue, are shared
// and not copied.
package convert

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/mux"
)

// An adapter holds the server that calls are forwarded to, which is never nil, and its name for messages.
type adapter[S any] struct {
	name   string
	server S
}

func (a *adapter[S]) adaptedName() string { return a.name }

type (
	upgraded struct {
		adapter[tfprotov5.ProviderServer]
	}
	downgraded struct {
		adapter[tfprotov6.ProviderServer]
	}
)

// ProviderServer has the signature that tf6server.Serve takes.
func (a *upgraded) ProviderServer() tfprotov6.ProviderServer { return a }

// ProviderServer has the signature that tf5server.Serve takes.
func (a *downgraded) ProviderServer() tfprotov5.ProviderServer { return a }

// ToV6 adapts a server, which messages call by the given name. Nil stays nil.
func ToV6(name string, server tfprotov5.ProviderServer) tfprotov6.ProviderServer {
	if contain.IsNil(server) {
		return nil
	}
	return &upgraded{adapter: adapter[tfprotov5.ProviderServer]{name: name, server: server}}
}

// ToV5 adapts a server, which messages call by the given name. Nil stays nil.
func ToV5(name string, server tfprotov6.ProviderServer) tfprotov5.ProviderServer {
	if contain.IsNil(server) {
		return nil
	}
	return &downgraded{adapter: adapter[tfprotov6.ProviderServer]{name: name, server: server}}
}

// NameOf names a server by its Go type, or by that of the server it adapts.
func NameOf[S any](server S) string {
	if adapted, ok := any(server).(interface{ adaptedName() string }); ok {
		return adapted.adaptedName()
	}
	return fmt.Sprintf("%T", server)
}

// An outerRPC is an RPC of the protocol that an adapter presents.
type outerRPC[Req, Resp any] interface {
	Name() string
	Fail(req Req, problem error) Resp
}

// forward converts a request, sends it and converts the response. A Go error
// passes through as it is, and so does a panic.
func forward[S, Req, Resp, InnerReq, InnerResp any](
	ctx context.Context, a *adapter[S], rpc outerRPC[*Req, *Resp], req *Req,
	convertReq func(*Req, *InnerReq),
	send func(context.Context, S, mux.Call, *InnerReq) (*InnerResp, error),
	convertResp func(*InnerResp, *Resp),
) (*Resp, error) {
	if req == nil {
		return rpc.Fail(req, fault.BadRequest(rpc.Name(), "is nil")), nil
	}
	call := mux.Call{RPC: rpc.Name(), Member: a.name}
	resp, err := send(ctx, a.server, call, pointer(req, convertReq))
	if err == nil {
		return pointer(resp, convertResp), nil
	}
	if problem := fault.Unanswered(call, err); problem.Origin != fault.GoError {
		return rpc.Fail(req, problem), nil
	}
	return nil, err
}
