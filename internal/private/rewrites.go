package private

// Once a refresh is saved, the state from before it is gone. Rewrites are the facts that
// the guard needs about that state. They are about what is set: as in SDKv2, "", 0, false
// and an empty collection are not. So they never depend on order, or on the way in which
// the CLI encodes a value.

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"golang.org/x/text/unicode/norm"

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
	// Value is the ValueChecksum of what the attribute was, if that was WasOther.
	Value uint16 `json:"value,omitempty"`
}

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

// Changed reports whether a Read or an upgrader gave a whole attribute another value.
func (r Rewrite) Changed() bool { return r.Was == WasOther }

// Rewrites are in the order in which they came about.
type Rewrites []Rewrite

// RewritesBetween returns what a member changed in a state.
func RewritesBetween(before, after value.Value, member string, in Stage) Rewrites {
	had := setPaths(before)
	has := setPaths(after)
	rewriteAt := func(path *value.Path, was Was) Rewrite {
		return Rewrite{Member: member, In: in, Attribute: path.Top(), Path: path.Checksum(), Was: was}
	}

	var rewrites Rewrites
	emptied := map[string]bool{}
	if in == InUpgrade {
		for _, path := range had.without(has) {
			rewrites = append(rewrites, rewriteAt(path, WasSet))
			emptied[path.Top()] = true
		}
	}
	// An upgrader that empties one part and fills another may have moved a value.
	if len(emptied) == 0 {
		for _, path := range has.without(had) {
			rewrites = append(rewrites, rewriteAt(path, WasEmpty))
		}
	}
	for name, earlier := range before.Fields {
		checksum := hash(earlier)
		changed := checksum != 0 && checksum != hash(after.Fields[name])
		// An upgrader may drop a secret on purpose, and then no trace of it is to stay.
		if changed && !emptied[name] {
			rewrite := rewriteAt(value.Root(nil).Field(name), WasOther)
			rewrite.Value = ValueChecksum(earlier)
			rewrites = append(rewrites, rewrite)
		}
	}
	slices.SortFunc(rewrites, func(a, b Rewrite) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Was, b.Was)) })
	return rewrites
}

// Then adds later rewrites. The first of each part stands, since it says what the part was
// at the start. So a Read that fills what an upgrader emptied has only put it back.
func (rs Rewrites) Then(later Rewrites) Rewrites {
	type part struct {
		path    uint32
		changed bool
	}
	var merged Rewrites
	seen := map[part]bool{}
	for _, r := range slices.Concat(rs, later) {
		p := part{path: r.Path, changed: r.Changed()}
		usable := r.Filled() || r.Emptied() || r.Changed()
		if usable && !seen[p] {
			seen[p] = true
			merged = append(merged, r)
		}
	}
	return merged
}

// TrueOf returns the rewrites that a state still shows. That keeps their number within its size.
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
			return r.Value != ValueChecksum(state.Fields[r.Attribute])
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

// paths holds paths by their checksums.
type paths map[uint32]*value.Path

// setPaths returns the paths of all that is set in a state, and of whatever holds that.
func setPaths(state value.Value) paths {
	set := paths{}
	for path, part := range value.Walk(nil, state) {
		if part.Text == "" || part.Empty() {
			continue
		}
		for ; !path.IsRoot(); path = path.Parent() {
			// An element has the checksum of its sequence, whose path comes later and stays.
			set[path.Checksum()] = path
		}
	}
	return set
}

// without returns the outermost paths that other lacks.
func (ps paths) without(other paths) []*value.Path {
	var outermost []*value.Path
	for checksum, path := range ps {
		parent := path.Parent()
		parentIsShared := parent.IsRoot() || other[parent.Checksum()] != nil
		if other[checksum] == nil && parentIsShared {
			outermost = append(outermost, path)
		}
	}
	return outermost
}

// ValueChecksum lets the guard see that a configuration still has the value that a state
// once had. It is too short to find a value from. It is part of a stored format.
func ValueChecksum(v value.Value) uint16 { return uint16(hash(v)) }

// hash is 0 for a value in which nothing is set.
func hash(v value.Value) uint32 {
	if v.Empty() {
		return 0
	}
	sum := crc32.ChecksumIEEE([]byte(norm.NFC.String(v.Text)))
	for _, item := range v.Items {
		sum += hashPart("", item)
	}
	for name, field := range v.Fields {
		sum += hashPart(name, field)
	}
	return sum
}

func hashPart(name string, part value.Value) uint32 {
	sum := hash(part)
	if sum == 0 {
		return 0
	}
	return crc32.ChecksumIEEE(binary.BigEndian.AppendUint32([]byte(norm.NFC.String(name)), sum))
}
