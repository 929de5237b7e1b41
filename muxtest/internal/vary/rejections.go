package vary

// Whether it is the port's fault that it rejects a variation.

import (
	"context"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// reportRejection records that only the port fails a call. That is a mere note unless the port has
// crashed, or users can have applied such a configuration.
func (a *attempt) reportRejection(ctx context.Context, s compare.Scenario, code mux.Code, portErr error) {
	if dryrun.Deferred(portErr) {
		return
	}
	isCertain := compare.Crashed(portErr) || a.workedBefore(ctx)
	d := a.failure(code, portErr)
	d.Note = !isCertain
	a.report(s, d)
}

// failure is about the varied attribute where there is only one, wherever the error points.
func (a *attempt) failure(code mux.Code, portErr error) compare.Difference {
	d := a.PortFailure(code, portErr)
	if len(a.Paths) == 1 {
		d.Path = a.Paths[0]
	}
	return d
}

// workedBefore reports whether users can have applied the varied configuration. If not, the port
// may only say sooner what the API has always said.
//
// An unknown value passes, and so does a "" that SDKv2 takes as unset. "" for a required argument
// does not, nor false against a Default of true, nor a configuration that lacks something.
func (a *attempt) workedBefore(ctx context.Context) bool {
	switch a.Way {
	case Unknown, UnknownElement, NullEntry, EmptyEntry:
		return true
	case Emptied:
		return a.meansUnset(ctx)
	case OtherCase:
		return a.oldChecksSpelling(ctx) || a.oldIgnoresEdit(ctx)
	case Padded:
		return a.oldIgnoresEdit(ctx)
	default:
		return false
	}
}

// meansUnset reports whether the old implementation plans the same for the empty value as for
// none, and the port takes none.
//
// "" for a plain optional string passes. "" against a Default of "standard" does not.
func (a *attempt) meansUnset(ctx context.Context) bool {
	// A data source has no plan that would show a Default.
	if a.Old.Key.Kind != mux.Resource {
		return false
	}
	for _, path := range a.Paths {
		if a.Old.Shape.At(path).Required {
			return false
		}
	}
	removal := Variation{Way: Removed, Paths: a.Paths}
	configs := removal.Configs(a.Old.Shape, a.varied)
	if len(configs) == 0 {
		return false
	}
	unset := configs[0]
	if a.Port.Validate(ctx, unset) != nil {
		return false
	}

	forUnset, unsetErr := a.Old.Plan(ctx, dryrun.Object{}, unset)
	forEmpty, emptyErr := a.Old.Plan(ctx, dryrun.Object{}, a.varied)
	if unsetErr != nil || emptyErr != nil {
		return false
	}
	for _, c := range value.Diff(value.Root(a.Old.Shape), forUnset.Planned, forEmpty.Planned) {
		if !c.Cosmetic() {
			return false
		}
	}
	return true
}

// oldChecksSpelling guesses whether the argument has a validator, which has then passed the
// variation on purpose.
//
// An argument that takes "NORTH" and rejects " north " passes. One that takes both does not.
func (a *attempt) oldChecksSpelling(ctx context.Context) bool {
	// With several arguments, the validator may be that of another.
	if len(a.Paths) > 1 {
		return false
	}
	_, takesAnything := a.validConfig(ctx, Variation{Way: Padded, Paths: a.Paths})
	return !takesAnything
}

// oldIgnoresEdit reports whether the old implementation takes the variation to mean the same.
//
// "north" -> "NORTH" passes under a DiffSuppressFunc that ignores case, and not without one.
func (a *attempt) oldIgnoresEdit(ctx context.Context) bool {
	if !a.HasObject() {
		return false
	}
	plan, err := a.Old.Plan(ctx, a.Object.Old, a.varied)
	return err == nil && plan.Action() == dryrun.NoChange
}
