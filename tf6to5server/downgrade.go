// Package tf6to5server presents a protocol 6 provider server as a protocol 5 one.
//
// A mux made with tf5muxserver.New needs no adapter, and builds no schema at
// start-up: use tf5muxserver.V6.
package tf6to5server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/protocol/convert"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// DowngradeServer calls factory once and returns its server as a protocol 5 one,
// list and action RPCs included.
//
// It fetches the server's schema, and returns an error that lists the nested
// attributes and state stores in it, which protocol 5 cannot carry.
func DowngradeServer(ctx context.Context, factory func() tfprotov6.ProviderServer) (tfprotov5.ProviderServer, error) {
	server, err := contain.Build("the server to downgrade", factory)
	if err != nil {
		return nil, err
	}
	name := convert.NameOf(server)
	if err := check(ctx, name, server); err != nil {
		return nil, err
	}
	return convert.ToV5(name, server), nil
}

// check leaves the schema's own diagnostics alone: they reach the user when the
// CLI asks for the schema, whereas an error here would fail the handshake.
func check(ctx context.Context, name string, server tfprotov6.ProviderServer) error {
	rpc := proto6.GetProviderSchema
	resp, err := router.Attempt(ctx, server, rpc, mux.Call{RPC: rpc.Name(), Member: name}, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return err
	}
	return convert.CheckDowngrade(name, resp)
}
