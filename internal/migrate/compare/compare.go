// Package compare says how a port differs from the old implementation, given what each
// made of the same scenario, and words that as findings. It looks only at attributes that
// both have: the others are the audit's business.
package compare

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A Pair is the two implementations of a migrating type.
type Pair struct {
	Old, Port shadow.Shadow
	Accepted  migrate.Accepted
}

// NewPair returns the pair of a type that migrates, if both members have a schema for it.
func NewPair(ctx context.Context, members migrate.Members, key router.Key, client migrate.Client) (_ Pair, found bool) {
	m := members.Migration(key)
	old, oldErr := shadow.New(ctx, members.Of(m.Old, key), client)
	port, portErr := shadow.New(ctx, members.Of(m.New, key), client)
	return Pair{old, port, m.Accept}, oldErr == nil && portErr == nil
}

// A Difference is one way in which the two behave differently.
type Difference struct {
	Code          mux.Code
	Path          string
	ByOld, ByPort string // what each did
	shadow.Explanation
	// Note marks one that users may never meet, or that could not be made sure of.
	Note bool
	// Lax marks a call that only the old implementation fails. That hides no other difference.
	Lax bool
	// Change is one that the port plans, if that is the difference.
	Change *value.Change
}

// Shared reports whether both store an attribute, with one type.
func (p Pair) Shared(path string) bool {
	return shadow.Comparable(p.Old.Shape, p.Port.Shape, path) && !p.Port.Shape.At(path).WriteOnly
}

// Failure returns the difference in a call that only one side fails.
func (p Pair) Failure(code mux.Code, oldErr, portErr error) (d Difference, differs bool) {
	if (oldErr == nil) == (portErr == nil) {
		return d, false
	}
	d = Difference{Code: code, Lax: portErr == nil, ByOld: outcome(oldErr), ByPort: outcome(portErr), Explanation: explainFailure(code, portErr)}
	for _, m := range Errors(errors.Join(oldErr, portErr)) {
		if path := PathOf(m); d.Path == "" && p.Shared(path) {
			d.Path = path
		}
	}
	return d, true
}

// Errors returns what a failed call said.
func Errors(err error) (messages []fault.Message) {
	var failure *shadow.Failure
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
	var failure *shadow.Failure
	return errors.As(err, &failure) && fault.OriginOf(failure.Answer.Err) == fault.Panic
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

// Values returns the differences between two states of one object, or two results of a
// data source. Only in those do users see empty apart from null.
func (p Pair) Values(step migrate.Step, old, port value.Value) (differences []Difference) {
	dataSource := p.Old.Key.Kind == mux.DataSource
	for _, c := range value.Diff(value.Root(p.Port.Shape), p.Port.Shape.State(old), p.Port.Shape.State(port)) {
		path := c.Path.String()
		// An upgrader may well fill in what the old one left out.
		if !p.Shared(path) || c.Cosmetic() && !dataSource || step == migrate.Upgrade && c.From.Empty() {
			continue
		}
		differences = append(differences, Difference{
			Code: mux.CodeValueDiffers, Path: path, Explanation: explainValue(step, c),
			ByOld: "has " + p.show(c, c.From), ByPort: "has " + p.show(c, c.To),
		})
	}
	return differences
}

// Unfit returns the arguments in a configuration that the CLI itself would reject for the port.
func (p Pair) Unfit(config value.Value) (differences []Difference) {
	for path, part := range value.Walk(p.Old.Shape, config) {
		dotted := path.String()
		if ported := p.Port.Shape.At(dotted); dotted != "" && !part.IsNull() && (ported == nil || !ported.Configurable) {
			differences = append(differences, Difference{
				Code: mux.CodeValidation, Path: dotted, ByOld: "takes it", ByPort: "has no such argument, so the CLI rejects it",
				Explanation: shadow.Explanation{Cause: "the argument was dropped, or made read-only", Fix: "Keep it, as Optional."},
			})
		}
	}
	return differences
}

// Existence returns the difference in a read after which only one side has the object.
func Existence(old, port value.Value) []Difference {
	const gone, kept = "finds that the object is gone", "keeps it in the state"
	switch {
	case old.IsNull() && !port.IsNull():
		return []Difference{{Code: mux.CodeExistence, ByOld: gone, ByPort: kept, Explanation: shadow.Explanation{
			Cause: "a blank id does not remove an object in the framework, so it would never be created again",
			Fix:   "Call resp.State.RemoveResource in Read.",
		}}}
	case port.IsNull() && !old.IsNull():
		return []Difference{{Code: mux.CodeExistence, ByOld: kept, ByPort: gone, Explanation: shadow.Explanation{
			Cause: "its Read does not find the object from the stored state, so it would be created a second time",
			Fix:   "Look the object up as the old Read does, by the same id.",
		}}}
	}
	return nil
}

// show returns one side of a change as HCL, unless it is sensitive.
func (p Pair) show(c value.Change, v value.Value) string {
	if c.NullEntry && v.IsNull() {
		return "no value in a map entry"
	}
	return p.expression(c.Path, v)
}
