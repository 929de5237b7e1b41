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
	if len(typ.Items) != 2 {
		return typ
	}
	kind, inner := typ.Items[0], typ.Items[1]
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

func objectType(n *tree.Node, typ value.Value) value.Value {
	if len(typ.Items) != 2 {
		return typ
	}
	attributes := map[string]value.Value{}
	for name, attribute := range typ.Items[1].Fields {
		switch child := n.Child(name); {
		case child == nil:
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
