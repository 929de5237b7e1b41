// Package demo holds what make demo runs.
package demo

import (
	"os"
	"testing"

	"github.com/providermux/providermux/examples/internal/ports"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

// The demo sets TEST_FAULTY, and this then fails.
func TestPort(t *testing.T) {
	muxtest.Check(t, func() (*tf6muxserver.Server, error) {
		return ports.Cases["lost a ForceNew"].Pair("", os.Getenv("TEST_FAULTY") != "").V6()
	})
}
