package compare

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A Scenario is what was put to both implementations.
type Scenario struct {
	Title         string // follows "Scenario:"
	State, Config value.Value
	// Real holds every real value that was in play. What is sensitive in them is blotted
	// out wherever it shows. Made-up values need no such care.
	Real []value.Value
}

// An Observation is a difference, and where it was seen.
type Observation struct {
	Pair
	Scenario
	Difference
}

// Findings words the observations that the author has not accepted, once for each cause. An
// attribute is reported for the first of them that is no mere note, and attributes of one
// type that need the same fix are reported together.
func Findings(observations []Observation) (findings mux.Findings) {
	observations = slices.DeleteFunc(slices.Clone(observations), func(o Observation) bool { return o.Accepted.Silences(o.Code, o.Path) })
	slices.SortStableFunc(observations, func(a, b Observation) int { return cmp.Compare(a.severity(), b.severity()) })

	var groups [][]Observation
	for _, o := range observations {
		sameType := func(other Observation) bool { return other.Old.Key == o.Old.Key && other.Lax == o.Lax }
		repeats := func(other Observation) bool {
			if o.Path == "" || other.Path == "" {
				return sameType(other) && other.Path == o.Path && other.Code == o.Code
			}
			return sameType(other) && shadow.Overlap(other.Path, o.Path)
		}
		if slices.ContainsFunc(groups, func(group []Observation) bool { return slices.ContainsFunc(group, repeats) }) {
			continue
		}
		i := slices.IndexFunc(groups, func(group []Observation) bool {
			first := group[0]
			return sameType(first) && first.Code == o.Code && first.Fix == o.Fix && first.Note == o.Note && first.Path != "" && o.Path != ""
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], o)
	}
	for _, group := range groups {
		findings = append(findings, group[0].finding(group[1:]))
	}
	return findings
}

func (d Difference) severity() mux.Severity {
	if d.Note {
		return mux.SeverityNote
	}
	return mux.SeverityError
}

func (o Observation) finding(alike []Observation) *mux.Finding {
	p, s, d := o.Pair, o.Scenario, o.Difference
	key, old, port := p.Old.Key, p.Old.Member.Name, p.Port.Member.Name
	f := &mux.Finding{
		Code: d.Code, Severity: d.severity(), Member: port, Kind: key.Kind, Name: key.Name, Path: d.Path,
		Summary: fmt.Sprintf("The port of the %s differs", key),
	}
	if d.Note {
		f.Summary = fmt.Sprintf("A note on the port of the %s", key)
	}
	if d.Path != "" {
		f.Summary += ", in " + d.Path
	}

	secrets := p.secrets(s.Real)
	blot := func(text string) string {
		for _, secret := range secrets {
			text = strings.ReplaceAll(text, secret, hidden)
		}
		return shortened(text) // only now, since part of a secret would not be recognised
	}
	paragraphs := []string{"Scenario: " + s.Title + "."}
	if !s.Config.IsNull() {
		paragraphs = append(paragraphs, fault.Indent(blot(p.hcl(around(s.Config, d.Path, p.Old.Shape)))))
	}
	if stored := around(s.State, d.Path, nil); d.Path != "" && len(stored.Fields) > 0 {
		paragraphs = append(paragraphs, "In the state: "+blot(p.expression(value.Root(p.Old.Shape), stored)))
	}
	paragraphs = append(paragraphs, fault.Indent(blot(fmt.Sprintf("%q %s\n%q %s", old, d.ByOld, port, d.ByPort))),
		fmt.Sprintf("Likely cause: %s.\nFix: %s\nIf this is intended, add %q to the migration's Accept.", d.Cause, d.Fix, cmp.Or(d.Path, string(d.Code))))
	if len(alike) > 0 {
		paths := make([]string, len(alike))
		for i, other := range alike {
			paths[i] = other.Path
		}
		slices.Sort(paths)
		paragraphs = append(paragraphs, "The same goes for: "+strings.Join(paths, ", ")+".")
	}
	f.Detail = strings.Join(paragraphs, "\n\n")
	return f
}

var longText = regexp.MustCompile(`"(\\.|[^"\\\n])*"`)

// shortened cuts each long quoted text down to its start.
func shortened(text string) string {
	const longest = 80
	return longText.ReplaceAllStringFunc(text, func(quoted string) string {
		if runes := []rune(quoted); len(runes) > longest {
			return fmt.Sprintf(`%s..." (%d characters)`, string(runes[:longest/2]), len(runes))
		}
		return quoted
	})
}

// around cuts an object down to the attribute that a path starts with, and to those that a
// schema requires. With a schema, a small object stays whole.
func around(object value.Value, path string, shape *value.Shape) value.Value {
	const small = 8
	set, kept := 0, map[string]value.Value{}
	for name, v := range object.Fields {
		if v.Blank() && v.Kind != value.String && !value.Within(path, name) {
			continue
		}
		if set++; !v.IsNull() && (value.Within(path, name) || shape != nil && shape.At(name) != nil && shape.At(name).Required) {
			kept[name] = v
		}
	}
	if shape != nil && (set <= small || path == "") {
		return object
	}
	return value.KeyedOf(kept)
}

// Remark returns a finding that is only worth knowing, unless the author has accepted it.
func (p Pair) Remark(code mux.Code, text string) mux.Findings {
	if p.Accepted.Silences(code, "") {
		return nil
	}
	key := p.Old.Key
	return mux.Findings{{
		Code: code, Severity: mux.SeverityNote, Member: p.Port.Member.Name, Kind: key.Kind, Name: key.Name,
		Summary: fmt.Sprintf("A note on the port of the %s", key), Detail: text,
	}}
}
