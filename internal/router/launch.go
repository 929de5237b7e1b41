package router

import (
	"github.com/providermux/providermux/internal/logging"
	"github.com/providermux/providermux/internal/process"
)

// Launch readies the router and its process for serving, and must come before the
// first call. Start-up is over when the caller says so, by calling startedUp.
func (r *Router) Launch() (startedUp func()) {
	if !process.LaunchedByCLI() {
		r.logging = logging.Traced // debug mode shows lines with no variable set
		return func() {}
	}
	if r.Options.WithoutTuning {
		return func() {}
	}
	if r.logging == logging.Normal {
		r.logging = logging.Quiet
	}
	sized := process.RelaxGC()

	// The handshake leaves time to build the members, still one after another.
	go r.BuildAll()
	return func() { sized(r.table.Load().size()) }
}
