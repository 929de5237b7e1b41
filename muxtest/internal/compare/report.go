package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A Scenario is what was put to both implementations.
type Scenario struct {
	Title         string // follows "Scenario:"
	State, Config value.Value
	// Real holds every real value that was in play. What is sensitive in them is hidden
	// wherever it shows. Made-up values need no such care.
	Real []value.Value
}

// An Observation is a difference, and where it was seen.
type Observation struct {
	Pair
	Scenario
	Difference
}

// Finding words the cause for the author.
func (c Cause) Finding() *mux.Finding {
	o := c.Observations[0]
	secrets := o.secrets(o.Real)

	paragraphs := []string{"Scenario: " + o.Title + "."}
	if !o.Config.IsNull() {
		config := o.hcl(excerpt(o.Config, o.Path, o.Old.Shape))
		paragraphs = append(paragraphs, fault.Indent(redact(config, secrets)))
	}
	stored := excerpt(o.State, o.Path, nil)
	if o.Path != "" && len(stored.Fields) > 0 {
		state := o.expression(value.Root(o.Old.Shape), stored)
		if o.portHasOtherState() {
			state += ", where the port has " + o.show(*o.Change, o.Change.From)
		}
		paragraphs = append(paragraphs, "In the state: "+redact(state, secrets))
	}
	outcomes := fmt.Sprintf("%q %s\n%q %s", o.Old.Member.Name, o.ByOld, o.Port.Member.Name, o.ByPort)
	paragraphs = append(paragraphs, fault.Indent(redact(outcomes, secrets)))
	paragraphs = append(paragraphs, fmt.Sprintf("Likely cause: %s.\nFix: %s", o.Cause, o.Fix))
	return c.finding(strings.Join(paragraphs, "\n\n"))
}

// portHasOtherState reports whether the port plans a top-level attribute from another value than
// the scenario shows, since each side keeps a state of its own.
func (o Observation) portHasOtherState() bool {
	if o.Change == nil || !o.Change.Path.Parent().IsRoot() {
		return false
	}
	return o.Change.From.IsNull() != o.State.Fields[o.Path].IsNull()
}

// Reference words a cause that another test has explained.
func (c Cause) Reference(test string) *mux.Finding {
	return c.finding(fmt.Sprintf("The cause is the one that %s explains.", test))
}

// finding ends an explanation with the other attributes that it goes for, and the way to accept them.
func (c Cause) finding(explanation string) *mux.Finding {
	first := c.Observations[0]
	lines := []string{explanation}
	if others := c.otherPaths(); len(others) > 0 {
		lines = append(lines, "The same goes for: "+strings.Join(others, ", ")+".")
	}
	lines = append(lines, acceptAdvice(c.acceptEntries()...))
	if first.Replaces {
		const advice = "The guard then still refuses the replacement. To allow that too, add %q instead."
		lines = append(lines, fmt.Sprintf(advice, first.Path))
	}
	return first.newFinding(first.Difference, strings.Join(lines, "\n"))
}

func (c Cause) otherPaths() (paths []string) {
	for _, o := range c.Observations {
		if o.Path != c.Observations[0].Path {
			paths = append(paths, o.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// acceptEntries returns the narrowest entries that together silence the cause.
func (c Cause) acceptEntries() (entries []string) {
	for _, o := range slices.Concat(c.Observations, c.repeats) {
		entries = append(entries, migrate.AcceptEntry(o.Code, o.Path))
	}
	slices.Sort(entries)
	return slices.Compact(entries)
}

func acceptAdvice(entries ...string) string {
	return fmt.Sprintf(`If this is intended, add "%s" to the migration's Accept.`, strings.Join(entries, `", "`))
}

func (p Pair) newFinding(d Difference, detail string) *mux.Finding {
	key := p.Old.Key
	f := &mux.Finding{
		Code:     d.Code,
		Severity: d.severity(),
		Member:   p.Port.Member.Name,
		Kind:     key.Kind,
		Name:     key.Name,
		Path:     d.Path,
		Summary:  fmt.Sprintf("The port of the %s differs", key),
		Detail:   detail,
	}
	if d.Note {
		f.Summary = fmt.Sprintf("A note on the port of the %s", key)
	}
	if d.Path != "" {
		f.Summary += ", in " + d.Path
	}
	return f
}

func (d Difference) severity() mux.Severity {
	if d.Note {
		return mux.SeverityNote
	}
	return mux.SeverityError
}

// excerpt cuts an object down to the attribute that a path starts with, and to those that a
// schema requires. With a schema, a small object stays whole.
func excerpt(object value.Value, path string, shape *value.Shape) value.Value {
	const small = 8
	set := 0
	kept := map[string]value.Value{}
	for name, v := range object.Fields {
		if v.IsNull() {
			continue
		}
		set++
		attribute := shape.At(name)
		required := attribute != nil && attribute.Required
		if required || value.Within(path, name) {
			kept[name] = v
		}
	}
	showsAll := set <= small || path == ""
	if shape != nil && showsAll {
		return object
	}
	return value.KeyedOf(kept)
}

// Remark returns a finding that is only worth knowing, unless the author has accepted it.
func (p Pair) Remark(code mux.Code, text string) mux.Findings {
	if p.Accepted.Silences(code, "") {
		return nil
	}
	return mux.Findings{p.newFinding(Difference{Code: code, Note: true}, text)}
}

// NothingCompared returns the failure of a check that had no plan to compare, unless the author has accepted it.
func (p Pair) NothingCompared(text string) mux.Findings {
	if p.Accepted.Silences(mux.CodeNotTried, "") {
		return nil
	}
	detail := text + "\n\n" + acceptAdvice(string(mux.CodeNotTried))
	f := p.newFinding(Difference{Code: mux.CodeNotTried}, detail)
	f.Summary = fmt.Sprintf("No plan of the %s could be compared", p.Old.Key)
	return mux.Findings{f}
}
