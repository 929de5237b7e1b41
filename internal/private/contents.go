package private

// What a state has at each of its paths, whatever the order of its elements.

import (
	"hash/crc32"
	"maps"

	"golang.org/x/text/unicode/norm"

	"github.com/providermux/providermux/internal/schema/value"
)

// Contents holds, by a path's checksum, the sum of the checksums of the strings, numbers and
// booleans that are set there. It is part of a stored format.
type Contents map[uint32]uint32

// ContentsOf returns the contents of a state, a configuration or a part of one.
func ContentsOf(v value.Value) Contents {
	contents := Contents{}
	for path, part := range value.Walk(nil, v) {
		if isSetScalar(part) {
			contents[path.Checksum()] += crc32.ChecksumIEEE([]byte(norm.NFC.String(part.Text)))
		}
	}
	return contents
}

// SameContents reports whether the same values are set at each path of two values.
func SameContents(a, b value.Value) bool { return maps.Equal(ContentsOf(a), ContentsOf(b)) }

func isSetScalar(v value.Value) bool { return v.Text != "" && !v.Empty() }

// withKindsOf returns v with the kinds that a model has for the same texts. The string "false"
// is set and false is not, but an upgrader that turns one into the other has emptied nothing.
func withKindsOf(model, v value.Value) value.Value {
	type place struct {
		path uint32
		text string
	}
	inModel := map[place]value.Value{}
	for path, part := range value.Walk(nil, model) {
		if part.Text != "" {
			inModel[place{path: path.Checksum(), text: part.Text}] = part
		}
	}
	return value.Edit(v, func(path *value.Path, part value.Value) value.Value {
		if same, found := inModel[place{path: path.Checksum(), text: part.Text}]; found {
			return same
		}
		return part
	})
}

// texts is a set of strings, numbers and booleans.
type texts map[string]bool

// textsUnder returns those that are set at some paths of a value, or inside them.
func textsUnder(v value.Value, outer []*value.Path) texts {
	isOuter := map[uint32]bool{}
	for _, path := range outer {
		isOuter[path.Checksum()] = true
	}
	found := texts{}
	for path, part := range value.Walk(nil, v) {
		for ; isSetScalar(part) && !path.IsRoot(); path = path.Parent() {
			if isOuter[path.Checksum()] {
				found[part.Text] = true
			}
		}
	}
	return found
}

// overlapAt reports whether a value has any of the texts at a path, or inside it.
func (ts texts) overlapAt(v value.Value, path *value.Path) bool {
	if len(ts) == 0 {
		return false
	}
	for text := range textsUnder(v, []*value.Path{path}) {
		if ts[text] {
			return true
		}
	}
	return false
}

// paths holds paths by their checksums.
type paths map[uint32]*value.Path

// setPaths returns the paths of all that is set in a state, and of whatever holds that.
func setPaths(state value.Value) paths {
	set := paths{}
	for path, part := range value.Walk(nil, state) {
		if !isSetScalar(part) {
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
