package proto6

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
)

// Diagnostics renders each of the errors joined in err.
func Diagnostics(err error) []*tfprotov6.Diagnostic { return fromMessages(fault.Messages(err)) }

// Messages returns the neutral form of a member's diagnostics.
func Messages(diagnostics []*tfprotov6.Diagnostic) (messages []fault.Message) {
	for _, d := range withoutNil(diagnostics) {
		messages = append(messages, fault.Message{
			Warning: !isError(d),
			Summary: d.Summary,
			Detail:  d.Detail,
			Path:    d.Attribute,
		})
	}
	return messages
}

func fromMessages(messages []fault.Message) (diagnostics []*tfprotov6.Diagnostic) {
	for _, m := range messages {
		severity := tfprotov6.DiagnosticSeverityError
		if m.Warning {
			severity = tfprotov6.DiagnosticSeverityWarning
		}
		diagnostics = append(diagnostics, &tfprotov6.Diagnostic{
			Severity:  severity,
			Summary:   m.Summary,
			Detail:    m.Detail,
			Attribute: m.Path,
		})
	}
	return diagnostics
}

// HasError reports whether any of the diagnostics is an error.
func HasError(diagnostics []*tfprotov6.Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, isError)
}

// reported returns what interceptors see of diagnostics that hold an error, or else nil.
func reported(diagnostics []*tfprotov6.Diagnostic) error {
	if !HasError(diagnostics) {
		return nil
	}
	return fault.Summarise(Messages(diagnostics))
}

// ErrorText returns the errors among the diagnostics as plain text.
func ErrorText(diagnostics []*tfprotov6.Diagnostic) string {
	var texts []string
	for _, d := range diagnostics {
		if !isError(d) {
			continue
		}
		text := d.Summary
		if d.Detail != "" {
			text += ": " + d.Detail
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "\n")
}

// withAdvice returns a copy of the diagnostics in which the first error ends in advice.
func withAdvice(diagnostics []*tfprotov6.Diagnostic, advice string) []*tfprotov6.Diagnostic {
	diagnostics = slices.Clone(diagnostics)
	if i := slices.IndexFunc(diagnostics, isError); i >= 0 {
		advised := *diagnostics[i]
		advised.Detail = strings.TrimLeft(advised.Detail+"\n\n"+advice, "\n")
		diagnostics[i] = &advised
	}
	return diagnostics
}

func isError(d *tfprotov6.Diagnostic) bool {
	return d != nil && d.Severity == tfprotov6.DiagnosticSeverityError
}

func errorDiagnostic(summary string) []*tfprotov6.Diagnostic {
	return []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityError, Summary: summary}}
}

// withoutNil drops nil diagnostics, at which plugin-go would panic. It never changes its
// argument, and returns that if it holds no nil.
func withoutNil(diagnostics []*tfprotov6.Diagnostic) []*tfprotov6.Diagnostic {
	if !slices.Contains(diagnostics, nil) {
		return diagnostics
	}
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d *tfprotov6.Diagnostic) bool { return d == nil })
}
