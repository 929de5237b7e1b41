package tf6muxserver

// The internal packages work on protocol 6, so this package converts nothing.

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/schema/tree"
)

func toTree(schema *tfprotov6.Schema) (*tree.Node, bool) { return tree.FromSchema(schema) }

func fromTree(root *tree.Node) *tfprotov6.Schema { return root.ToSchema() }
