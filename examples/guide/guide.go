// Package guide holds what the programs in its subfolders share. They are the code
// that the docs show.
package guide

import (
	"log"

	"github.com/providermux/providermux/tf6muxserver"
)

// Serve is the main function of each step.
func Serve(newServer func() (*tf6muxserver.Server, error)) {
	server, err := newServer()
	if err == nil {
		err = server.Serve("example.com/acme/files")
	}
	if err != nil {
		log.Fatal(err)
	}
}
