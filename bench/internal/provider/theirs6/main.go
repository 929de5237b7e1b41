// Command theirs6 is the synthetic provider on terraform-plugin-mux, on protocol 6.
package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"

	"github.com/providermux/providermux/bench/internal/synthetic"
)

func main() {
	upgraded, err := tf5to6server.UpgradeServer(context.Background(), synthetic.SDK)
	if err != nil {
		synthetic.Finish(err)
	}
	server, err := tf6muxserver.NewMuxServer(context.Background(), func() tfprotov6.ProviderServer { return upgraded }, synthetic.Framework6)
	if err == nil {
		err = tf6server.Serve(synthetic.Address, server.ProviderServer)
	}
	synthetic.Finish(err)
}
