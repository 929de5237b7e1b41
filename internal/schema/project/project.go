// Package project cuts a value of a wider schema down to the arguments that one member declares.
//
// What remains is copied byte for byte, in its own encoding, because a round trip through
// tftypes would drop the refinements on unknown values. Names and list positions are kept,
// so attribute paths mean the same on both sides.
package project

import (
	"cmp"
	"fmt"

	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

// Onto returns the part of a value that a schema declares. It takes linear time.
func Onto(schema *tree.Node, whole *value.Encoded) (*value.Encoded, error) {
	if whole == nil {
		return nil, nil
	}
	// Decode refuses a value that nests too deep, which the libraries that split it do not.
	if _, err := value.Decode(whole); err != nil {
		return nil, fmt.Errorf("it %w", err)
	}
	p := projector{encoding: msgpackEncoding{}}
	raw := whole.MsgPack
	if whole.JSON != nil {
		p.encoding = jsonEncoding{}
		raw = whole.JSON
	}
	raw, err := p.object(schema, raw, "")
	return p.encoded(raw), err
}

// A projector cuts down values of one encoding. Its methods take a path only to name it in errors.
type projector struct{ encoding }

// object keeps the arguments of one object that n declares.
func (p projector) object(n *tree.Node, raw []byte, path string) ([]byte, error) {
	return p.rewrite(raw, byKey, path, func(e entry) ([]byte, error) {
		child := n.Child(e.key)
		switch {
		case child == nil:
			return nil, nil // it is another member's
		case child.Form == tree.Attribute:
			return e.raw, nil
		case isSingle(child):
			return p.object(child, e.raw, tree.Join(path, e.key))
		default:
			return p.typedCollection(child, e.raw, tree.Join(path, e.key))
		}
	})
}

func isSingle(n *tree.Node) bool { return n.Nesting() == "single" || n.Nesting() == "group" }

// typedCollection copes with blocks that hold a dynamic attribute, which the CLI sends together
// with their type. A member gets the type only if its own blocks hold one.
func (p projector) typedCollection(n *tree.Node, raw []byte, path string) ([]byte, error) {
	typ, content, wrapped := p.unwrap(raw)
	if !wrapped {
		return p.collection(n, raw, path)
	}
	content, err := p.collection(n, content, path)
	if err != nil || !value.ShapeOf(n).HoldsDynamic() {
		return content, err
	}
	decoded, _ := value.Decode(&value.Encoded{JSON: typ}) // Onto has decoded it as part of the whole
	return p.wrap(collectionType(n, decoded).JSON(), content)
}

// collection cuts down each object in a list, a set or a map of them.
func (p projector) collection(n *tree.Node, raw []byte, path string) ([]byte, error) {
	element := func(e entry) ([]byte, error) { return p.object(n, e.raw, path) }
	switch n.Nesting() {
	case "set":
		return p.set(n, raw, path)
	case "map":
		return p.rewrite(raw, byKey, path, element)
	default:
		return p.rewrite(raw, byPosition, path, element)
	}
}

// set cuts down each object in a set. Those that differed only in another member's arguments
// become one, unless they hold an unknown value and so may yet differ.
func (p projector) set(n *tree.Node, raw []byte, path string) ([]byte, error) {
	shape := value.ShapeOf(n)
	seen := map[uint64]bool{}
	return p.rewrite(raw, byPosition, path, func(e entry) ([]byte, error) {
		element, err := p.object(n, e.raw, path)
		if err != nil {
			return nil, err
		}
		decoded, err := value.Decode(p.encoded(element))
		if err != nil {
			return nil, err
		}
		digest := shape.Digest(decoded)
		if seen[digest] && decoded.Known() {
			return nil, nil
		}
		seen[digest] = true
		return element, nil
	})
}

// rewrite replaces each entry of a collection by what edit returns, and drops it
// if that is nil. A null or unknown collection stays as it is.
func (p projector) rewrite(raw []byte, l layout, path string, edit func(entry) ([]byte, error)) ([]byte, error) {
	if p.isNullOrUnknown(raw) {
		return raw, nil
	}
	entries, err := p.split(raw, l)
	if err != nil {
		// The decoder's own text may quote the value.
		return nil, fmt.Errorf("the value of %s does not match its schema", cmp.Or(path, "the block"))
	}
	kept := entries[:0]
	for _, e := range entries {
		e.raw, err = edit(e)
		if err != nil {
			return nil, err
		}
		if e.raw != nil {
			kept = append(kept, e)
		}
	}
	return p.join(kept, l)
}
