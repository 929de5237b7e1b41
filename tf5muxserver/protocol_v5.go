package tf5muxserver

// The internal packages work on protocol 6, so this package converts what it hands
// them: a few schemas, and never a call.

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/providermux/providermux/internal/protocol/convert"
	"github.com/providermux/providermux/internal/schema/tree"
)

func toTree(schema *tfprotov5.Schema) (*tree.Node, bool) {
	converted, ok := convert.SchemaToV6(schema)
	if !ok {
		return nil, false
	}
	return tree.FromSchema(converted)
}

func fromTree(root *tree.Node) *tfprotov5.Schema { return convert.SchemaToV5(root.ToSchema()) }
