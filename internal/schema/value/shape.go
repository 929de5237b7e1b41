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

	names  []string     // of Attributes, sorted
	typ    tftypes.Type // of a plain attribute, or of a part of one
	blocks *Shape       // the list or map, where blocks travel as one dynamic value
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

// inherited returns the usage that the parts of a value start from. Only a whole attribute
// or block is required or computed.
func (u Usage) inherited() Usage {
	u.Required = false
	u.Computed = false
	return u
}

// usageOf returns the usage of an attribute or a block inside an object.
func usageOf(n *tree.Node, outer Usage) Usage {
	if n.Form == tree.Block {
		outer.Required = n.Nested.MinItems > 0
		return outer
	}
	settable := n.Attribute.Required || n.Attribute.Optional
	return Usage{
		Configurable: outer.Configurable && settable,
		Required:     n.Attribute.Required,
		Computed:     n.Attribute.Computed,
		Sensitive:    outer.Sensitive || n.Attribute.Sensitive,
		WriteOnly:    outer.WriteOnly || n.Attribute.WriteOnly,
	}
}

// objectOf returns the shape of one object of a node's children.
func objectOf(n *tree.Node, outer Usage) *Shape {
	object := &Shape{Type: ObjectType, Attributes: make(map[string]*Shape, len(n.Children)), Usage: outer.inherited()}
	for _, child := range n.Children {
		object.Attributes[child.Name] = shapeOf(child, object.Usage)
	}
	object.names = object.Names()
	return object
}

// collectionTypes has the nesting modes in which an object repeats.
var collectionTypes = map[string]Type{"list": ListType, "set": SetType, "map": MapType}

func shapeOf(n *tree.Node, outer Usage) *Shape {
	usage := usageOf(n, outer)
	collection, repeats := collectionTypes[n.Nesting()]

	var shape *Shape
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
	shape.Node = n
	shape.Usage = usage
	return shape
}

// typeShape returns the shape of a plain attribute, or of a part of one.
func typeShape(t tftypes.Type, usage Usage) *Shape {
	shape := &Shape{Usage: usage, typ: t}
	inherited := usage.inherited()
	switch t := t.(type) {
	case tftypes.List:
		shape.Type = ListType
		shape.Element = typeShape(t.ElementType, inherited)
	case tftypes.Set:
		shape.Type = SetType
		shape.Element = typeShape(t.ElementType, inherited)
	case tftypes.Map:
		shape.Type = MapType
		shape.Element = typeShape(t.ElementType, inherited)
	case tftypes.Tuple:
		shape.Type = TupleType
		for _, element := range t.ElementTypes {
			shape.Elements = append(shape.Elements, typeShape(element, inherited))
		}
	case tftypes.Object:
		shape.Type = ObjectType
		shape.Attributes = make(map[string]*Shape, len(t.AttributeTypes))
		for name, attribute := range t.AttributeTypes {
			shape.Attributes[name] = typeShape(attribute, inherited)
		}
		shape.names = shape.Names()
	default:
		shape.Type = primitiveType(t)
	}
	return shape
}

func primitiveType(t tftypes.Type) Type {
	switch {
	case t == nil:
		return DynamicType
	case t.Is(tftypes.String):
		return StringType
	case t.Is(tftypes.Number):
		return NumberType
	case t.Is(tftypes.Bool):
		return BoolType
	}
	return DynamicType
}

// TypeString returns the type of a plain attribute, or of a part of one, as Terraform writes it.
func (s *Shape) TypeString() string { return tree.TypeString(s.typ) }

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
		object := s.Object()
		if object == nil {
			return nil
		}
		s = object.Attributes[name]
	}
	return s
}

// Has reports whether s or any part of it passes a test.
func (s *Shape) Has(test func(*Shape) bool) bool {
	if s == nil {
		return false
	}
	if test(s) {
		return true
	}
	for _, attribute := range s.Attributes {
		if attribute.Has(test) {
			return true
		}
	}
	for _, element := range s.Elements {
		if element.Has(test) {
			return true
		}
	}
	return s.Element.Has(test)
}

// HoldsDynamic reports whether any part of s takes values of any type.
func (s *Shape) HoldsDynamic() bool {
	return s.Has(func(s *Shape) bool { return s.Type == DynamicType })
}

// SameLayers reports whether two shapes have the same type, down to their objects.
// The attributes of those may differ.
//
// A list of blocks and a list of objects pass. A list and a set do not.
func SameLayers(a, b *Shape) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a.Type != b.Type {
		return false
	}
	return SameLayers(a.Element, b.Element) && slices.EqualFunc(a.Elements, b.Elements, SameLayers)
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
