// Command theirs5 is the synthetic provider on terraform-plugin-mux.
package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"

	"github.com/providermux/providermux/bench/internal/synthetic"
)

func main() {
	server, err := tf5muxserver.NewMuxServer(context.Background(), synthetic.SDK, synthetic.Framework)
	if err == nil {
		err = tf5server.Serve(synthetic.Address, server.ProviderServer)
	}
	synthetic.Finish(err)
}
