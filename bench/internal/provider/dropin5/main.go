// Command dropin5 is the synthetic provider with only the import path switched.
package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"github.com/providermux/providermux/bench/internal/synthetic"
	"github.com/providermux/providermux/tf5muxserver"
)

func main() {
	server, err := tf5muxserver.NewMuxServer(context.Background(), synthetic.SDK, synthetic.Framework)
	if err == nil {
		err = tf5server.Serve(synthetic.Address, server.ProviderServer)
	}
	synthetic.Finish(err)
}
