// Command ours is the synthetic provider under Server.Serve.
package main

import (
	"github.com/providermux/providermux/bench/internal/synthetic"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf5muxserver"
)

func main() {
	server, err := tf5muxserver.New(mux.Options{},
		tf5muxserver.V5("sdkv2", synthetic.SDK),
		tf5muxserver.V5("framework", synthetic.Framework),
	)
	if err == nil {
		err = server.Serve(synthetic.Address)
	}
	synthetic.Finish(err)
}
