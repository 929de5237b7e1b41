// Command ours6 is the synthetic provider on protocol 6, under Server.Serve.
package main

import (
	"github.com/providermux/providermux/bench/internal/synthetic"
	"github.com/providermux/providermux/tf6muxserver"
)

func main() {
	opts, sdk := synthetic.Ours()
	server, err := tf6muxserver.New(opts, tf6muxserver.V5("sdkv2", sdk), tf6muxserver.V6("framework", synthetic.Framework6))
	if err == nil {
		err = server.Serve(synthetic.Address)
	}
	synthetic.Finish(err)
}
