package compare

// Keeping sensitive values out of findings.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/providermux/providermux/internal/schema/value"
)

const hidden = "(sensitive value)"

// shortestSecret is the least length of a text that is searched for. A shorter one would match
// inside other words.
const shortestSecret = 4

// isSensitive reports whether either side hides an attribute.
//
// One that only the old schema marks as Sensitive passes, and so does a write-only one. One that
// neither marks does not, whatever its name.
func (p Pair) isSensitive(path string) bool {
	return hides(p.Old.Shape.At(path)) || hides(p.Port.Shape.At(path))
}

func hides(shape *value.Shape) bool {
	if shape == nil {
		return false
	}
	return shape.Sensitive || shape.WriteOnly
}

// secrets returns the sensitive texts in some values, the longest first. A member may quote
// one in an error, or copy one to an attribute that is not hidden.
func (p Pair) secrets(values []value.Value) (texts []string) {
	for _, v := range values {
		texts = append(texts, p.secretsIn(p.Old.Shape, v)...)
		texts = append(texts, p.secretsIn(p.Port.Shape, v)...)
	}
	slices.SortFunc(texts, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return slices.DeleteFunc(texts, func(text string) bool { return len(text) < shortestSecret })
}

func (p Pair) secretsIn(shape *value.Shape, v value.Value) (texts []string) {
	for path, part := range value.Walk(shape, v) {
		if part.Kind == value.Bool || len(part.Text) < shortestSecret {
			continue
		}
		if p.isSensitive(path.String()) {
			texts = append(texts, spellings(part)...)
		}
	}
	return texts
}

// spellings returns the forms in which a message may show a value: as it is, escaped for JSON or
// for Go, or one line at a time.
func spellings(v value.Value) []string {
	inJSON := strings.Trim(string(v.JSON()), `"`)
	inGo := strings.Trim(strconv.Quote(v.Text), `"`)
	lines := strings.Split(v.Text, "\n")
	return append([]string{v.Text, inJSON, inGo}, lines...)
}

// redact hides some secrets in a text, and shortens it.
func redact(text string, secrets []string) string {
	for _, secret := range secrets {
		text = strings.ReplaceAll(text, secret, hidden)
	}
	return shortened(text) // only now, since part of a secret would not be recognised
}

var quotedText = regexp.MustCompile(`"(\\.|[^"\\\n])*"`)

// shortened cuts each long quoted text down to its start.
func shortened(text string) string {
	const longest = 80
	return quotedText.ReplaceAllStringFunc(text, func(quoted string) string {
		if runes := []rune(quoted); len(runes) > longest {
			return fmt.Sprintf(`%s..." (%d characters)`, string(runes[:longest/2]), len(runes))
		}
		return quoted
	})
}
