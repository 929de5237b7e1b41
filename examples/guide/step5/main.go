// Command step5 has no SDKv2 half left.
package main

import (
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/providermux/providermux/examples/guide"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

func main() { guide.Serve(newServer) }

func newServer() (*tf6muxserver.Server, error) {
	return tf6muxserver.New(mux.Options{},
		tf6muxserver.V6("framework", providerserver.NewProtocol6(&guide.Provider{})),
	)
}
