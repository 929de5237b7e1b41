package proto6

import (
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

// Schema returns one of the schemas in a response, or nil.
func Schema(resp *tfprotov6.GetProviderSchemaResponse, key router.Key) *tfprotov6.Schema {
	if key.Kind == mux.Action {
		return OrEmpty(resp.ActionSchemas[key.Name]).Schema
	}
	return schemasByKind(resp)[key.Kind][key.Name]
}

// schemasByKind leaves out actions, whose schemas are wrapped, and functions, which have none.
func schemasByKind(resp *tfprotov6.GetProviderSchemaResponse) map[mux.Kind]map[string]*tfprotov6.Schema {
	return map[mux.Kind]map[string]*tfprotov6.Schema{
		0:                     {router.ProviderBlock.Name: resp.Provider, router.MetaBlock.Name: resp.ProviderMeta},
		mux.Resource:          resp.ResourceSchemas,
		mux.DataSource:        resp.DataSourceSchemas,
		mux.EphemeralResource: resp.EphemeralResourceSchemas,
		mux.ListResource:      resp.ListResourceSchemas,
		mux.StateStore:        resp.StateStoreSchemas, // protocol 6 only
	}
}

// Schemas yields every schema in a response, in no fixed order. Some may be nil.
func Schemas(resp *tfprotov6.GetProviderSchemaResponse) iter.Seq2[router.Key, *tfprotov6.Schema] {
	return func(yield func(router.Key, *tfprotov6.Schema) bool) {
		for kind, schemas := range schemasByKind(resp) {
			for name, schema := range schemas {
				if !yield(router.Key{Kind: kind, Name: name}, schema) {
					return
				}
			}
		}
		for name, action := range resp.ActionSchemas {
			if action == nil {
				continue
			}
			if !yield(router.Key{Kind: mux.Action, Name: name}, action.Schema) {
				return
			}
		}
	}
}

// blocksFit reports whether a block that starts at depth stays within tree.MaxDepth. It reads the
// protocol's own types, because a schema must be known to be finite before it is converted.
func blocksFit(block *tfprotov6.SchemaBlock, depth tree.Depth) bool {
	if block == nil {
		return true
	}
	for _, nested := range block.BlockTypes {
		if nested == nil {
			continue
		}
		deeper, fits := depth.Deeper()
		if !fits || !blocksFit(nested.Block, deeper) {
			return false
		}
	}
	return true
}

// CheckDepth returns an error if the blocks of any schema in a member's response nest too deep.
func CheckDepth(member string, resp *tfprotov6.GetProviderSchemaResponse) error {
	for key, schema := range Schemas(resp) {
		if schema != nil && !blocksFit(schema.Block, 0) {
			return tree.TooDeep(member, key.String())
		}
	}
	return nil
}
