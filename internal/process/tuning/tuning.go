// Package tuning is what Serve does to its process, and nothing else may.
package tuning

import (
	"os"

	"github.com/providermux/providermux/internal/process/logging"
	"github.com/providermux/providermux/internal/router"
)

// Apply readies a router and its process for serving, and must come before the first call.
// Start-up is over when the caller says so, by calling startedUp.
func Apply(r *router.Router) (startedUp func()) {
	switch {
	case os.Getenv("TF_PLUGIN_MAGIC_COOKIE") == "": // no CLI launched the process
		r.Logging = logging.Traced // debug mode shows lines with no variable set
		return func() {}
	case r.Options.WithoutTuning:
		return func() {}
	case r.Logging == logging.Normal:
		r.Logging = logging.Quiet
	}
	sized := relaxGC()
	go r.BuildAll() // the handshake leaves time for that
	return func() { sized(r.TypeCount()) }
}
