package compare

// Sorting what was observed into causes.

import (
	"cmp"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// A Cause is the differences in one type that need the same fix. They are all errors, or all notes.
type Cause struct {
	// Observations has one for each attribute. The first stands for them all.
	Observations []Observation
	// repeats are the other ways in which those attributes were seen to differ.
	repeats []Observation
}

// A CauseKey is the same for causes that one explanation will do for.
type CauseKey struct {
	key  router.Key
	fix  string
	note bool
	// The fix of a failure is general, so these tell one from another.
	code mux.Code
	path string
}

// Key returns the cause's key.
func (c Cause) Key() CauseKey {
	o := c.Observations[0]
	key := CauseKey{key: o.Old.Key, fix: o.Fix, note: o.Note}
	if o.isFailure() {
		key.code = o.Code
		key.path = o.Path
	}
	return key
}

// Findings words the observations that the author has not accepted, once for each cause.
func Findings(observations []Observation) (findings mux.Findings) {
	for _, cause := range Causes(observations) {
		findings = append(findings, cause.Finding())
	}
	return findings
}

// Causes sorts the observations that the author has not accepted. An attribute is reported for
// the first of them that is no mere note.
func Causes(observations []Observation) (causes []Cause) {
	observations = slices.DeleteFunc(slices.Clone(observations), func(o Observation) bool {
		return o.Accepted.Silences(o.Code, o.Path)
	})
	slices.SortStableFunc(observations, func(a, b Observation) int {
		return cmp.Compare(a.severity(), b.severity())
	})

	for _, o := range observations {
		if i := slices.IndexFunc(causes, o.repeats); i >= 0 {
			if o.Note == causes[i].Observations[0].Note {
				causes[i].repeats = append(causes[i].repeats, o)
			}
			continue
		}
		if i := slices.IndexFunc(causes, o.sharesFix); i >= 0 {
			causes[i].Observations = append(causes[i].Observations, o)
			continue
		}
		causes = append(causes, Cause{Observations: []Observation{o}})
	}
	return causes
}

// repeats reports whether o is most likely another symptom of a cause.
func (o Observation) repeats(c Cause) bool {
	return slices.ContainsFunc(c.Observations, o.hasSameCause)
}

// hasSameCause guesses whether two observations are symptoms of one mistake.
//
// A replacement for rule.zone and another value in rule are. A failure to validate rule is a
// mistake of its own, and so is an update where a rule is removed.
func (o Observation) hasSameCause(other Observation) bool {
	if other.Old.Key != o.Old.Key {
		return false
	}
	if other.OnlyOldFails != o.OnlyOldFails {
		return false
	}
	if o.Path == "" || other.Path == "" {
		return other.Path == o.Path && other.Code == o.Code
	}
	if o.isFailure() != other.isFailure() {
		return false
	}
	if o.isFailure() {
		return other.Path == o.Path
	}
	if o.isAboutWholeBlock() != other.isAboutWholeBlock() {
		return false
	}
	return dryrun.Overlap(other.Path, o.Path)
}

// isAboutWholeBlock reports whether the fix goes on a block, and not on the arguments inside it.
func (d Difference) isAboutWholeBlock() bool {
	return d.Explanation == lostForceNewOfBlock
}

// sharesFix reports whether o needs the fix of a cause, at another attribute.
//
// Two arguments that have each lost their ForceNew share a fix. An error and a note never do.
func (o Observation) sharesFix(c Cause) bool {
	first := c.Observations[0]
	if first.Path == "" || o.Path == "" {
		return false
	}
	if first.Old.Key != o.Old.Key {
		return false
	}
	return first.Fix == o.Fix && first.Note == o.Note
}

// isFailure reports whether the difference is that one side rejects an input.
func (d Difference) isFailure() bool {
	// The plans of such an argument differ for the same reason.
	if d.Explanation == droppedArgument {
		return false
	}
	return slices.Contains([]mux.Code{mux.CodeValidation, mux.CodeReadFails, mux.CodePlanFails}, d.Code)
}
