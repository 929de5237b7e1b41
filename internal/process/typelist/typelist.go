// Package typelist reads the environment variables in which users list types.
package typelist

import (
	"fmt"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/nearest"
)

// The variables.
const (
	Rollback     = "TF_MUX_ROLLBACK"
	AllowReplace = "TF_MUX_ALLOW_REPLACE"
	Types        = "TF_MUX_TYPES"
)

// A List is the type names and patterns in one variable. Its entries are in lower case, and
// each is a valid pattern.
type List struct {
	variable string
	entries  []string
}

// Read parses a variable as people type it: with commas, semicolons or white space
// between entries, in quotes or brackets, and in any letter case.
func Read(variable string) List {
	text := strings.ToLower(os.Getenv(variable))
	return List{variable: variable, entries: strings.FieldsFunc(text, isSeparator)}
}

// isSeparator also counts the backslash of an escaped quote, and the byte order mark of a file.
func isSeparator(r rune) bool {
	return unicode.IsSpace(r) ||
		unicode.Is(unicode.Quotation_Mark, r) ||
		strings.ContainsRune(",;`\\[]\ufeff", r)
}

// Empty reports whether the variable lists nothing.
func (l List) Empty() bool { return len(l.entries) == 0 }

// Has reports whether an entry matches the name. In a pattern, * is any text and ?
// any one letter.
func (l List) Has(name string) bool {
	return slices.ContainsFunc(l.entries, func(entry string) bool { return matches(entry, name) })
}

func matches(entry, name string) bool {
	matched, _ := path.Match(entry, strings.ToLower(name)) // Read took out all that can make a pattern invalid
	return matched
}

// Unmatched returns a warning for each entry that matches none of the eligible names,
// although it looks like one of the provider's own. Every provider sees the same
// variable, so other entries are no mistake. The noun says what is eligible.
func (l List) Unmatched(eligible, own []string, noun string) (warnings []error) {
	for _, entry := range l.entries {
		if slices.ContainsFunc(eligible, func(name string) bool { return matches(entry, name) }) {
			continue
		}
		if !looksLike(entry, own) {
			continue
		}
		detail := fmt.Sprintf("%s lists %q, which matches no %s of this provider, and so has no effect.", l.variable, entry, noun)
		if name := nearest.Name(entry, eligible, math.MaxInt); name != "" {
			detail += fmt.Sprintf(" The nearest is %q.", name)
		}
		warnings = append(warnings, &fault.Problem{
			Summary: "Unmatched Entry in " + l.variable,
			Detail:  detail,
			Warning: true,
		})
	}
	return warnings
}

// looksLike guesses whether an entry is meant for the provider that has these names. Beside
// aws_vpc, "aws_anything" and "asw_vpc" are, and "awscc_vpc" is not. That is why only one typo
// is allowed.
func looksLike(entry string, names []string) bool {
	prefix, _, _ := strings.Cut(entry, "_")
	if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, prefix+"_") }) {
		return true
	}
	return nearest.Name(entry, names, 1) != ""
}
