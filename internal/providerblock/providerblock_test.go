package providerblock_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/providerblock"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/testing/golden"
	"github.com/providermux/providermux/mux"
)

type schemaBlock = tfprotov6.SchemaBlock

func declare(blocks ...*schemaBlock) (copies []providerblock.Copy) {
	for i, b := range blocks {
		root, _ := tree.FromSchema(&tfprotov6.Schema{Block: b})
		copies = append(copies, providerblock.Copy{Member: []string{"sdkv2", "framework", "raw"}[i], Block: root})
	}
	return copies
}

func with(attributes ...tfprotov6.SchemaAttribute) *schemaBlock {
	b := &schemaBlock{}
	for _, attribute := range attributes {
		if attribute.Type == nil {
			attribute.Type = tftypes.String
		}
		b.Attributes = append(b.Attributes, &attribute)
	}
	return b
}

func limited(minItems, maxItems int64) *schemaBlock {
	return &schemaBlock{BlockTypes: []*tfprotov6.SchemaNestedBlock{
		{TypeName: "retry", Nesting: tfprotov6.SchemaNestedBlockNestingModeList, MinItems: minItems, MaxItems: maxItems},
	}}
}

func TestText(t *testing.T) {
	type attribute = tfprotov6.SchemaAttribute
	var documented, bare []attribute
	for i := range 24 {
		name := fmt.Sprintf("argument_%02d", i)
		documented, bare = append(documented, attribute{Name: name, Description: "Text."}), append(bare, attribute{Name: name})
	}
	bare[23].WriteOnly = true
	long := strings.Repeat("A long description,\nover many lines. ", 30)
	x, number := attribute{Name: "x"}, attribute{Name: "y", Type: tftypes.Number}

	for name, test := range map[string]struct {
		merge  bool
		blocks []*schemaBlock
	}{
		"errors_first_then_a_count": {blocks: []*schemaBlock{with(documented...), with(bare...)}},
		"long_descriptions":         {blocks: []*schemaBlock{with(attribute{Name: "x", Description: long + "One " + long}), with(attribute{Name: "x", Description: long + "Two " + long})}},
		"block_against_attribute":   {blocks: []*schemaBlock{limited(0, 0), with(attribute{Name: "retry", Type: tftypes.List{ElementType: tftypes.Object{}}})}},
		"third_differs":             {blocks: []*schemaBlock{with(x), with(x), with(attribute{Name: "x", Computed: true})}},
		"first_differs":             {blocks: []*schemaBlock{with(attribute{Name: "x", Computed: true}), with(x), with(x)}},
		"limits_of_later_members":   {blocks: []*schemaBlock{limited(0, 0), limited(0, 1), limited(0, 2)}},
		"merged_later_members":      {merge: true, blocks: []*schemaBlock{with(x), with(number), with(attribute{Name: "y"})}},
		"impossible_limits":         {blocks: []*schemaBlock{limited(2, 3), limited(1, 1)}},
		"merged_impossible_limits":  {merge: true, blocks: []*schemaBlock{limited(2, 0), limited(0, 1)}},
	} {
		t.Run(name, func(t *testing.T) {
			golden.Check(t, name, fmt.Sprint(providerblock.Check(mux.ProviderSchema, declare(test.blocks...), test.merge)))
		})
	}
}

func TestLimitsThatOneMemberGivesAreServed(t *testing.T) {
	for _, copies := range [][]providerblock.Copy{declare(limited(1, 2), limited(0, 0)), declare(limited(0, 0), limited(1, 2))} {
		if err := providerblock.Check(mux.ProviderSchema, copies, false); err != nil {
			t.Error(err)
		}
		if got := providerblock.Union(copies).Child("retry").Nested; got.MinItems != 1 || got.MaxItems != 2 {
			t.Errorf("got limits %d and %d, want 1 and 2", got.MinItems, got.MaxItems)
		}
	}
}
