// Package tree holds a schema as a normalised tree, in which order, and nil
// against empty, no longer show. It merges such trees.
//
// It works on protocol 6 types, which can express everything in protocol 5.
package tree

import (
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A Form is the way in which a node is declared.
type Form int

// The forms. The root of a schema is a Block.
const (
	Block Form = iota
	Attribute
	NestedAttribute
)

// A Node is a block or an attribute. Nodes never change once built.
type Node struct {
	Name     string
	Form     Form
	Type     tftypes.Type // of an Attribute
	Children []*Node      // sorted by name
	Fields
}

// Fields are a node's own settings. They stay in the protocol's structs, less
// types and children, so that a field added upstream is compared and served too.
type Fields struct {
	Schema    tfprotov6.Schema
	Block     tfprotov6.SchemaBlock
	Nested    tfprotov6.SchemaNestedBlock
	Attribute tfprotov6.SchemaAttribute
	Object    tfprotov6.SchemaObject
}

// FromSchema returns the tree of a schema, or nil for a nil schema. It reports
// false if the schema nests beyond MaxDepth.
func FromSchema(schema *tfprotov6.Schema) (*Node, bool) {
	if schema == nil {
		return nil, true
	}
	root := &Node{Fields: Fields{Schema: *schema}}
	root.Schema.Block = nil
	return root, root.setBlock(schema.Block, 0)
}

func (n *Node) setBlock(block *tfprotov6.SchemaBlock, depth int) bool {
	if block == nil {
		return true
	}
	if depth > MaxDepth {
		return false
	}
	n.Block = *block
	n.Block.Attributes, n.Block.BlockTypes = nil, nil
	for _, nested := range block.BlockTypes {
		if nested == nil {
			continue
		}
		child := &Node{Name: nested.TypeName, Fields: Fields{Nested: *nested}}
		child.Nested.Block = nil
		if !child.setBlock(nested.Block, depth+1) {
			return false
		}
		n.Children = append(n.Children, child)
	}
	return n.addAttributes(block.Attributes, depth)
}

func (n *Node) addAttributes(attributes []*tfprotov6.SchemaAttribute, depth int) bool {
	nodes := make([]Node, len(attributes))
	for i, attribute := range attributes {
		if attribute == nil {
			continue
		}
		if !nodes[i].setAttribute(attribute, depth) {
			return false
		}
		n.Children = append(n.Children, &nodes[i])
	}
	slices.SortStableFunc(n.Children, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
	return true
}

func (n *Node) setAttribute(attribute *tfprotov6.SchemaAttribute, depth int) bool {
	n.Name, n.Attribute = attribute.Name, *attribute
	n.Attribute.Type, n.Attribute.NestedType = nil, nil
	if attribute.NestedType == nil {
		n.Form, n.Type = Attribute, attribute.Type
		return typeFits(attribute.Type, depth)
	}
	n.Form, n.Object = NestedAttribute, *attribute.NestedType
	n.Object.Attributes = nil
	return depth < MaxDepth && n.addAttributes(attribute.NestedType.Attributes, depth+1)
}

// ToSchema returns the schema of a root node.
func (n *Node) ToSchema() *tfprotov6.Schema {
	schema := n.Schema
	schema.Block = n.toBlock()
	return &schema
}

func (n *Node) toBlock() *tfprotov6.SchemaBlock {
	block := n.Block
	for _, child := range n.Children {
		if child.Form != Block {
			block.Attributes = append(block.Attributes, child.toAttribute())
			continue
		}
		nested := child.Nested
		nested.Block = child.toBlock()
		block.BlockTypes = append(block.BlockTypes, &nested)
	}
	return &block
}

func (n *Node) toAttribute() *tfprotov6.SchemaAttribute {
	attribute := n.Attribute
	attribute.Type = n.Type
	if n.Form == NestedAttribute {
		object := n.Object
		object.Attributes = n.toBlock().Attributes
		attribute.NestedType = &object
	}
	return &attribute
}

// Empty reports whether n declares no arguments. A nil Node is empty.
func (n *Node) Empty() bool {
	return n == nil || len(n.Children) == 0
}

// Child returns the child of that name, or nil.
func (n *Node) Child(name string) *Node {
	i, found := slices.BinarySearchFunc(n.Children, name, func(c *Node, name string) int { return strings.Compare(c.Name, name) })
	if !found {
		return nil
	}
	return n.Children[i]
}

// At returns the node that a path into a value leads to, or nil. A path that
// goes on into an attribute's value ends at that attribute.
func (n *Node) At(path *tftypes.AttributePath) *Node {
	for _, step := range path.Steps() {
		if name, ok := step.(tftypes.AttributeName); ok && n != nil && n.Form != Attribute {
			n = n.Child(string(name))
		}
	}
	return n
}

// Nesting returns how a block or a nested attribute repeats: "single", "list",
// "set", "map" or "group".
func (n *Node) Nesting() string {
	if n.Form == NestedAttribute {
		return strings.ToLower(n.Object.Nesting.String())
	}
	return strings.ToLower(n.Nested.Nesting.String())
}

// Pairs yields the children of a and b by name, with nil for one that is missing.
func Pairs(a, b *Node) iter.Seq2[*Node, *Node] {
	return func(yield func(*Node, *Node) bool) {
		for as, bs := a.Children, b.Children; len(as)+len(bs) > 0; {
			var x, y *Node
			switch {
			case len(bs) == 0 || len(as) > 0 && as[0].Name < bs[0].Name:
				x, as = as[0], as[1:]
			case len(as) == 0 || bs[0].Name < as[0].Name:
				y, bs = bs[0], bs[1:]
			default:
				x, as, y, bs = as[0], as[1:], bs[0], bs[1:]
			}
			if !yield(x, y) {
				return
			}
		}
	}
}

// AsSent returns a path as the CLI receives it. The protocol cannot name an element
// of a set, so plugin-go ends the path at the set.
func AsSent(path *tftypes.AttributePath) *tftypes.AttributePath {
	steps := path.Steps()
	for i, step := range steps {
		if _, ok := step.(tftypes.ElementKeyValue); ok {
			return tftypes.NewAttributePathWithSteps(steps[:i])
		}
	}
	return path
}

// Join extends a dotted path.
func Join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}
