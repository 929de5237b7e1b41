package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/examples/internal/servers"
)

// serversRelease is the servers.Release that TEST_RELEASE holds. Its API is the working directory.
func serversRelease() halves.Pair {
	var release servers.Release
	if err := json.Unmarshal([]byte(os.Getenv("TEST_RELEASE")), &release); err != nil {
		log.Fatal(err)
	}
	return release.Pair(".", os.Getenv("TEST_WITHOUT_MUX") == "framework")
}
