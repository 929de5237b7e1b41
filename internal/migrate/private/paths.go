package private

// What a note says about a state. None of it needs a schema, so none of it costs a
// call to a member.

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/schema/value"
)

// Checksums is a set of value.Path checksums: four bytes each, big-endian, in order.
type Checksums []byte

// Holdings returns the paths at which a state has a value.
func Holdings(state value.Value) (packed Checksums) {
	var checksums []uint32
	for path, part := range value.Walk(nil, state) {
		if !path.IsRoot() && !part.Blank() {
			checksums = append(checksums, path.Checksum())
		}
	}
	slices.Sort(checksums)
	for _, checksum := range slices.Compact(checksums) {
		packed = binary.BigEndian.AppendUint32(packed, checksum)
	}
	return packed
}

// Without returns the checksums that are in c and not in other.
func (c Checksums) Without(other Checksums) map[uint32]bool {
	rest, removed := c.set(), other.set()
	maps.DeleteFunc(rest, func(checksum uint32, _ bool) bool { return removed[checksum] })
	return rest
}

func (c Checksums) set() map[uint32]bool {
	set := make(map[uint32]bool, len(c)/4)
	for ; len(c) >= 4; c = c[4:] {
		set[binary.BigEndian.Uint32(c)] = true
	}
	return set
}

// RewritesBetween returns what a member changed in a state.
func RewritesBetween(before, after value.Value, member string, in Stage) []Rewrite {
	var rewrites []Rewrite
	for _, c := range value.Diff(value.Root(nil), before, after) {
		rewrite := Rewrite{Member: member, In: in, Attribute: c.Path.Top(), Path: c.Path.Checksum(), Was: WasSet}
		switch {
		case c.Reordered:
			rewrite.Was = WasReordered
		case c.From.Empty():
			rewrite.Was = WasEmpty
		}
		rewrites = append(rewrites, rewrite)
	}
	return Merge(nil, rewrites)
}

// maxPerAttribute bounds a note on a map whose keys keep changing.
const maxPerAttribute = 16

// Merge adds later rewrites to earlier ones. The first of each part stands, since it
// says what the part was at the start. Too many in one attribute become one for all of it.
func Merge(earlier, later []Rewrite) (merged []Rewrite) {
	type part struct {
		path      uint32
		reordered bool
	}
	seen, counts := map[part]bool{}, map[string]int{}
	for _, r := range slices.Concat(earlier, later) {
		if counts[r.Attribute] >= maxPerAttribute {
			r.Path, r.Was = value.Root(nil).Field(r.Attribute).Checksum(), WasSet
		}
		if p := (part{r.Path, r.Was == WasReordered}); !seen[p] {
			seen[p] = true
			counts[r.Attribute]++
			merged = append(merged, r)
		}
	}
	return merged
}
