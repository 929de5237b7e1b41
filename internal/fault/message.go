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
		problem := AsProblem(err)
		messages = append(messages, Message{Warning: problem.Warning, Summary: problem.Summary, Detail: problem.Detail})
	}
	return messages
}

// AsProblem returns the Problem in err. Any other error of the mux's own is about the way in
// which members are put together, and is a warning if it is a harmless conflict.
func AsProblem(err error) *Problem {
	var problem *Problem
	if errors.As(err, &problem) {
		return problem
	}
	problem = Combination(err.Error())
	var conflict *mux.Conflict
	if errors.As(err, &conflict) {
		problem.Warning = conflict.Warning()
	}
	return problem
}

// Summarise returns what interceptors may see of a response that reports an error.
func Summarise(messages []Message) *mux.ReportedError {
	reported := &mux.ReportedError{Diagnostics: make([]mux.Diagnostic, len(messages))}
	for i, m := range messages {
		severity := mux.SeverityError
		if m.Warning {
			severity = mux.SeverityWarning
		}
		reported.Diagnostics[i] = mux.Diagnostic{Severity: severity, Summary: m.Summary}
	}
	return reported
}
