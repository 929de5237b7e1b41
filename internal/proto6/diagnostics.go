package proto6

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/mux"
)

// Diagnostics renders each of the errors joined in err. This is the one place
// where the mux's own errors become diagnostics.
func Diagnostics(err error) []*tfprotov6.Diagnostic {
	var diagnostics []*tfprotov6.Diagnostic
	for _, err := range fault.Split(err) {
		var problem *fault.Problem
		var conflict *mux.Conflict
		if !errors.As(err, &problem) {
			problem = fault.Combination(err.Error())
			problem.Warning = errors.As(err, &conflict) && conflict.Warning()
		}
		severity := tfprotov6.DiagnosticSeverityError
		if problem.Warning {
			severity = tfprotov6.DiagnosticSeverityWarning
		}
		diagnostics = append(diagnostics, &tfprotov6.Diagnostic{Severity: severity, Summary: problem.Summary, Detail: problem.Detail})
	}
	return diagnostics
}

// HasError reports whether any of the diagnostics is an error.
func HasError(diagnostics []*tfprotov6.Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, isError)
}

// ErrorText returns the errors among the diagnostics as plain text.
func ErrorText(diagnostics []*tfprotov6.Diagnostic) string {
	var texts []string
	for _, d := range diagnostics {
		switch {
		case isError(d) && d.Detail == "":
			texts = append(texts, d.Summary)
		case isError(d):
			texts = append(texts, d.Summary+": "+d.Detail)
		}
	}
	return strings.Join(texts, "\n")
}

func isError(d *tfprotov6.Diagnostic) bool {
	return d != nil && d.Severity == tfprotov6.DiagnosticSeverityError
}

func errorDiagnostic(summary string) []*tfprotov6.Diagnostic {
	return []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityError, Summary: summary}}
}

// withoutNil leaves its argument as it is, and returns it if it holds no nil.
func withoutNil(diagnostics []*tfprotov6.Diagnostic) []*tfprotov6.Diagnostic {
	if !slices.Contains(diagnostics, nil) {
		return diagnostics
	}
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d *tfprotov6.Diagnostic) bool { return d == nil })
}
