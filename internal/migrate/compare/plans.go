package compare

// Two plans are compared by what each changes, not by what each ends with. So a value in
// which the two states already differ is not reported a second time.

import (
	"fmt"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// Plans returns the differences that a user would see between two plans of one change.
func (p Pair) Plans(old, port shadow.Plan) []Difference {
	// The CLI may yet drop these, and what it does with the old plan is the measure.
	doubted := map[string]bool{}
	old.Causes = slices.DeleteFunc(slices.Clone(old.Causes), func(c shadow.Cause) bool {
		doubted[c.Path.String()] = doubted[c.Path.String()] || c.Doubtful
		return c.Doubtful
	})

	differences := p.invalid(port)
	switch {
	case old.Action() == shadow.Destroy:
	case old.Action() == shadow.Create:
		differences = append(differences, p.defaults(old, port)...)
	case len(old.Causes)+len(port.Causes) > 0:
		differences = append(differences, p.replacements(old, port)...)
	default:
		differences = append(differences, p.updates(old, port)...)
	}
	return slices.DeleteFunc(differences, func(d Difference) bool { return doubted[d.Path] && !port.Replaces(d.Path) })
}

// invalid finds what the CLI tolerates only from SDKv2: a plan that departs from the configuration.
func (p Pair) invalid(port shadow.Plan) (differences []Difference) {
	if port.Legacy {
		return nil
	}
	edited := changesByPath(port.Shape, port.Prior, port.Planned)
	for _, c := range value.Diff(value.Root(port.Shape), port.Shape.State(port.Config), port.Planned) {
		path := c.Path.String()
		// A stored value may stand for a configured one that means the same.
		if c.From.IsNull() && (c.Path.Usage().Computed || !c.Path.Usage().Configurable) || !c.From.IsNull() && !port.Prior.IsNull() && !edited.touches(path) || inSet(c.Path) {
			continue
		}
		differences = append(differences, Difference{
			Code: mux.CodePlanFails, Path: path, ByOld: "gives a plan that the CLI accepts",
			ByPort: fmt.Sprintf("plans %s where %s is configured, which the CLI rejects", p.show(c, c.To), p.show(c, c.From)),
			Explanation: shadow.Explanation{
				Cause: "only SDKv2 may plan another value than the configured one, as a StateFunc does",
				Fix:   "Plan the configured value or the stored one. Make the attribute Computed to plan a value where none is configured.",
			},
		})
	}
	return differences
}

// inSet reports whether the pairing of elements behind a change is a guess.
func inSet(path *value.Path) bool {
	return !path.IsRoot() && (path.Parent().Shape.Is(value.SetType) || inSet(path.Parent()))
}

// defaults compares what two creates plan for the arguments that are not set.
func (p Pair) defaults(old, port shadow.Plan) (differences []Difference) {
	departures := changesByPath(port.Shape, port.Shape.State(port.Config), port.Planned)
	theirs := changesByPath(port.Shape, port.Shape.State(port.Config), port.Shape.State(old.Planned))
	for _, c := range value.Diff(value.Root(port.Shape), port.Shape.State(old.Planned), port.Planned) {
		path := c.Path.String()
		// A StateFunc changes a configured value, which the port has to plan as it is.
		rewritesConfig := !departures.touches(path) && !theirs[path].From.IsNull()
		// SDKv2 plans zero values inside blocks. At the top they come from a Default.
		lostZeroDefault := c.From.Text != "" && c.Path.Parent().IsRoot()
		switch {
		case !p.Shared(path) || !c.From.Known() || rewritesConfig || c.NullEntry:
		case c.From.Empty() && !lostZeroDefault && (c.To.Empty() || !c.To.Known()):
		default:
			differences = append(differences, Difference{
				Code: mux.CodeValueDiffers, Path: path, ByOld: "plans " + p.show(c, c.From), ByPort: "plans " + p.show(c, c.To),
				Note: !p.Old.Shape.At(path).Configurable, // SDKv2's apply may store another value than it planned
				Explanation: shadow.Explanation{
					Cause: "the two have different defaults",
					Fix:   "Make the attribute Computed, with the old Default or what the old CustomizeDiff sets.",
				},
			})
		}
	}
	return differences
}

func (p Pair) replacements(old, port shadow.Plan) (differences []Difference) {
	// Where both name one attribute, they agree, whatever else has changed inside it.
	alone := func(causes, others []shadow.Cause) []shadow.Cause {
		others = shadow.Distinct(others)
		return slices.DeleteFunc(shadow.Distinct(causes), func(c shadow.Cause) bool {
			return slices.ContainsFunc(others, func(other shadow.Cause) bool { return shadow.Overlap(c.Named, other.Named) })
		})
	}
	theirChanges, ourChanges := changesByPath(old.Shape, old.Prior, old.Planned), changesByPath(port.Shape, port.Prior, port.Planned)
	// The framework makes computed values unknown because of any other change.
	hasKnownCause := slices.ContainsFunc(port.Causes, func(c shadow.Cause) bool { return c.To.Known() })
	for _, c := range alone(port.Causes, old.Causes) {
		if c.To.Known() || !hasKnownCause {
			differences = append(differences, Difference{
				Code: mux.CodeActionDiffers, Path: c.Path.String(), Explanation: explainReplacement(c.Change, theirChanges), Change: &c.Change,
				ByOld: p.describe(theirChanges, c.Path.String()), ByPort: "replaces the object: " + p.fromTo(c.Change),
			})
		}
	}
	for _, c := range alone(old.Causes, port.Causes) {
		if path := c.Path.String(); p.Shared(path) && !c.Cosmetic() {
			differences = append(differences, Difference{
				Code: mux.CodeActionDiffers, Path: path, ByOld: "replaces the object: " + p.fromTo(c.Change), ByPort: p.describe(ourChanges, path),
				Explanation: shadow.Explanation{Cause: "the old attribute is ForceNew, or its CustomizeDiff forces a replacement", Fix: "Add RequiresReplace or RequiresReplaceIf, after any plan modifier that changes the value."},
			})
		}
	}
	return differences
}

func (p Pair) updates(old, port shadow.Plan) (differences []Difference) {
	theirs, ours := changesByPath(old.Shape, old.Prior, old.Planned), changesByPath(port.Shape, port.Prior, port.Planned)
	ends := changesByPath(port.Shape, port.Shape.State(old.Planned), port.Planned)
	departures := changesByPath(port.Shape, port.Shape.State(port.Config), port.Planned)

	for _, path := range ours.paths() {
		c, d := ours[path], Difference{Code: mux.CodeActionDiffers, Path: path}
		switch {
		case c.To.Kind == value.Unknown:
			if d.Code = mux.CodeValueUnknown; !p.turnsUnknown(old, ours, c) || !theirs[path].To.Known() {
				continue
			}
		case theirs.touches(path):
			if d.Code = mux.CodeValueDiffers; !ends.touches(path) || !departures.touches(path) || !ends[path].From.Known() || len(c.From.Items) != len(c.To.Items) {
				continue
			}
		case old.Action() == shadow.Update && (c.Cosmetic() || !p.Shared(path)):
			continue // it goes along with a change that the user wants
		case value.Within(path, "timeouts") && !c.Cosmetic():
			continue // SDKv2 passes over an edit to these alone, and the framework cannot
		}
		d.ByOld, d.ByPort, d.Explanation, d.Change = p.describe(theirs, path), p.describe(ours, path), explainUpdate(c), &c
		differences = append(differences, d)
	}

	for _, path := range theirs.paths() {
		if c := theirs[path]; p.Shared(path) && !ours.touches(path) && ends.touches(path) && !c.Cosmetic() && (c.To.Known() || !c.From.Empty()) {
			differences = append(differences, Difference{
				Code: mux.CodeActionDiffers, Path: path, ByOld: p.describe(theirs, path), ByPort: p.describe(ours, path), Explanation: explainMissedUpdate(c),
			})
		}
	}
	return differences
}

// Applied returns the computed values that an update by the old implementation has changed,
// and for which the port planned another value that is known.
func (p Pair) Applied(before, after value.Value, port shadow.Plan) (differences []Difference) {
	if port.Action() != shadow.Update {
		return nil
	}
	changed, missed := changesByPath(p.Old.Shape, before, after), changesByPath(port.Shape, port.Planned, port.Shape.State(after))
	for _, path := range missed.paths() {
		c := missed[path]
		if !p.Shared(path) || p.Old.Shape.At(path).Configurable || !c.From.Known() || c.To.Empty() || !changed.touches(path) {
			continue
		}
		d := Difference{Code: mux.CodeValueDiffers, Path: path, ByOld: "stores " + p.show(c, c.To), ByPort: "has planned " + p.show(c, c.From)}
		d.Cause = "only SDKv2 may store another value than it planned, so the port's apply would end in an inconsistent result"
		if d.Fix = "Leave it unknown in an update, without UseStateForUnknown."; c.From.IsNull() {
			d.Fix = "UseStateForUnknown keeps null, also in a new block. Use UseNonNullStateForUnknown."
		}
		differences = append(differences, d)
	}
	return differences
}

// turnsUnknown reports whether an unknown value in the port's plan is a difference of its own.
func (p Pair) turnsUnknown(old shadow.Plan, ours changes, c value.Change) bool {
	if old.Action() == shadow.Update {
		return p.Shared(c.Path.String()) && !c.From.Empty()
	}
	// The framework makes computed values unknown because of any other change.
	return !slices.ContainsFunc(ours.paths(), func(path string) bool { return ours[path].To.Known() })
}

func (p Pair) describe(cs changes, path string) string {
	if c, changed := cs[path]; changed {
		return "updates it in place: " + p.fromTo(c)
	}
	if cs.touches(path) {
		return "updates it in place"
	}
	return "leaves it as it is"
}

func (p Pair) fromTo(c value.Change) string {
	if c.NullEntry {
		return "a null map entry comes or goes"
	}
	return p.show(c, c.From) + " -> " + p.show(c, c.To)
}

// changes holds one change for each dotted path: the first, unless that is cosmetic.
type changes map[string]value.Change

func changesByPath(shape *value.Shape, from, to value.Value) changes {
	cs := changes{}
	for _, c := range value.Diff(value.Root(shape), from, to) {
		if first, seen := cs[c.Path.String()]; !seen || first.Cosmetic() {
			cs[c.Path.String()] = c
		}
	}
	return cs
}

func (cs changes) paths() []string { return slices.Sorted(maps.Keys(cs)) }

// touches reports whether there is a change, other than a cosmetic one, at a path, around it or inside it.
func (cs changes) touches(path string) bool {
	for other, c := range cs {
		if shadow.Overlap(other, path) && !c.Cosmetic() {
			return true
		}
	}
	return false
}
