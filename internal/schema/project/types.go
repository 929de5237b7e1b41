package project

// A type that travels with a value is JSON such as ["tuple", [["object", {"a": "string"}]]].
// It is cut down in step with the value.

import (
	"slices"

	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

// collectionType cuts down the type of all the blocks of one kind.
func collectionType(n *tree.Node, typ value.Value) value.Value {
	if !isCompound(typ) {
		return typ
	}
	kind := typ.Items[0]
	inner := typ.Items[1]
	switch kind.Text {
	case "tuple":
		inner.Items = slices.Clone(inner.Items)
		for i, element := range inner.Items {
			inner.Items[i] = objectType(n, element)
		}
	case "object": // a map of blocks
		elements := map[string]value.Value{}
		for key, element := range inner.Fields {
			elements[key] = objectType(n, element)
		}
		inner = value.KeyedOf(elements)
	default:
		inner = objectType(n, inner)
	}
	return value.SequenceOf(kind, inner)
}

// isCompound is true for a type that has parts, such as ["list", "string"], and false for "dynamic".
func isCompound(typ value.Value) bool { return len(typ.Items) == 2 }

// objectType cuts down the type of one block, as projector.object does its value.
func objectType(n *tree.Node, typ value.Value) value.Value {
	if !isCompound(typ) {
		return typ
	}
	attributes := map[string]value.Value{}
	for name, attribute := range typ.Items[1].Fields {
		child := n.Child(name)
		switch {
		case child == nil:
			continue // it is another member's
		case child.Form == tree.Attribute:
			attributes[name] = attribute
		case isSingle(child):
			attributes[name] = objectType(child, attribute)
		default:
			attributes[name] = collectionType(child, attribute)
		}
	}
	return value.SequenceOf(typ.Items[0], value.KeyedOf(attributes))
}
