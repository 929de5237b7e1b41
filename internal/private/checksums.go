package private

// A record names the parts of a state by the checksums of their paths. That needs no
// schema, and so costs no call to a member.

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/schema/value"
)

const checksumSize = 4

// Checksums is a set of value.Path checksums: four bytes each, big-endian, in order.
type Checksums []byte

// PathsWithValues returns the paths at which a state has a value. 0 and false are values.
func PathsWithValues(state value.Value) Checksums {
	var checksums []uint32
	for path, part := range value.Walk(nil, state) {
		if !path.IsRoot() && !part.Blank() {
			checksums = append(checksums, path.Checksum())
		}
	}
	slices.Sort(checksums)

	var packed Checksums
	for _, checksum := range slices.Compact(checksums) {
		packed = binary.BigEndian.AppendUint32(packed, checksum)
	}
	return packed
}

// Without returns the checksums that are in c and not in other.
func (c Checksums) Without(other Checksums) map[uint32]bool {
	rest := c.set()
	removed := other.set()
	maps.DeleteFunc(rest, func(checksum uint32, _ bool) bool { return removed[checksum] })
	return rest
}

func (c Checksums) set() map[uint32]bool {
	set := make(map[uint32]bool, len(c)/checksumSize)
	for checksum := range slices.Chunk(c, checksumSize) {
		if len(checksum) == checksumSize {
			set[binary.BigEndian.Uint32(checksum)] = true
		}
	}
	return set
}
