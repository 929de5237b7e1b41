// Package tuning is what Serve does to its process, and nothing else may.
package tuning

import (
	"os"

	"github.com/providermux/providermux/internal/process/logging"
)

// A Provider is what is about to be served.
type Provider interface {
	// BuildAll builds the provider's servers. It is safe to call beside any other method.
	BuildAll()
	// TypeCount returns how many types the provider is known to have.
	TypeCount() int
}

// Settings say how a provider was set up.
type Settings struct {
	Logging       logging.Mode
	WithoutTuning bool
}

// Apply readies the process for serving a provider, and must come before the first call. It
// returns the logging mode to serve with. The caller ends start-up by calling startedUp.
func Apply(provider Provider, settings Settings) (mode logging.Mode, startedUp func()) {
	launchedByCLI := os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != ""
	if !launchedByCLI {
		// This is debug mode, which shows log lines with no variable set.
		return logging.Traced, func() {}
	}
	if settings.WithoutTuning {
		return settings.Logging, func() {}
	}

	mode = settings.Logging
	if mode == logging.Normal {
		mode = logging.Quiet
	}
	setSize := relaxGC()
	go provider.BuildAll() // the handshake leaves time for that
	return mode, func() { setSize(provider.TypeCount()) }
}
