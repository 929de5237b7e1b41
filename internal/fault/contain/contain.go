// Package contain runs provider code so that a panic in it becomes an error.
package contain

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/mux"
)

const (
	module    = "github.com/providermux/providermux/"
	maxFrames = 12
)

// Recover stores a panic during call in *err. It must be deferred.
func Recover(err *error, call mux.Call) {
	if value := recover(); value != nil {
		*err = panicked(fault.Describe(call), value)
	}
}

// Call runs f, and returns a panic in it as an error that blames who.
func Call(who func() string, f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = panicked(who(), value)
		}
	}()
	return f()
}

// Go is Call on a goroutine of its own, which also contains runtime.Goexit, as t.Fatal
// calls it. The channel always gets the outcome.
func Go(who func() string, f func() error) <-chan error {
	outcome := make(chan error, 1)
	go func() {
		returned := false
		defer func() {
			if !returned {
				outcome <- panicked(who(), "Its goroutine was ended by runtime.Goexit, as t.Fatal does.")
			}
		}()
		outcome <- Call(who, f)
		returned = true
	}()
	return outcome
}

// Before 0.14, Terraform takes these words anywhere in its output for a crash of its own.
var withoutCrashMarkers = strings.NewReplacer("panic:", "panic -", "fatal error:", "fatal error -")

// panicked describes a panic. It must be called while that is in progress, to see its stack.
func panicked(who string, value any) *fault.Problem {
	trace := withoutCrashMarkers.Replace(fmt.Sprintf("%v\n%s", value, providerStack()))
	return &fault.Problem{
		Summary: "Provider Panic",
		Detail:  fmt.Sprintf("%s panicked. %s\n\n%s", who, fault.ReportIt, fault.Indent(trace)),
		Origin:  fault.Panic,
	}
}

// providerStack returns the frames of the panic in progress, from the one that
// panicked out to the provider's outermost.
func providerStack() string {
	pcs := make([]uintptr, 128)
	count := runtime.Callers(1, pcs)
	frames := runtime.CallersFrames(pcs[:count])

	var stack []runtime.Frame
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if isOurs(frame) && len(stack) > 0 {
			break // this is where the mux called the provider
		}
		if !isOurs(frame) && !strings.HasPrefix(frame.Function, "runtime.") {
			stack = append(stack, frame)
		}
	}
	// The SDK's outer frames only say how it reached the provider. They stay if there is nothing else.
	if slices.ContainsFunc(stack, func(f runtime.Frame) bool { return !isSDK(f) }) {
		for isSDK(stack[len(stack)-1]) {
			stack = stack[:len(stack)-1]
		}
	}

	var out strings.Builder
	for _, frame := range stack[:min(len(stack), maxFrames)] {
		fmt.Fprintf(&out, "\n%s\n    %s:%d", frame.Function, frame.File, frame.Line)
	}
	return out.String()
}

// isOurs reports whether a frame is the mux's own.
func isOurs(frame runtime.Frame) bool {
	return strings.HasPrefix(frame.Function, module+"internal/") ||
		strings.HasPrefix(frame.Function, module+"tf5muxserver.") ||
		strings.HasPrefix(frame.Function, module+"tf6muxserver.")
}

// isSDK reports whether a frame is in an SDK, or in package sdkv2, which stands in for one.
func isSDK(frame runtime.Frame) bool {
	return strings.HasPrefix(frame.Function, "github.com/hashicorp/terraform-plugin-") ||
		strings.HasPrefix(frame.Function, module+"sdkv2.")
}
