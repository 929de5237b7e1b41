package value

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/schema/tree"
)

// A Type is the outermost layer of a Terraform type.
type Type uint8

// The types.
const (
	DynamicType Type = iota
	StringType
	NumberType
	BoolType
	ListType
	SetType
	TupleType
	MapType
	ObjectType
)

// A Shape is a schema as its values see it. Blocks, nested attributes and attributes
// of object type all become objects and collections, so a port may turn one into
// another. A nil *Shape is an unknown schema.
type Shape struct {
	Type       Type
	Element    *Shape            // of a list, a set or a map
	Elements   []*Shape          // of a tuple
	Attributes map[string]*Shape // of an object
	// Node declares it. The parts of an attribute's type have none of their own.
	Node *tree.Node
	Usage

	names  []string // of Attributes, sorted
	blocks *Shape   // the list or map, where blocks travel as one dynamic value
}

// Usage says who may set a value, and who may see it. Parts inherit it.
type Usage struct {
	Configurable, Required, Computed bool
	Sensitive, WriteOnly             bool
}

// ShapeOf returns the shape of a schema's values.
func ShapeOf(root *tree.Node) *Shape {
	shape := objectOf(root, Usage{Configurable: true})
	shape.Node = root
	return shape
}

func objectOf(n *tree.Node, inherited Usage) *Shape {
	inherited.Required, inherited.Computed = false, false
	object := &Shape{Type: ObjectType, Attributes: make(map[string]*Shape, len(n.Children)), Usage: inherited}
	for _, child := range n.Children {
		object.Attributes[child.Name] = shapeOf(child, inherited)
	}
	object.names = object.Names()
	return object
}

func shapeOf(n *tree.Node, usage Usage) (shape *Shape) {
	if usage.Required = n.Nested.MinItems > 0; n.Form != tree.Block {
		a := n.Attribute
		usage = Usage{
			Configurable: usage.Configurable && (a.Required || a.Optional), Required: a.Required, Computed: a.Computed,
			Sensitive: usage.Sensitive || a.Sensitive, WriteOnly: usage.WriteOnly || a.WriteOnly,
		}
	}
	collection, repeats := map[string]Type{"list": ListType, "set": SetType, "map": MapType}[n.Nesting()]
	switch {
	case n.Form == tree.Attribute:
		shape = typeShape(n.Type, usage)
	case repeats:
		shape = &Shape{Type: collection, Element: objectOf(n, usage)}
	default:
		shape = objectOf(n, usage)
	}
	// The CLI sends such blocks with their type, as it does a dynamic attribute.
	if n.Form == tree.Block && repeats && shape.HoldsDynamic() {
		shape = &Shape{Type: DynamicType, blocks: shape}
	}
	shape.Node, shape.Usage = n, usage
	return shape
}

func typeShape(t tftypes.Type, usage Usage) *Shape {
	shape := &Shape{Usage: usage}
	usage.Required, usage.Computed = false, false
	switch t := t.(type) {
	case nil:
	case tftypes.List:
		shape.Type, shape.Element = ListType, typeShape(t.ElementType, usage)
	case tftypes.Set:
		shape.Type, shape.Element = SetType, typeShape(t.ElementType, usage)
	case tftypes.Map:
		shape.Type, shape.Element = MapType, typeShape(t.ElementType, usage)
	case tftypes.Tuple:
		shape.Type = TupleType
		for _, element := range t.ElementTypes {
			shape.Elements = append(shape.Elements, typeShape(element, usage))
		}
	case tftypes.Object:
		shape.Type, shape.Attributes = ObjectType, make(map[string]*Shape, len(t.AttributeTypes))
		for name, attribute := range t.AttributeTypes {
			shape.Attributes[name] = typeShape(attribute, usage)
		}
		shape.names = shape.Names()
	default:
		for typ, primitive := range map[Type]tftypes.Type{StringType: tftypes.String, NumberType: tftypes.Number, BoolType: tftypes.Bool} {
			if t.Is(primitive) {
				shape.Type = typ
			}
		}
	}
	return shape
}

// Is reports whether s is known to have that type.
func (s *Shape) Is(t Type) bool { return s != nil && s.Type == t }

// Version returns the schema version of a root shape.
func (s *Shape) Version() int64 { return s.Node.Schema.Version }

// IsBlock reports whether s is written as blocks, which are never null in a collection.
func (s *Shape) IsBlock() bool { return s.Node != nil && s.Node.Form == tree.Block }

func (s *Shape) isGroup() bool {
	return s.IsBlock() && s.Node.Nested.Nesting == tfprotov6.SchemaNestedBlockNestingModeGroup
}

// Names returns the names of an object's attributes, sorted.
func (s *Shape) Names() []string { return slices.Sorted(maps.Keys(s.Attributes)) }

// Object returns the objects that s is or holds, or nil.
func (s *Shape) Object() *Shape {
	for s != nil && s.Type != ObjectType {
		s = s.Element
	}
	return s
}

// At returns the shape at a dotted path of attribute names, or nil.
func (s *Shape) At(dotted string) *Shape {
	for name := range strings.SplitSeq(dotted, ".") {
		if s = s.Object(); s == nil {
			return nil
		}
		s = s.Attributes[name]
	}
	return s
}

// Has reports whether s or any part of it passes a test.
func (s *Shape) Has(test func(*Shape) bool) bool {
	if s == nil {
		return false
	}
	for _, attribute := range s.Attributes {
		if attribute.Has(test) {
			return true
		}
	}
	return test(s) || s.Element.Has(test) || slices.ContainsFunc(s.Elements, func(e *Shape) bool { return e.Has(test) })
}

// HoldsDynamic reports whether any part of s takes values of any type.
func (s *Shape) HoldsDynamic() bool {
	return s.Has(func(s *Shape) bool { return s.Type == DynamicType })
}

// SameLayers reports whether two shapes have the same type, down to their objects.
// The attributes of those may differ.
func SameLayers(a, b *Shape) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Type == b.Type && SameLayers(a.Element, b.Element) && slices.EqualFunc(a.Elements, b.Elements, SameLayers)
}

// field returns the shape of an attribute or a map entry, or nil.
func (s *Shape) field(name string) *Shape {
	switch {
	case s == nil:
		return nil
	case s.Type == MapType:
		return s.Element
	}
	return s.Attributes[name]
}

// item returns the shape of an element of a sequence, or nil.
func (s *Shape) item(i int) *Shape {
	switch {
	case s == nil || s.Type == MapType:
		return nil
	case i < len(s.Elements):
		return s.Elements[i]
	}
	return s.Element
}
