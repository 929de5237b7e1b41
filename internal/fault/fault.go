// Package fault describes what can go wrong between a mux and its members. It knows no
// protocol: the mux makes a diagnostic of each [Problem].
package fault

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/providermux/providermux/mux"
)

const (
	// InvalidCombination is the summary of every problem with the way in which
	// members are put together. Log filters and tests rely on its wording.
	InvalidCombination = "Invalid Provider Server Combination"

	// ReportIt tells users that a problem is not theirs to fix.
	ReportIt = "This is a bug in the provider, not in your configuration: please report it to its developers."
)

// Ways in which a member fails to answer. [Unanswered] explains them to users.
var (
	ErrNoResponse     = errors.New("returned no response")
	ErrNotImplemented = errors.New("is not implemented")
	ErrNilEvent       = errors.New("sent an event with no content")
)

// A Problem is an error that is fit to show as a diagnostic. The mux puts no configuration or
// state value in one, though Detail may quote a member.
type Problem struct {
	Code    mux.Code // for a finding; CodeMemberFailed if left out
	Member  string   // for a finding, where that cannot be told from who was asked
	Summary string
	Detail  string
	Warning bool
	Origin  Origin
	Cause   error
}

// An Origin tells apart the problems that callers treat differently.
type Origin int

// The origins.
const (
	Mux         Origin = iota // the member was not called
	NoResponse                // the member gave no usable answer
	GoError                   // the member returned Cause
	Panic                     // the member panicked
	Diagnostics               // the member's response reports errors
)

func (p *Problem) Error() string { return p.Summary + ": " + p.Detail }

func (p *Problem) Unwrap() error { return p.Cause }

// Is lets interceptors recognise a panic, with errors.Is(err, mux.ErrPanicked).
func (p *Problem) Is(target error) bool { return target == mux.ErrPanicked && p.Origin == Panic }

// OriginOf returns the origin of the Problem in err, or Mux if there is none.
func OriginOf(err error) Origin {
	var p *Problem
	if errors.As(err, &p) {
		return p.Origin
	}
	return Mux
}

// Combination returns a problem with the way in which members are put together.
func Combination(detail string) *Problem {
	return &Problem{Summary: InvalidCombination, Detail: detail}
}

// CodedCombination is Combination for a problem that has a code, and a member to fix.
func CodedCombination(code mux.Code, member, detail string) *Problem {
	return &Problem{Code: code, Member: member, Summary: InvalidCombination, Detail: detail}
}

// Describe names the RPC, the type and the member of a call.
func Describe(call mux.Call) string {
	if call.Kind == 0 {
		return fmt.Sprintf("%s in %q", call.RPC, call.Member)
	}
	return fmt.Sprintf("%s of %s %q in %q", call.RPC, call.Kind, call.Name, call.Member)
}

// Unanswered explains why a call that reached a member has no response.
func Unanswered(call mux.Call, err error) *Problem {
	if errors.Is(err, ErrNoResponse) || errors.Is(err, ErrNotImplemented) || errors.Is(err, ErrNilEvent) {
		return &Problem{
			Summary: "Invalid Provider Response",
			Detail:  fmt.Sprintf("%s %v. %s", Describe(call), err, ReportIt),
			Origin:  NoResponse,
		}
	}
	return &Problem{
		Summary: "Provider Call Failed",
		Detail:  fmt.Sprintf("%s failed: %v", Describe(call), err),
		Origin:  GoError,
		Cause:   err,
	}
}

// Reported attributes a response's error diagnostics, given as text, to the
// member that sent them.
func Reported(call mux.Call, text string) *Problem {
	return &Problem{
		Summary: "Provider Call Failed",
		Detail:  fmt.Sprintf("%s reported:\n\n%s", Describe(call), Indent(text)),
		Origin:  Diagnostics,
	}
}

// BrokenApply tells the user where an apply that broke off has left them. The result
// is never a Go error.
func BrokenApply(err error, create bool) error {
	var problem *Problem
	if !errors.As(err, &problem) || problem.Origin == Mux {
		return err
	}
	aftermath := "The state is kept as it was, but the object may have changed. Plan again to see."
	if create {
		aftermath = "The object may exist untracked. Look for it, and import or delete it, before you apply again."
	}
	return &Problem{Summary: problem.Summary, Detail: problem.Detail + "\n\n" + aftermath}
}

// NotCalled is for a call that failed because another did, such as a fetch of the schema. It
// returns that failure with the origin Mux, since this call never reached its member.
func NotCalled(err error) error {
	var problem *Problem
	if !errors.As(err, &problem) {
		return err
	}
	return &Problem{Summary: problem.Summary, Detail: problem.Detail, Cause: problem.Cause}
}

// BadRequest refuses a request that no client should have sent.
func BadRequest(rpc, reason string) *Problem {
	return &Problem{
		Summary: "Invalid Provider Request",
		Detail:  fmt.Sprintf("The %s request %s. This is a bug in the program that called the provider.", rpc, reason),
	}
}

// Cancelled explains that ctx ended while its caller was waiting.
func Cancelled(ctx context.Context, awaited string) *Problem {
	return &Problem{
		Summary: "Request Cancelled",
		Detail:  fmt.Sprintf("The request ended while waiting for %s: %v.", awaited, ctx.Err()),
		Cause:   ctx.Err(),
	}
}

// Indent shifts text to the right, which also keeps the CLIs from wrapping it.
func Indent(text string) string {
	return "  " + strings.ReplaceAll(text, "\n", "\n  ")
}

// Split returns the errors that were joined into err, at any depth.
func Split(err error) []error {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	var errs []error
	for _, part := range joined.Unwrap() {
		errs = append(errs, Split(part)...)
	}
	return errs
}
