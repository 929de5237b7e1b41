// Package tree holds a schema as a normalised tree, and merges such trees. Two schemas give
// the same tree if they differ only in order, or in a nil list against an empty one.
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
	fits := root.setBlock(schema.Block, 0)
	return root, fits
}

// setBlock fills n from a block. Like the two methods below, it reports false if that nests too deep.
func (n *Node) setBlock(block *tfprotov6.SchemaBlock, depth Depth) bool {
	if block == nil {
		return true
	}
	n.Block = *block
	n.Block.Attributes = nil
	n.Block.BlockTypes = nil
	for _, nested := range block.BlockTypes {
		if nested == nil {
			continue
		}
		deeper, fits := depth.Deeper()
		if !fits {
			return false
		}
		child := &Node{Name: nested.TypeName, Fields: Fields{Nested: *nested}}
		child.Nested.Block = nil
		fits = child.setBlock(nested.Block, deeper)
		if !fits {
			return false
		}
		n.Children = append(n.Children, child)
	}
	return n.addAttributes(block.Attributes, depth)
}

func (n *Node) addAttributes(attributes []*tfprotov6.SchemaAttribute, depth Depth) bool {
	nodes := make([]Node, len(attributes)) // one allocation for all of them
	for i, attribute := range attributes {
		if attribute == nil {
			continue
		}
		fits := nodes[i].setAttribute(attribute, depth)
		if !fits {
			return false
		}
		n.Children = append(n.Children, &nodes[i])
	}
	slices.SortStableFunc(n.Children, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
	return true
}

func (n *Node) setAttribute(attribute *tfprotov6.SchemaAttribute, depth Depth) bool {
	n.Name = attribute.Name
	n.Attribute = *attribute
	n.Attribute.Type = nil
	n.Attribute.NestedType = nil
	if attribute.NestedType == nil {
		n.Form = Attribute
		n.Type = attribute.Type
		return typeFits(attribute.Type, depth)
	}

	n.Form = NestedAttribute
	n.Object = *attribute.NestedType
	n.Object.Attributes = nil
	deeper, fits := depth.Deeper()
	if !fits {
		return false
	}
	return n.addAttributes(attribute.NestedType.Attributes, deeper)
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
		if n == nil || n.Form == Attribute {
			break
		}
		// Any other step picks an element, and all elements have the same node.
		if name, ok := step.(tftypes.AttributeName); ok {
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
		as := a.Children
		bs := b.Children
		for len(as) > 0 || len(bs) > 0 {
			order := compareFirst(as, bs)
			var x, y *Node
			if order <= 0 {
				x = as[0]
				as = as[1:]
			}
			if order >= 0 {
				y = bs[0]
				bs = bs[1:]
			}
			if !yield(x, y) {
				return
			}
		}
	}
}

// compareFirst orders two lists by their first names. An empty list comes last.
func compareFirst(as, bs []*Node) int {
	switch {
	case len(as) == 0:
		return 1
	case len(bs) == 0:
		return -1
	}
	return strings.Compare(as[0].Name, bs[0].Name)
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
