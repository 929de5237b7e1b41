package private

// Once a refresh is saved, the state from before it is gone. Rewrites are the facts that
// the guard needs about that state. They are about what is set: as in SDKv2, "", 0, false
// and an empty collection are not. So they never depend on order, or on the way in which
// the CLI encodes a value.

import (
	"cmp"
	"slices"

	"github.com/providermux/providermux/internal/schema/value"
)

// A Rewrite is a part of the state that a member changed with no apply. It stays in the
// record only while it is true of the state.
type Rewrite struct {
	Member    string `json:"member"`
	In        Stage  `json:"in"`
	Attribute string `json:"attribute"` // the top-level one
	Path      uint32 `json:"path"`      // a value.Path's checksum
	Was       Was    `json:"was"`
	// Value is the checksum of what was set at the path, if that was WasOther, modulo valueModulus.
	Value uint32 `json:"value,omitempty"`
}

// valueModulus leaves eight bits of a checksum. Dozens of four-digit PINs share each, let alone
// longer secrets. A false match only has the old Read look at a value again.
const valueModulus = 256

// A Stage is the call in which a Rewrite came about.
type Stage string

// The stages.
const (
	InUpgrade Stage = "upgrade"
	InRead    Stage = "read"
)

// Was says what a part was before it was rewritten.
type Was string

// What a part was. Stored records may have others, which say nothing that the guard can use.
const (
	WasEmpty Was = "empty"
	WasSet   Was = "set"
	WasOther Was = "other"
)

// Filled reports whether a Read or an upgrader set a part that was empty.
func (r Rewrite) Filled() bool { return r.Was == WasEmpty }

// Emptied reports whether an upgrader emptied a part that was set.
func (r Rewrite) Emptied() bool { return r.Was == WasSet && r.In == InUpgrade }

// Changed reports whether a Read or an upgrader overwrote the strings, numbers or booleans at a path.
func (r Rewrite) Changed() bool { return r.Was == WasOther }

// StoodIn reports whether the values that were overwritten are those that contents have at the path.
// It is wrong once in 256 times.
func (r Rewrite) StoodIn(contents Contents) bool {
	sum, isSet := contents[r.Path]
	return isSet && sum%valueModulus == r.Value
}

// Rewrites are in the order in which they came about.
type Rewrites []Rewrite

// RewritesBetween returns what a member changed in a state.
func RewritesBetween(before, after value.Value, member string, in Stage) Rewrites {
	before = withKindsOf(after, before)
	had := setPaths(before)
	has := setPaths(after)
	rewriteAt := func(path *value.Path, was Was) Rewrite {
		return Rewrite{Member: member, In: in, Attribute: path.Top(), Path: path.Checksum(), Was: was}
	}

	var rewrites Rewrites
	var emptied []*value.Path
	if in == InUpgrade {
		emptied = had.without(has)
	}
	for _, path := range emptied {
		rewrites = append(rewrites, rewriteAt(path, WasSet))
	}
	// An upgrader that empties one part and fills another with the same may have moved a value.
	removedTexts := textsUnder(before, emptied)
	for _, path := range has.without(had) {
		if !removedTexts.overlapAt(after, path) {
			rewrites = append(rewrites, rewriteAt(path, WasEmpty))
		}
	}

	later := ContentsOf(after)
	for checksum, sum := range ContentsOf(before) {
		// An upgrader may drop a secret on purpose, and then no trace of it is to stay.
		dropped := in == InUpgrade && has[checksum] == nil
		if sum != later[checksum] && !dropped {
			rewrite := rewriteAt(had[checksum], WasOther)
			rewrite.Value = sum % valueModulus
			rewrites = append(rewrites, rewrite)
		}
	}
	slices.SortFunc(rewrites, func(a, b Rewrite) int { return cmp.Compare(a.Path, b.Path) })
	return rewrites
}

// Then adds later rewrites. The first of each part stands, since it says what the part was
// at the start. So a Read that fills what an upgrader emptied has only put it back.
func (rs Rewrites) Then(later Rewrites) Rewrites {
	var merged Rewrites
	seen := map[uint32]bool{}
	for _, r := range slices.Concat(rs, later) {
		usable := r.Filled() || r.Emptied() || r.Changed()
		if usable && !seen[r.Path] {
			seen[r.Path] = true
			merged = append(merged, r)
		}
	}
	return merged
}

// TrueOf returns the rewrites that a state may still show. That keeps their number within its
// size, and that of the state before them.
func (rs Rewrites) TrueOf(state value.Value) Rewrites {
	if len(rs) == 0 {
		return nil
	}
	has := setPaths(state)
	return rs.Where(func(r Rewrite) bool {
		switch {
		case r.Filled():
			return has[r.Path] != nil
		case r.Emptied():
			return has[r.Path] == nil
		case r.Changed():
			// The checksum is too short to show that the earlier value is back.
			return true
		}
		return false
	})
}

// Where returns the rewrites that pass a test, or nil.
func (rs Rewrites) Where(test func(Rewrite) bool) Rewrites {
	var passing Rewrites
	for _, r := range rs {
		if test(r) {
			passing = append(passing, r)
		}
	}
	return passing
}

// Around returns a rewrite of a part, or else of the nearest one that holds it.
func (rs Rewrites) Around(path *value.Path) (Rewrite, bool) {
	for ; !path.IsRoot(); path = path.Parent() {
		checksum := path.Checksum()
		i := slices.IndexFunc(rs, func(r Rewrite) bool { return r.Path == checksum })
		if i >= 0 {
			return rs[i], true
		}
	}
	return Rewrite{}, false
}
