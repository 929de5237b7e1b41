package router

import (
	"github.com/providermux/providermux/internal/logging"
	"github.com/providermux/providermux/internal/process"
)

// Launch readies the router and its process for serving, and must come before the
// first call. Start-up is over when the caller says so, by calling startedUp.
//
// Every serve option of plugin-go is about debugging or logging, so an author who
// passes any has taken charge of the logs.
func (r *Router) Launch(withServeOptions bool) (startedUp func()) {
	if !process.LaunchedByCLI() {
		r.logging = logging.Traced // debug mode shows lines with no variable set
		return func() {}
	}
	if r.logging == logging.Normal && !withServeOptions {
		r.logging = logging.Quiet
	}
	startedUp = process.RelaxGC()

	// The handshake leaves time to build the members, still one after another.
	go r.BuildAll()
	return startedUp
}
