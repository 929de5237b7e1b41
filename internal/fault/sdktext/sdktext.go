// Package sdktext recognises the SDKs' diagnostics, which have no codes. It is the only
// place where the mux reads text that was made for people, and a test on the real SDKs
// pins each match.
package sdktext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
)

// DeclinesMove is the framework's answer for a resource that has no state mover for the
// source. It announces the capability for all its resources.
func DeclinesMove(m fault.Message) bool {
	return m.Summary == "Unable to Move Resource State" &&
		strings.HasPrefix(m.Detail, "The target resource implementation does not include")
}

// LacksUpgrader is the framework's answer for a version that it has no upgrader for.
func LacksUpgrader(m fault.Message) bool {
	return strings.HasPrefix(m.Summary, "Unable to Upgrade Resource ") &&
		strings.Contains(m.Detail, "was expecting an implementation for version")
}

// RejectsStoredState is the framework failing an upgrade before any upgrader has run.
func RejectsStoredState(m fault.Message) bool {
	return LacksUpgrader(m) || strings.HasPrefix(m.Summary, "Unable to Read Previously Saved ")
}

// SchemaComplaint is SDKv2 reporting the faults in its own schemas. It does so while it
// validates the provider configuration.
func SchemaComplaint(m fault.Message) bool { return m.Summary == "InternalValidate" }

// Complaints returns the faults in a SchemaComplaint, one a line, without its preamble.
func Complaints(m fault.Message) []string {
	_, list, _ := strings.Cut(m.Detail, "\n\n")
	return strings.Split(cmp.Or(list, m.Detail), "\n")
}

// Deprecation is either SDK's warning about a deprecated argument. Each has its own summary.
func Deprecation(m fault.Message) bool {
	aboutArgument := len(m.Path.Steps()) > 0
	return m.Warning && aboutArgument && strings.Contains(strings.ToLower(m.Summary), "deprecated")
}

// Clash is SDKv2 rejecting an argument under ConflictsWith or ExactlyOneOf, because another is set.
func Clash(m fault.Message) bool {
	return m.Summary == "Conflicting configuration arguments" || strings.Contains(m.Detail, "only one of `")
}

// LacksImport is either SDK's answer for a resource that cannot be imported.
func LacksImport(m fault.Message) bool {
	return m.Summary == "Resource Import Not Implemented" || strings.HasSuffix(m.Summary, "doesn't support import")
}

// MisreadsValue is the framework refusing to decode a value as provider code asked it to:
// null or unknown into a plain Go type, or an attribute that the schema lacks.
func MisreadsValue(m fault.Message) bool {
	if m.Summary == "Value Conversion Error" {
		return true
	}
	// "Plan Read Error" is the framework's, and "Bucket Read Error" is a provider's own.
	source, isReadError := strings.CutSuffix(m.Summary, " Read Error")
	return isReadError && slices.Contains([]string{"Config", "Configuration", "Plan", "State"}, source)
}

var (
	quoted = regexp.MustCompile(`"\\?"?([^"\\]+)\\?"?"`)
	listed = regexp.MustCompile(`\[([^]"]+)]`)
	number = regexp.MustCompile(`-?\d+(\.\d+)?`)
)

// Suggestions returns the words and numbers in a validator's message that may be values it
// would accept, as in `one of ["a" "b"]` or `in the range (8 - 64)`.
func Suggestions(m fault.Message) (suggestions []string) {
	text := m.Summary + "\n" + m.Detail
	for _, match := range quoted.FindAllStringSubmatch(text, -1) {
		suggestions = append(suggestions, match[1])
	}
	for _, match := range listed.FindAllStringSubmatch(text, -1) {
		suggestions = append(suggestions, strings.Fields(strings.ReplaceAll(match[1], ",", " "))...)
	}
	return append(suggestions, number.FindAllString(text, -1)...)
}
