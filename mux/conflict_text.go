package mux

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The CLIs wrap paragraphs to the terminal but leave indented lines alone, so
// headings are single long lines and hints are wrapped here.
const (
	maxListed    = 20
	hintWidth    = 72
	excerptRunes = 40
	excerptLead  = 20

	reportIt = " This is a bug in the provider, not in your configuration: please report it to its developers."

	stillWorks = " The provider works as it is."
)

// Error lists the first 20 differences, with their hints, and counts the rest.
func (c *Conflict) Error() string { return c.text(maxListed) }

// FullText is Error with every difference listed.
func (c *Conflict) FullText() string { return c.text(len(c.Differences)) }

func (c *Conflict) text(limit int) string {
	var out strings.Builder
	out.WriteString(c.heading() + "\n")

	listed := c.Differences[:min(len(c.Differences), limit)]
	for i, d := range listed {
		out.WriteString("\n  " + c.line(d))
		// A run of differences with one cause shares its hint.
		if i+1 == len(listed) || listed[i+1].Hint != d.Hint {
			writeHint(&out, d.Hint)
		}
	}
	if rest := len(c.Differences) - len(listed); rest > 0 {
		fmt.Fprintf(&out, "\n  ... and %d more", rest)
	}
	return out.String()
}

func (c *Conflict) heading() string {
	members := fmt.Sprintf("%q and %q", c.Members[0], c.Members[1])
	schemas := "provider schemas"
	switch c.Subject {
	case TypeNames:
		return members + " both register the same types." + reportIt
	case MigratedType:
		return fmt.Sprintf("The %s %q cannot safely move from %q to %q.", c.Kind, c.Name, c.Members[0], c.Members[1])
	case ProviderMetaSchema:
		schemas = "provider_meta schemas"
	case ProviderSchema:
	}

	if !c.Warning() {
		return fmt.Sprintf("%s declare different %s.", members, schemas) + reportIt
	}
	if slices.ContainsFunc(c.Differences, isItemLimit) {
		return fmt.Sprintf("%s set different limits in their %s.", members, schemas) + stillWorks
	}
	return fmt.Sprintf("%s document their %s differently.", members, schemas) + stillWorks
}

func isItemLimit(d Difference) bool { return d.Field == "min_items" || d.Field == "max_items" }

func (c *Conflict) line(d Difference) string {
	path, a, b := cmp.Or(d.Path, "(top level)"), d.Values[0], d.Values[1]
	switch d.Field {
	case "owner":
		return fmt.Sprintf("%s: %s in both %q and %q", path, a, c.Members[0], c.Members[1])
	case "presence", "type", "nesting", "required", "optional", "computed", "sensitive", "write_only", "deprecated":
		// These values explain themselves.
	default:
		a, b = excerpts(a, b)
		a = d.Field + " " + a
	}
	return fmt.Sprintf("%s: %s in %q, %s in %q", path, a, c.Members[0], b, c.Members[1])
}

// excerpts cuts two long texts down to the place where they part.
func excerpts(a, b string) (string, string) {
	x, y := []rune(a), []rune(b)
	shared := 0
	for shared < len(x) && shared < len(y) && x[shared] == y[shared] {
		shared++
	}
	return excerpt(x, shared), excerpt(y, shared)
}

func excerpt(text []rune, at int) string {
	if len(text) <= excerptRunes {
		return string(text)
	}
	start := max(0, at-excerptLead)
	end := min(len(text), start+excerptRunes)
	cut := string(text[start:end])
	if start > 0 {
		cut = `"...` + cut
	}
	if end < len(text) {
		cut += `..."`
	}
	return cut
}

func writeHint(out *strings.Builder, hint string) {
	column := hintWidth
	for word := range strings.FieldsSeq(hint) {
		if column+1+len(word) > hintWidth {
			out.WriteString("\n   ")
			column = -1
		}
		out.WriteString(" " + word)
		column += 1 + len(word)
	}
}
