package fault

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/mux"
)

// A Message is a member's diagnostic, of either protocol. Its text may hold values.
type Message struct {
	Warning         bool
	Summary, Detail string
	Path            *tftypes.AttributePath
}

// Messages renders each of the errors joined in err. This is the one place where the
// mux's own errors become diagnostics.
func Messages(err error) (messages []Message) {
	for _, err := range Split(err) {
		var problem *Problem
		var conflict *mux.Conflict
		if !errors.As(err, &problem) {
			problem = Combination(err.Error())
			problem.Warning = errors.As(err, &conflict) && conflict.Warning()
		}
		messages = append(messages, Message{Warning: problem.Warning, Summary: problem.Summary, Detail: problem.Detail})
	}
	return messages
}

// Summarise returns what interceptors may see of a response that reports an error.
func Summarise(messages []Message) *mux.ReportedError {
	reported := &mux.ReportedError{Diagnostics: make([]mux.Diagnostic, len(messages))}
	for i, m := range messages {
		if reported.Diagnostics[i] = (mux.Diagnostic{Severity: mux.SeverityError, Summary: m.Summary}); m.Warning {
			reported.Diagnostics[i].Severity = mux.SeverityWarning
		}
	}
	return reported
}
