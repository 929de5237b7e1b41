package mux

import (
	"context"
	"errors"
	"strings"
)

// A Call describes one call to a member.
type Call struct {
	// RPC is the method, such as [RPCApplyResourceChange]. Interceptors see the
	// protocol 6 name under either protocol.
	RPC string
	// Kind and Name identify the type. Both are zero for a call that concerns
	// the whole provider, such as ConfigureProvider.
	Kind Kind
	Name string
	// Member names the member that receives the call.
	Member string
}

// An Interceptor runs around a call to a member, including the calls that the
// mux makes for itself. It must be safe for concurrent use.
//
// It calls next, with ctx or a context derived from it, and returns next's
// error, which is nil only if the call succeeded. For a stream, next returns
// when the stream ends. The member is called once, however often next is.
//
// To refuse a call, return an error without calling next. The user sees its
// text in a diagnostic, and state is left as it was. Once the member has
// answered, its answer stands: a later error or panic is only a warning,
// because failing a finished create would have the object destroyed. A stream
// does fail, since it may have been cut short.
//
// An interceptor sees StopProvider, but can neither refuse it nor hold it up.
type Interceptor func(ctx context.Context, call Call, next func(context.Context) error) error

// Use errors.Is with these on the error that next returns to an [Interceptor].
var (
	// ErrReported says that the member's response reports an error. errors.As then
	// gives a [*ReportedError].
	ErrReported = errors.New("the member reported an error")
	// ErrPanicked says that the member, or an interceptor further in, panicked.
	ErrPanicked = errors.New("the member panicked")
)

// A ReportedError is a response that holds an error, or the first such item of a stream.
type ReportedError struct {
	Diagnostics []Diagnostic
}

// A Diagnostic is an error or a warning from a member, as an [Interceptor] sees it. It lacks
// the detail, which often quotes values. The summary is the member's own text, and may quote
// them too: SDKv2's diag.FromErr puts a whole error there.
type Diagnostic struct {
	Severity Severity
	Summary  string
}

// Error lists the summaries of the errors.
func (e *ReportedError) Error() string {
	var summaries []string
	for _, d := range e.Diagnostics {
		if d.Severity == SeverityError {
			summaries = append(summaries, d.Summary)
		}
	}
	return ErrReported.Error() + ": " + strings.Join(summaries, "; ")
}

// Unwrap returns [ErrReported].
func (e *ReportedError) Unwrap() error { return ErrReported }
