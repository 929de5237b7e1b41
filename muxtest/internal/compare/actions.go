package compare

// Replacements and updates that only one side plans.

import (
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// gainedReplacements returns the attributes for which only the port replaces the object.
//
// An edited text that the old side updates in place counts. A computed value that turns unknown
// beside it does not.
func (p planPair) gainedReplacements() (differences []Difference) {
	hasKnownCause := slices.ContainsFunc(p.port.Causes, func(c dryrun.Cause) bool { return c.To.Known() })
	_, gained := dryrun.Match(p.port.Causes, p.old.Causes, dryrun.ByName)
	for _, c := range gained {
		// The framework makes computed values unknown because of any other change.
		if hasKnownCause && !c.To.Known() {
			continue
		}
		path := c.Path.String()
		differences = append(differences, Difference{
			Code:        mux.CodeActionDiffers,
			Path:        path,
			ByOld:       p.describe(p.oldChanges, path),
			ByPort:      "replaces the object: " + p.fromTo(c.Change),
			Explanation: p.explainReplacement(c.Change),
			Change:      &c.Change,
			Replaces:    true,
		})
	}
	return differences
}

// lostReplacements returns the attributes for which only the old side replaces the object.
//
// An edited name that the port updates in place counts. "" -> null does not.
func (p planPair) lostReplacements() (differences []Difference) {
	_, lost := dryrun.Match(p.old.Causes, p.port.Causes, dryrun.ByName)
	for _, c := range lost {
		path := c.Path.String()
		if !p.Shared(path) || p.isCosmetic(c.Change) {
			continue
		}
		d := Difference{
			Code:        mux.CodeActionDiffers,
			Path:        path,
			ByOld:       "replaces the object: " + p.fromTo(c.Change),
			ByPort:      p.describe(p.portChanges, path),
			Explanation: lostForceNew,
		}
		block, resized := p.portChanges.resizedAround(path)
		if resized {
			d.Path = block
			d.ByOld = "replaces the object"
			d.ByPort = p.describe(p.portChanges, block)
			d.Explanation = lostForceNewOfBlock
		}
		differences = append(differences, d)
	}
	return differences
}

// isCosmetic reports whether a change of the old side comes of one between unset and empty.
//
// "" -> null does, and so does null -> the digest of a configured "". null -> a Default does not.
func (p planPair) isCosmetic(c value.Change) bool {
	if c.Cosmetic() {
		return true
	}
	path := c.Path.String()
	plansConfigured := p.portChanges.has(path) && !p.departures.has(path)
	if !plansConfigured {
		return false
	}
	byPort := p.portChanges[path]
	return byPort.Cosmetic() && !byPort.To.IsNull()
}

// gainedUpdates returns what the port's update changes, and the old plan does not.
func (p planPair) gainedUpdates() (differences []Difference) {
	for _, path := range p.portChanges.paths() {
		c := p.portChanges[path]
		d := Difference{
			Code:        mux.CodeActionDiffers,
			Path:        path,
			ByOld:       p.describe(p.oldChanges, path),
			ByPort:      p.describe(p.portChanges, path),
			Explanation: explainUpdate(c),
			Change:      &c,
		}
		var differs bool
		switch {
		case c.To.Kind == value.Unknown:
			differs = p.classifyUnknown(&d)
		case p.oldChanges.touches(path):
			d.Code = mux.CodeValueDiffers
			differs = p.plansAnotherValue(c)
		default:
			differs = p.classifyUpdate(&d)
		}
		if differs {
			differences = append(differences, d)
		}
	}
	return differences
}

// classifyUnknown completes the difference for a value that the port plans as unknown, and
// reports whether there is one.
//
// An unknown id is an error, since SDKv2 keeps that for the life of an object. An unknown size
// beside a real edit is a note, because some update may change it. An unknown size with no edit
// at all is an error. An argument that is configured as unknown is no difference.
func (p planPair) classifyUnknown(d *Difference) (differs bool) {
	configuredUnknown := !p.departures.has(d.Path)
	if configuredUnknown || !p.oldChanges[d.Path].To.Known() {
		return false
	}
	madeComputed := p.isUnknownForBeingComputed(*d.Change)
	if madeComputed {
		d.Explanation = lacksKeepEmpty
	}
	if p.old.Action() != dryrun.Update {
		// The framework makes computed values unknown because of any other change, which is
		// then the cause to report.
		if !madeComputed {
			d.Explanation = unknownWithoutChange
		}
		return !p.portChanges.anyKnown()
	}
	if !p.Shared(d.Path) || d.Change.From.Empty() {
		return false
	}
	d.Code = mux.CodeValueUnknown
	computedByBoth := d.Change.Path.Usage().Computed && p.computedByOld(d.Path)
	if computedByBoth && d.Path != "id" {
		d.Note = true
		d.Explanation = unknownInUpdate
	}
	return true
}

// isUnknownForBeingComputed reports whether the port plans an argument as unknown only because
// it has made it Computed. UseStateForUnknown would keep such an argument when it is removed.
func (p planPair) isUnknownForBeingComputed(c value.Change) bool {
	path := c.Path.String()
	if c.To.Kind != value.Unknown || !p.Shared(path) || !p.departures.has(path) {
		return false
	}
	return c.Path.Usage().Computed && !p.computedByOld(path)
}

// computedByOld reports whether the old implementation may set an attribute by itself.
func (p Pair) computedByOld(path string) bool {
	attribute := p.Old.Shape.At(path)
	return attribute.Computed || !attribute.Configurable
}

// plansAnotherValue reports whether both sides change an attribute, but to different values.
//
// Two defaults for a removed argument differ. A configured value that a StateFunc rewrites does not.
func (p planPair) plansAnotherValue(c value.Change) bool {
	path := c.Path.String()
	if !p.betweenPlans.touches(path) || !p.departures.touches(path) {
		return false
	}
	return p.betweenPlans[path].From.Known() && len(c.From.Items) == len(c.To.Items)
}

// classifyUpdate completes the difference for a change that only the port plans, and reports
// whether there is one.
//
// "" -> null is an error. null -> "" is a note if "" is configured.
func (p planPair) classifyUpdate(d *Difference) (differs bool) {
	c := *d.Change
	// It goes along with a change that the user wants.
	goesAlong := c.Cosmetic() || !p.Shared(d.Path)
	if goesAlong && p.old.Action() == dryrun.Update {
		return false
	}
	// SDKv2 ignores an edit to these alone, and the framework cannot.
	if value.Within(d.Path, "timeouts") && !c.Cosmetic() {
		return false
	}
	if p.followsEditOfSet(c) {
		return false
	}
	if p.forcedByCLI(c) {
		d.Note = true
		d.Explanation = forcedUpdate
	}
	return true
}

// followsEditOfSet reports whether a change is to a configured value inside a set that the old
// side changes too. The elements of two sets are paired by a guess, which may differ between the sides.
//
// A note that moves to another rule passes. A default that only the port plans there does not.
func (p planPair) followsEditOfSet(c value.Change) bool {
	if !inSet(c.Path) || p.departures.touches(c.Path.String()) {
		return false
	}
	return p.oldChanges.touches(c.Path.Top())
}

// forcedByCLI reports whether a change is from null to an empty value that is configured. The
// CLI rejects a plan of null for that.
//
// null -> "" passes where "" is configured, and not where it is the port's default.
func (p planPair) forcedByCLI(c value.Change) bool {
	fillsNull := c.From.IsNull() && !c.To.IsNull()
	if !fillsNull || !c.Cosmetic() {
		return false
	}
	return !p.departures.has(c.Path.String())
}

// AccountForRead makes an error of each forced update whose null comes from the port's own Read.
// That update would be planned again after every refresh. The states are the port's, around its Read.
//
// null -> "" becomes an error if Read has turned "" into null. It stays a note if null was stored.
func (p Pair) AccountForRead(differences []Difference, before, after value.Value) []Difference {
	byRead := changesByPath(p.Port.Shape, before, after)
	for i, d := range differences {
		readStoredNull := byRead.has(d.Path) && byRead[d.Path].To.IsNull()
		if readStoredNull && d.Explanation == forcedUpdate {
			differences[i].Note = false
			differences[i].Explanation = readStoresNull
		}
	}
	return differences
}

// lostUpdates returns what the old update changes, and the port's plan does not.
//
// A removed argument that the port keeps counts. A value that the port's state holds already
// does not, and nor does an empty one that turns unknown.
func (p planPair) lostUpdates() (differences []Difference) {
	for _, path := range p.oldChanges.paths() {
		c := p.oldChanges[path]
		if !p.Shared(path) || p.isCosmetic(c) {
			continue
		}
		if p.portChanges.touches(path) || !p.betweenPlans.touches(path) {
			continue
		}
		if c.From.Empty() && !c.To.Known() {
			continue
		}
		differences = append(differences, Difference{
			Code:        mux.CodeActionDiffers,
			Path:        path,
			ByOld:       p.describe(p.oldChanges, path),
			ByPort:      p.describe(p.portChanges, path),
			Explanation: explainMissedUpdate(c),
		})
	}
	return differences
}
