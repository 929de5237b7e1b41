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
	// Decode keeps to a depth, which the libraries that split the value do not.
	if _, err := value.Decode(whole); err != nil {
		return nil, fmt.Errorf("it %w", err)
	}
	p, raw := projector{msgpackEncoding{}}, whole.MsgPack
	if whole.JSON != nil {
		p, raw = projector{jsonEncoding{}}, whole.JSON
	}
	raw, err := p.object(schema, raw, "")
	return p.encoded(raw), err
}

type projector struct{ encoding }

func (p projector) object(n *tree.Node, raw []byte, path string) ([]byte, error) {
	return p.rewrite(raw, true, path, func(e entry) ([]byte, error) {
		switch child := n.Child(e.key); {
		case child == nil:
			return nil, nil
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
	decoded, _ := value.Decode(&value.Encoded{JSON: typ}) // as part of the whole, it has been
	return p.wrap(collectionType(n, decoded).JSON(), content)
}

func (p projector) collection(n *tree.Node, raw []byte, path string) ([]byte, error) {
	var shape *value.Shape
	if n.Nesting() == "set" {
		shape = value.ShapeOf(n)
	}
	seen := map[uint64]bool{}
	return p.rewrite(raw, n.Nesting() == "map", path, func(e entry) ([]byte, error) {
		element, err := p.object(n, e.raw, path)
		if err != nil || shape == nil {
			return element, err
		}
		// Elements of a set that differed only in another member's arguments are now one.
		decoded, err := value.Decode(p.encoded(element))
		digest := shape.Digest(decoded)
		if seen[digest] && decoded.Known() {
			return nil, err
		}
		seen[digest] = true
		return element, err
	})
}

// rewrite replaces each entry of a collection by what edit returns, and drops it
// if that is nil. A null or unknown collection stays as it is.
func (p projector) rewrite(raw []byte, keyed bool, path string, edit func(entry) ([]byte, error)) ([]byte, error) {
	if p.opaque(raw) {
		return raw, nil
	}
	entries, err := p.split(raw, keyed)
	if err != nil {
		// The decoder's own text may quote the value.
		return nil, fmt.Errorf("the value of %s does not match its schema", cmp.Or(path, "the block"))
	}
	kept := entries[:0]
	for _, e := range entries {
		if e.raw, err = edit(e); err != nil {
			return nil, err
		}
		if e.raw != nil {
			kept = append(kept, e)
		}
	}
	return p.join(kept, keyed)
}
