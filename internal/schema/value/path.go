package value

import (
	"hash/crc32"
	"strings"

	"github.com/providermux/providermux/internal/schema/tree"
)

// A Path leads to a part of a value. It has no positions, since a set has none: all
// the elements of a sequence share the path of the sequence.
type Path struct {
	// Shape is that of the part, or nil if the schema is unknown or lacks it.
	Shape *Shape

	parent *Path
	name   string
	named  bool // the step is an attribute or a key, not an element
}

// Root returns the path of a whole value.
func Root(shape *Shape) *Path { return &Path{Shape: shape} }

// Field returns the path of an attribute or a map entry.
func (p *Path) Field(name string) *Path {
	return &Path{Shape: p.Shape.field(name), parent: p, name: name, named: true}
}

// Element returns the path of the elements of v, which is at p.
func (p *Path) Element(v Value) *Path {
	if v.Kind != Sequence {
		return p
	}
	element := &Path{parent: p}
	if !p.Shape.Is(TupleType) {
		element.Shape = p.Shape.item(0)
	}
	return element
}

// IsRoot reports whether p leads to the whole value.
func (p *Path) IsRoot() bool { return p.parent == nil }

// Parent returns the path of the part that holds this one.
func (p *Path) Parent() *Path { return p.parent }

// Name returns the attribute name or the map key in which p ends, or "" for an element. A map key
// is a value, and so must not go into a message.
func (p *Path) Name() string { return p.name }

// InMap reports whether p leads to an entry of a map.
func (p *Path) InMap() bool { return p.named && p.parent.Shape.Is(MapType) }

// Usage returns that of the innermost attribute on p that the schema declares.
func (p *Path) Usage() Usage {
	for ; p != nil; p = p.parent {
		if p.Shape != nil && p.Shape.Node != nil {
			return p.Shape.Usage
		}
	}
	return Usage{}
}

// String returns the attribute names, with dots. It never shows a map's keys, which
// are values, and so it ends where the schema does.
func (p *Path) String() string {
	if p.IsRoot() {
		return ""
	}
	isAttribute := p.named && p.parent.Shape.Is(ObjectType)
	if !isAttribute {
		return p.parent.String()
	}
	return tree.Join(p.parent.String(), p.name)
}

// Top returns the name of the outermost attribute, which needs no schema.
func (p *Path) Top() string {
	for !p.IsRoot() && !p.parent.IsRoot() {
		p = p.parent
	}
	return p.name
}

// Checksum stands for p where the schema is unknown, and so map keys cannot be told
// from attribute names. It is the CRC-32 of them all, each after a dot. It is part of
// a stored format.
func (p *Path) Checksum() uint32 {
	switch {
	case p.IsRoot():
		return 0
	case !p.named:
		return p.parent.Checksum()
	}
	return crc32.Update(p.parent.Checksum(), crc32.IEEETable, []byte("."+p.name))
}

// Within reports whether one dotted path is another, or leads into it.
//
// "rule" and "rule.zone" are within "rule". "rules" is not.
func Within(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	if !found {
		return false
	}
	return rest == "" || rest[0] == '.'
}
