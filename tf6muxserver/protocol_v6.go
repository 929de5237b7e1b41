package tf6muxserver

// The internal packages work on protocol 6, so this shell converts nothing.

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/block"
)

func toTree(schema *tfprotov6.Schema) (*block.Node, bool) { return block.FromSchema(schema) }

func fromTree(tree *block.Node) *tfprotov6.Schema { return tree.ToSchema() }
