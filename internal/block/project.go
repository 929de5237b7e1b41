package block

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// A Value is an encoded Terraform value. A pointer to either protocol's
// DynamicValue converts to a *Value and back.
type Value tfprotov6.DynamicValue

// EmptyObject returns the value of a block that has no arguments.
func EmptyObject() *Value {
	return &Value{MsgPack: []byte{0x80}}
}

// IsNull reports whether a value is present and null.
func IsNull(value *Value) bool {
	if value == nil {
		return false
	}
	if value.JSON != nil {
		return jsonEncoding{}.opaque(value.JSON)
	}
	return len(value.MsgPack) == 1 && value.MsgPack[0] == msgpcode.Nil
}

// Project cuts a value of a wider schema down to the arguments that n declares.
//
// What remains is copied byte for byte, in its own encoding, because a round
// trip through tftypes would drop the refinements on unknown values. Names and
// list positions are kept, so attribute paths mean the same on both sides.
func (n *Node) Project(value *Value) (*Value, error) {
	switch {
	case value == nil:
		return nil, nil
	case value.JSON != nil:
		raw, err := projectObject(jsonEncoding{}, n, value.JSON, "")
		return &Value{JSON: raw}, err
	default:
		raw, err := projectObject(msgpackEncoding{}, n, value.MsgPack, "")
		return &Value{MsgPack: raw}, err
	}
}

func project(enc encoding, n *Node, raw []byte, path string) ([]byte, error) {
	if n.Form == Attribute {
		return raw, nil
	}
	nesting := n.Nesting()
	if nesting == "single" || nesting == "group" {
		return projectObject(enc, n, raw, path)
	}

	var seen []tftypes.Value
	elementType := sync.OnceValue(n.ObjectType) // only a set needs it
	return rewrite(enc, raw, nesting == "map", path, func(e entry) ([]byte, error) {
		element, err := projectObject(enc, n, e.raw, path)
		if err != nil || nesting != "set" {
			return element, err
		}
		// Elements that differed only in another member's arguments are now one.
		if value, known := decodeKnown(elementType(), enc.value(element)); known {
			if slices.ContainsFunc(seen, value.Equal) {
				return nil, nil
			}
			seen = append(seen, value)
		}
		return element, nil
	})
}

func projectObject(enc encoding, n *Node, raw []byte, path string) ([]byte, error) {
	return rewrite(enc, raw, true, path, func(e entry) ([]byte, error) {
		child := n.Child(e.key)
		if child == nil {
			return nil, nil
		}
		return project(enc, child, e.raw, Join(path, e.key))
	})
}

// rewrite replaces each entry of a collection by what edit returns, and drops it
// if that is nil. A null or unknown collection stays as it is.
func rewrite(enc encoding, raw []byte, keyed bool, path string, edit func(entry) ([]byte, error)) ([]byte, error) {
	if enc.opaque(raw) {
		return raw, nil
	}
	entries, err := enc.split(raw, keyed)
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
	return enc.join(kept, keyed)
}

func decodeKnown(typ tftypes.Type, object Value) (tftypes.Value, bool) {
	decoded, err := tfprotov6.DynamicValue(object).Unmarshal(typ)
	return decoded, err == nil && decoded.IsFullyKnown()
}
