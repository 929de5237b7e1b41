// Package sdktext recognises the SDKs' diagnostics, which have no codes. It is the only
// place where the mux reads text that was made for people, and a test on the real SDKs
// pins each match.
package sdktext

import (
	"strings"

	"github.com/providermux/providermux/internal/fault"
)

// DeclinesMove is the framework's answer for a resource that has no state mover for the
// source. It announces the capability for all its resources.
func DeclinesMove(m fault.Message) bool {
	return m.Summary == "Unable to Move Resource State" && strings.HasPrefix(m.Detail, "The target resource implementation does not include")
}

// LacksUpgrader is the framework's answer for a version that it has no upgrader for.
func LacksUpgrader(m fault.Message) bool {
	return strings.HasPrefix(m.Summary, "Unable to Upgrade Resource ") && strings.Contains(m.Detail, "was expecting an implementation for version")
}

// RejectsStoredState is the framework failing an upgrade before any upgrader has run.
func RejectsStoredState(m fault.Message) bool {
	return LacksUpgrader(m) || strings.HasPrefix(m.Summary, "Unable to Read Previously Saved ")
}
