// Package tf5to6server presents a protocol 5 provider server as a protocol 6 one.
//
// A mux made with tf6muxserver.New needs no adapter: use tf6muxserver.V5.
package tf5to6server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/protocol/convert"
)

// UpgradeServer calls factory once and returns its server as a protocol 6 one,
// list and action RPCs included. It makes no RPC.
func UpgradeServer(_ context.Context, factory func() tfprotov5.ProviderServer) (tfprotov6.ProviderServer, error) {
	server, err := contain.Build("the server to upgrade", factory)
	if err != nil {
		return nil, err
	}
	return convert.ToV6(convert.NameOf(server), server), nil
}
