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

// Failure returns the difference in a call, if only one side fails it.
//
// Two errors pass, whatever each says. An error against a success does not.
func (p Pair) Failure(code mux.Code, oldErr, portErr error) (_ Difference, differs bool) {
	oldFails := oldErr != nil
	portFails := portErr != nil
	if oldFails == portFails {
		return Difference{}, false
	}
	return Difference{
		Code:         code,
		Path:         p.sharedPathIn(errors.Join(oldErr, portErr)),
		ByOld:        outcome(oldErr),
		ByPort:       outcome(portErr),
		Explanation:  explainFailure(code, portErr),
		OnlyOldFails: oldFails,
	}, true
}

// PortFailure returns the difference in a call that the port has failed, and the old side has not.
func (p Pair) PortFailure(code mux.Code, portErr error) Difference {
	d, _ := p.Failure(code, nil, portErr)
	return d
}

// sharedPathIn returns the first attribute that an error points at and both sides have, or "".
func (p Pair) sharedPathIn(err error) string {
	for _, m := range Errors(err) {
		if path := PathOf(m); p.Shared(path) {
			return path
		}
	}
	return ""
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

// Crashed reports whether a call failed in a way that its author cannot have meant.
//
// A panic counts, and so does a null that is decoded into a Go string. A validator's error does not.
func Crashed(err error) bool {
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

// outcome words how a call ended, to follow a member's name.
func outcome(err error) string {
	if err == nil {
		return "succeeds"
	}
	if messages := Errors(err); len(messages) > 0 {
		return "fails: " + strings.TrimSuffix(messages[0].Summary+": "+messages[0].Detail, ": ")
	}
	return "gives no usable answer"
}
