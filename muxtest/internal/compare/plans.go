package compare

// Two plans are compared by what each changes, not by what each ends with. So a value in
// which the two states already differ is not reported a second time.

import (
	"fmt"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// planPair is two plans of one change, and what they differ in.
type planPair struct {
	Pair
	old, port dryrun.Plan
	// oldChanges and portChanges lead from each side's prior state to its plan.
	oldChanges, portChanges changes
	// betweenPlans lead from the old plan to the port's.
	betweenPlans changes
	// departures lead from the configuration to the port's plan.
	departures changes
}

// Plans returns the differences that a user would see between two plans of one change.
// It never asks the port for a plan that the CLI would reject.
func (p Pair) Plans(old, port dryrun.Plan) []Difference {
	if old.Action() == dryrun.Destroy {
		return nil
	}
	plans := planPair{
		Pair:         p,
		old:          old,
		port:         port,
		oldChanges:   changesByPath(old.Shape, old.Prior, old.Planned),
		portChanges:  changesByPath(port.Shape, port.Prior, port.Planned),
		betweenPlans: changesByPath(port.Shape, old.Planned, port.Planned),
		departures:   changesByPath(port.Shape, port.Config, port.Planned),
	}
	differences := plans.rejectedByCLI()
	if old.Action() == dryrun.Create {
		return append(differences, plans.defaults()...)
	}

	plans.dropUnaskedChanges()
	if len(plans.old.Causes) > 0 || len(port.Causes) > 0 {
		return slices.Concat(differences, plans.gainedReplacements(), plans.lostReplacements())
	}
	return slices.Concat(differences, plans.gainedUpdates(), plans.lostUpdates())
}

// dropUnaskedChanges forgets what the old side plans for an argument that is configured as it is
// stored. The CLI lets only SDKv2 plan a change there, and under ignore_changes it reverts that.
//
// It drops "a" -> unknown where "a" is configured, as SetNewComputed plans it, and the digest
// that a StateFunc takes of an ignored digest. It keeps "a" -> "b" where "b" is configured.
func (p *planPair) dropUnaskedChanges() {
	configured := partsOf(p.old.Shape, p.old.Config)
	// The elements of a collection share one path, so another may be configured with the same
	// value. A change that the port plans too was asked for.
	unasked := func(c value.Change) bool {
		if p.portChanges.touches(c.Path.String()) {
			return false
		}
		if c.To.Empty() {
			return false
		}
		return configured.has(c.Path, c.From) && !configured.has(c.Path, c.To)
	}

	p.old.Causes = slices.DeleteFunc(slices.Clone(p.old.Causes), func(c dryrun.Cause) bool { return unasked(c.Change) })
	for path, c := range p.oldChanges {
		if unasked(c) {
			delete(p.oldChanges, path)
		}
	}
}

// parts is a set of the parts of a value that are not null.
type parts map[part]bool

type part struct {
	path   string
	digest uint64
}

func partAt(path *value.Path, v value.Value) part {
	return part{path: path.String(), digest: path.Shape.Digest(v)}
}

func partsOf(shape *value.Shape, whole value.Value) parts {
	ps := parts{}
	for path, v := range value.Walk(shape, whole) {
		if !v.IsNull() {
			ps[partAt(path, v)] = true
		}
	}
	return ps
}

func (ps parts) has(path *value.Path, v value.Value) bool {
	return ps[partAt(path, v)]
}

// rejectedByCLI finds what the CLI tolerates only from SDKv2: a plan that departs from the configuration.
func (p planPair) rejectedByCLI() (differences []Difference) {
	if p.port.Legacy {
		return nil
	}
	for _, path := range p.departures.paths() {
		c := p.departures[path]
		if p.mayDepart(c) {
			continue
		}
		differences = append(differences, Difference{
			Code:   mux.CodePlanFails,
			Path:   path,
			ByOld:  "gives a plan that the CLI accepts",
			ByPort: fmt.Sprintf("plans %s where %s is configured, which the CLI rejects", p.show(c, c.To), p.show(c, c.From)),
			Explanation: dryrun.Explanation{
				Cause: "only SDKv2 may plan another value than the configured one, as a StateFunc does",
				Fix: "Plan the configured value or the stored one, as sdkcompat.StateFunc does. " +
					"Make the attribute Computed to plan a value where none is configured.",
			},
		})
	}
	return differences
}

// mayDepart reports whether the CLI takes a planned value that is not the configured one.
//
// The stored "north" for a configured "NORTH" passes, and so does a default in a Computed
// attribute. "north" in a create does not, and nor does null for a configured "".
func (p planPair) mayDepart(c value.Change) bool {
	// Which elements of two sets belong together is a guess.
	if inSet(c.Path) {
		return true
	}
	if c.From.IsNull() && !c.Path.InMap() {
		usage := c.Path.Usage()
		return usage.Computed || !usage.Configurable
	}
	if c.To.IsNull() && !c.Path.InMap() {
		return false
	}
	// Otherwise the CLI takes only the stored value.
	return !p.port.Prior.IsNull() && !p.portChanges.touches(c.Path.String())
}

func inSet(path *value.Path) bool {
	for ; !path.IsRoot(); path = path.Parent() {
		if path.Parent().Shape.Is(value.SetType) {
			return true
		}
	}
	return false
}

// defaults compares what two creates plan for the arguments that are not set.
func (p planPair) defaults() (differences []Difference) {
	oldDepartures := changesByPath(p.port.Shape, p.port.Config, p.old.Planned)
	for _, path := range p.betweenPlans.paths() {
		c := p.betweenPlans[path]
		// A StateFunc changes a configured value, which the port has to plan as it is.
		rewritesConfig := !p.departures.touches(path) && !oldDepartures[path].From.IsNull()
		if rewritesConfig {
			continue
		}
		if !p.Shared(path) || !isOtherDefault(c) {
			continue
		}
		differences = append(differences, Difference{
			Code:   mux.CodeValueDiffers,
			Path:   path,
			ByOld:  "plans " + p.show(c, c.From),
			ByPort: "plans " + p.show(c, c.To),
			// SDKv2's apply may store another value than it planned.
			Note: !p.Old.Shape.At(path).Configurable,
			Explanation: dryrun.Explanation{
				Cause: "the two have different defaults",
				Fix:   "Make the attribute Computed, with the old Default or what the old CustomizeDiff sets.",
			},
		})
	}
	return differences
}

// isOtherDefault reports whether users can tell the old plan of a create from the port's.
//
// "standard" against null counts, and so does a top-level false against null. Unknown against
// anything does not, nor "" against null, nor a false inside a block against null.
func isOtherDefault(c value.Change) bool {
	if !c.From.Known() || c.NullEntry {
		return false
	}
	if !c.From.Empty() {
		return true
	}
	// SDKv2 plans zero values inside blocks. At the top they come from a Default.
	if c.From.Text != "" && c.Path.Parent().IsRoot() {
		return true
	}
	return c.To.Known() && !c.To.Empty()
}

// Applied returns the computed values that an update by the old implementation has changed,
// and for which the port planned another value that is known.
//
// A size that goes from 1 to 2 counts if the port has planned 1, and not if it has planned unknown.
func (p Pair) Applied(before, after value.Value, port dryrun.Plan) (differences []Difference) {
	if port.Action() != dryrun.Update {
		return nil
	}
	changed := changesByPath(p.Old.Shape, before, after)
	missed := changesByPath(port.Shape, port.Planned, after)
	for _, path := range missed.paths() {
		c := missed[path]
		if !p.Shared(path) || p.Old.Shape.At(path).Configurable {
			continue
		}
		// Any value may follow an unknown one in a plan.
		if !c.From.Known() {
			continue
		}
		if c.To.Empty() || !changed.touches(path) {
			continue
		}
		differences = append(differences, Difference{
			Code:        mux.CodeValueDiffers,
			Path:        path,
			ByOld:       "stores " + p.show(c, c.To),
			ByPort:      "has planned " + p.show(c, c.From),
			Explanation: explainStalePlan(c),
		})
	}
	return differences
}
