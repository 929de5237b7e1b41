package probe

// The texts that are tried as an argument's value. They are all guesses, from its type and its name.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/schema/value"
)

// The candidates for a string or a number open with three texts: a value, another value, and the
// first in another spelling.
const (
	openingCount   = 3
	respelledIndex = 2
)

// The openings.
var (
	words      = []string{"Probe", "Other", "PROBE"}
	durations  = []string{"10m", "20m", "600s"}
	timestamps = []string{"2030-01-02T03:04:05Z", "2031-01-02T03:04:05Z", "2030-01-02T04:04:05+01:00"}
	documents  = []string{`{"a":1}`, `{"a":2}`, `{ "a": 1 }`}
	numbers    = []string{"2", "3", "2"} // a number has only one spelling
)

// extremes come next. They draw out the limits of a validator that ordinary values pass.
var extremes = []string{"-1", strings.Repeat("9", 18)}

const uuid = "0a1b2c3d-0a1b-4c2d-8e3f-0a1b2c3d4e5f"

// The fallbacks are tried if too few of the others are accepted.
var (
	fallbackNumbers = []string{"1", "10", "100", "1000"}
	fallbackStrings = []string{
		durations[0], timestamps[0], documents[0],
		"probe", "other", "2", "10.0.0.0/16", "10.0.0.1", "https://example.com", "cHJvYmU=", uuid,
	}
)

// These match the paths of strings that are likely to have a format.
var (
	durationPath  = regexp.MustCompile(`^timeouts\.|duration|interval|timeout$`)
	timestampPath = regexp.MustCompile(`rfc3339|timestamp|_(at|time|date)$`)
	documentPath  = regexp.MustCompile(`json|policy$`)
)

// candidatesFor returns the texts to try for an attribute, or for the elements of a collection.
func candidatesFor(path string, shape *value.Shape) []string {
	for shape.Element != nil {
		shape = shape.Element
	}
	switch shape.Type {
	case value.BoolType:
		return []string{"true", "false"}
	case value.NumberType:
		return slices.Concat(numbers, extremes, fallbackNumbers)
	default:
		return slices.Concat(openingFor(path), extremes, fallbackStrings)
	}
}

// openingFor guesses the format of a string from its name. Validation cannot always tell, since
// some strings are parsed only in a plan.
func openingFor(path string) []string {
	switch {
	case durationPath.MatchString(path):
		return durations
	case timestampPath.MatchString(path):
		return timestamps
	case documentPath.MatchString(path):
		return documents
	default:
		return words
	}
}
