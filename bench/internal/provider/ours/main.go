// Command ours is the synthetic provider under Server.Serve.
package main

import (
	"sync"

	"github.com/providermux/providermux/bench/internal/synthetic"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf5muxserver"
)

// variant is set by the linker: "serve" builds the SDKv2 half before it serves, and
// "lazy" inside its factory. So do "concurrent", which also fetches schemas side by
// side, and "merged", which merges the provider blocks.
var variant string

func main() {
	opts := mux.Options{ConcurrentSchemas: variant == "concurrent", MergeProviderSchemas: variant == "merged"}
	sdk := sync.OnceValue(synthetic.SDK)
	if variant == "serve" {
		sdk()
	}
	server, err := tf5muxserver.New(opts,
		tf5muxserver.V5("sdkv2", sdk),
		tf5muxserver.V5("framework", synthetic.Framework),
	)
	if err == nil {
		err = server.Serve(synthetic.Address)
	}
	synthetic.Finish(err)
}
