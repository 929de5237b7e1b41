// Command ours5 is the synthetic provider on protocol 5, under Server.Serve.
package main

import (
	"github.com/providermux/providermux/bench/internal/synthetic"
	"github.com/providermux/providermux/tf5muxserver"
)

func main() {
	opts, sdk := synthetic.Ours()
	server, err := tf5muxserver.New(opts, tf5muxserver.V5("sdkv2", sdk), tf5muxserver.V5("framework", synthetic.Framework))
	if err == nil {
		err = server.Serve(synthetic.Address)
	}
	synthetic.Finish(err)
}
