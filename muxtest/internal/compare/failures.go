package compare

// Calls that only one side fails.

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

// Failure returns the difference in a call that only one side fails.
func (p Pair) Failure(code mux.Code, oldErr, portErr error) (d Difference, differs bool) {
	if (oldErr == nil) == (portErr == nil) {
		return d, false
	}
	d = Difference{
		Code:        code,
		ByOld:       outcome(oldErr),
		ByPort:      outcome(portErr),
		Explanation: explainFailure(code, portErr),
		Lax:         portErr == nil,
	}
	for _, m := range Errors(errors.Join(oldErr, portErr)) {
		if path := PathOf(m); p.Shared(path) {
			d.Path = path
			break
		}
	}
	return d, true
}

// Errors returns what a failed call said.
func Errors(err error) (messages []fault.Message) {
	var failure *dryrun.Failure
	if !errors.As(err, &failure) {
		return nil
	}
	for _, m := range append(fault.Messages(failure.Answer.Err), failure.Answer.Messages...) {
		if !m.Warning {
			messages = append(messages, m)
		}
	}
	return messages
}

// Says reports whether a call failed with an error that matches.
func Says(err error, match func(fault.Message) bool) bool {
	return slices.ContainsFunc(Errors(err), match)
}

// Panicked reports whether a call failed by a panic.
func Panicked(err error) bool {
	var failure *dryrun.Failure
	return errors.As(err, &failure) && fault.OriginOf(failure.Answer.Err) == fault.Panic
}

// BrokeDown reports whether a call failed in a way that its author cannot have meant.
func BrokeDown(err error) bool {
	return Panicked(err) || Says(err, sdktext.MisreadsValue)
}

// PathOf returns the dotted path that a message points at.
func PathOf(m fault.Message) (path string) {
	for _, step := range m.Path.Steps() {
		if name, ok := step.(tftypes.AttributeName); ok {
			path = tree.Join(path, string(name))
		}
	}
	return path
}

func outcome(err error) string {
	if err == nil {
		return "succeeds"
	}
	if messages := Errors(err); len(messages) > 0 {
		return "fails: " + strings.TrimSuffix(messages[0].Summary+": "+messages[0].Detail, ": ")
	}
	return "gives no usable answer"
}
