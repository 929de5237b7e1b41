package tree_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/schema/tree"
)

type (
	attributes = []*tfprotov6.SchemaAttribute
	blocks     = []*tfprotov6.SchemaNestedBlock
)

func treeOf(b *tfprotov6.SchemaBlock) *tree.Node {
	root, _ := tree.FromSchema(&tfprotov6.Schema{Block: b})
	return root
}

func TestMerge(t *testing.T) {
	inner := func(minItems, maxItems int64, description string, attribute *tfprotov6.SchemaAttribute, more ...*tfprotov6.SchemaAttribute) *tree.Node {
		return treeOf(&tfprotov6.SchemaBlock{BlockTypes: blocks{{
			TypeName: "inner", MinItems: minItems, MaxItems: maxItems,
			Block: &tfprotov6.SchemaBlock{Description: description, Attributes: append(more, attribute)},
		}}})
	}
	onlyA, onlyB := &tfprotov6.SchemaAttribute{Name: "a"}, &tfprotov6.SchemaAttribute{Name: "b"}
	a := inner(1, 0, "", &tfprotov6.SchemaAttribute{Name: "x", Optional: true, Computed: true, Sensitive: true, Description: "First."}, onlyA)
	b := inner(0, 5, "Block.", &tfprotov6.SchemaAttribute{Name: "x", Required: true, Description: "Second.", DescriptionKind: tfprotov6.StringKindMarkdown}, onlyB)
	c := inner(2, 3, "Later.", &tfprotov6.SchemaAttribute{Name: "x", Optional: true, Deprecated: true, DeprecationMessage: "Gone."})

	want := inner(2, 3, "Block.", &tfprotov6.SchemaAttribute{
		Name: "x", Required: true, Sensitive: true, Description: "First.", Deprecated: true, DeprecationMessage: "Gone.",
	}, onlyA, onlyB)
	if diff := cmp.Diff(want.ToSchema(), tree.Merge(tree.Merge(a, b), c).ToSchema()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTypesReadAsInTerraform(t *testing.T) {
	typ := tftypes.Map{ElementType: tftypes.Object{
		AttributeTypes: map[string]tftypes.Type{
			"ports": tftypes.Set{ElementType: tftypes.Number},
			"extra": tftypes.DynamicPseudoType,
			"pair":  tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.Bool, tftypes.List{ElementType: tftypes.String}}},
		},
		OptionalAttributes: map[string]struct{}{"extra": {}},
	}}
	const want = "map(object({extra = optional(any), pair = tuple([bool, list(string)]), ports = set(number)}))"
	if got := treeOf(&tfprotov6.SchemaBlock{Attributes: attributes{{Type: typ}}}).Children[0].TypeString(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
