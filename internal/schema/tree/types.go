package tree

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// HoldsMapOfObjects reports whether n is an attribute of that type, plain or nested.
func (n *Node) HoldsMapOfObjects() bool {
	table, _ := n.toAttribute().ValueType().(tftypes.Map)
	_, isObject := table.ElementType.(tftypes.Object)
	return isObject
}

// TypeString returns the type of an attribute as Terraform writes it, such as
// map(object({port = number})). Equal types give equal strings.
func (n *Node) TypeString() string {
	if n.Form == NestedAttribute {
		return TypeString(n.toAttribute().ValueType())
	}
	return TypeString(n.Type)
}

// TypeString returns a type as Terraform writes it.
func TypeString(t tftypes.Type) string {
	switch t := t.(type) {
	case nil:
		return "no type"
	case tftypes.List:
		return "list(" + TypeString(t.ElementType) + ")"
	case tftypes.Set:
		return "set(" + TypeString(t.ElementType) + ")"
	case tftypes.Map:
		return "map(" + TypeString(t.ElementType) + ")"
	case tftypes.Tuple:
		elements := make([]string, len(t.ElementTypes))
		for i, element := range t.ElementTypes {
			elements[i] = TypeString(element)
		}
		return "tuple([" + strings.Join(elements, ", ") + "])"
	case tftypes.Object:
		return objectString(t)
	}
	switch {
	case t.Is(tftypes.String):
		return "string"
	case t.Is(tftypes.Number):
		return "number"
	case t.Is(tftypes.Bool):
		return "bool"
	case t.Is(tftypes.DynamicPseudoType):
		return "any"
	}
	return t.String()
}

func objectString(t tftypes.Object) string {
	attributes := slices.Sorted(maps.Keys(t.AttributeTypes))
	for i, name := range attributes {
		typ := TypeString(t.AttributeTypes[name])
		if _, optional := t.OptionalAttributes[name]; optional {
			typ = "optional(" + typ + ")"
		}
		attributes[i] = name + " = " + typ
	}
	return "object({" + strings.Join(attributes, ", ") + "})"
}

// typeFits reports whether a type that starts at depth stays within MaxDepth.
func typeFits(t tftypes.Type, depth Depth) bool {
	var parts []tftypes.Type
	switch t := t.(type) {
	case tftypes.List:
		parts = append(parts, t.ElementType)
	case tftypes.Set:
		parts = append(parts, t.ElementType)
	case tftypes.Map:
		parts = append(parts, t.ElementType)
	case tftypes.Tuple:
		parts = t.ElementTypes
	case tftypes.Object:
		parts = slices.Collect(maps.Values(t.AttributeTypes))
	}
	for _, part := range parts {
		deeper, fits := depth.Deeper()
		if !fits || !typeFits(part, deeper) {
			return false
		}
	}
	return true
}
