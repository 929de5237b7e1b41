package block

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Expanded returns the tree with each attribute that holds objects written as a
// nested attribute. Its values have the same type, and the parts of its objects
// can be compared and projected like any other argument.
func (n *Node) Expanded() *Node {
	expanded := *n
	expanded.Children = slices.Clone(n.Children)
	if object, nesting, ok := objectsIn(n.Type); ok {
		expanded.Form, expanded.Type, expanded.Object.Nesting = NestedAttribute, nil, nesting
		configurable := n.Attribute.Required || n.Attribute.Optional
		for _, name := range slices.Sorted(maps.Keys(object.AttributeTypes)) {
			expanded.Children = append(expanded.Children, &Node{
				Name: name, Form: Attribute, Type: object.AttributeTypes[name],
				// An object in a configuration has to give all its attributes.
				Fields: Fields{Attribute: tfprotov6.SchemaAttribute{Name: name, Required: configurable, Computed: !configurable}},
			})
		}
	}
	for i, child := range expanded.Children {
		expanded.Children[i] = child.Expanded()
	}
	return &expanded
}

func objectsIn(t tftypes.Type) (object tftypes.Object, nesting tfprotov6.SchemaObjectNestingMode, ok bool) {
	nesting = tfprotov6.SchemaObjectNestingModeSingle
	switch collection := t.(type) {
	case tftypes.List:
		t, nesting = collection.ElementType, tfprotov6.SchemaObjectNestingModeList
	case tftypes.Set:
		t, nesting = collection.ElementType, tfprotov6.SchemaObjectNestingModeSet
	case tftypes.Map:
		t, nesting = collection.ElementType, tfprotov6.SchemaObjectNestingModeMap
	}
	object, ok = t.(tftypes.Object)
	return object, nesting, ok
}
