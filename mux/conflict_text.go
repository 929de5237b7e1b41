package mux

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	maxListed = 20 // differences, in the text of Error

	// The CLIs wrap paragraphs to the terminal but leave indented lines alone, so
	// headings are single long lines and hints are wrapped here.
	hintWidth = 72

	excerptLength = 40 // in runes
	excerptLead   = 20 // how many of those come before the first that differs

	reportIt   = " This is a bug in the provider, not in your configuration: please report it to its developers."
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

		// A run of differences with one cause shares its hint, which follows the last of them.
		nextHasSameHint := i+1 < len(listed) && listed[i+1].Hint == d.Hint
		if !nextHasSameHint {
			writeHint(&out, d.Hint)
		}
	}
	if rest := len(c.Differences) - len(listed); rest > 0 {
		fmt.Fprintf(&out, "\n  ... and %d more", rest)
	}
	return out.String()
}

// heading returns the sentences that come before the list of differences.
func (c *Conflict) heading() string {
	if c.Subject == MigratedType {
		return fmt.Sprintf("The %s %q cannot safely move from %q to %q.", c.Kind, c.Name, c.Members[0], c.Members[1])
	}
	members := fmt.Sprintf("%q and %q", c.Members[0], c.Members[1])
	if c.Subject == TypeNames {
		return members + " both register the same types." + reportIt
	}

	schemas := "provider schemas"
	if c.Subject == ProviderMetaSchema {
		schemas = "provider_meta schemas"
	}
	if !c.Warning() {
		return fmt.Sprintf("%s declare different %s.", members, schemas) + reportIt
	}
	if slices.ContainsFunc(c.Differences, isItemLimit) {
		return fmt.Sprintf("%s set different limits in their %s.", members, schemas) + stillWorks
	}
	return fmt.Sprintf("%s document their %s differently.", members, schemas) + stillWorks
}

func isItemLimit(d Difference) bool {
	return d.Field == FieldMinItems || d.Field == FieldMaxItems
}

// line words one difference, such as `token: optional in "sdkv2", required in "framework"`.
func (c *Conflict) line(d Difference) string {
	path := cmp.Or(d.Path, "(top level)")
	first := d.Values[0]
	second := d.Values[1]

	if d.Field == FieldOwner {
		return fmt.Sprintf("%s: %s in both %q and %q", path, first, c.Members[0], c.Members[1])
	}
	if !valuesExplainThemselves(d.Field) {
		shared := sharedPrefixLength(first, second)
		first = d.Field + " " + excerpt(first, shared)
		second = excerpt(second, shared)
	}
	return fmt.Sprintf("%s: %s in %q, %s in %q", path, first, c.Members[0], second, c.Members[1])
}

// valuesExplainThemselves reports whether a field's values can be read without its name.
// "not sensitive" and "list block" can. The "3" of max_items cannot.
func valuesExplainThemselves(field string) bool {
	switch field {
	case FieldPresence, FieldType, FieldNesting:
		return true
	case FieldRequired, FieldOptional, FieldComputed, FieldSensitive, FieldWriteOnly, FieldDeprecated:
		return true
	default:
		return false
	}
}

// sharedPrefixLength counts the runes that come before the first in which two texts differ.
func sharedPrefixLength(a, b string) int {
	runesOfA := []rune(a)
	runesOfB := []rune(b)
	shorter := min(len(runesOfA), len(runesOfB))
	for i := range shorter {
		if runesOfA[i] != runesOfB[i] {
			return i
		}
	}
	return shorter
}

// excerpt cuts a long text down to the part around one of its runes. The text is in quotes,
// so an end that is cut off gets its quote back.
func excerpt(text string, around int) string {
	runes := []rune(text)
	if len(runes) <= excerptLength {
		return text
	}
	start := max(0, around-excerptLead)
	end := min(len(runes), start+excerptLength)
	cut := string(runes[start:end])
	if start > 0 {
		cut = `"...` + cut
	}
	if end < len(runes) {
		cut += `..."`
	}
	return cut
}

// writeHint writes a hint on lines of its own, indented under its difference.
func writeHint(out *strings.Builder, hint string) {
	width := 0 // of the text on the current line
	for word := range strings.FieldsSeq(hint) {
		fitsOnLine := width > 0 && width+len(" ")+len(word) <= hintWidth
		if fitsOnLine {
			out.WriteString(" " + word)
			width += len(" ") + len(word)
		} else {
			out.WriteString("\n    " + word)
			width = len(word)
		}
	}
}
