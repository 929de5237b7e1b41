package proto6

import (
	"fmt"
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/mux"
)

// A Place is where a schema stands in a GetProviderSchema response. The provider
// and provider_meta blocks have a Name and no Kind.
type Place struct {
	Kind mux.Kind
	Name string
}

func (p Place) String() string {
	if p.Kind == 0 {
		return "the " + p.Name + " block"
	}
	return fmt.Sprintf("%s %q", p.Kind, p.Name)
}

// Schemas yields every schema in a response, in no fixed order. Some may be nil.
func Schemas(resp *tfprotov6.GetProviderSchemaResponse) iter.Seq2[Place, *tfprotov6.Schema] {
	return func(yield func(Place, *tfprotov6.Schema) bool) {
		for kind, schemas := range map[mux.Kind]map[string]*tfprotov6.Schema{
			0:                     {"provider": resp.Provider, "provider_meta": resp.ProviderMeta},
			mux.Resource:          resp.ResourceSchemas,
			mux.DataSource:        resp.DataSourceSchemas,
			mux.EphemeralResource: resp.EphemeralResourceSchemas,
			mux.ListResource:      resp.ListResourceSchemas,
			mux.StateStore:        resp.StateStoreSchemas, // protocol 6 only
		} {
			for name, schema := range schemas {
				if !yield(Place{kind, name}, schema) {
					return
				}
			}
		}
		for name, action := range resp.ActionSchemas {
			if action != nil && !yield(Place{mux.Action, name}, action.Schema) {
				return
			}
		}
	}
}

func tooDeep(block *tfprotov6.SchemaBlock, depth int) bool {
	if block == nil {
		return false
	}
	for _, nested := range block.BlockTypes {
		if nested != nil && (depth == fault.MaxDepth || tooDeep(nested.Block, depth+1)) {
			return true
		}
	}
	return false
}

// CheckDepth returns an error if any schema in a member's response is too deep.
func CheckDepth(member string, resp *tfprotov6.GetProviderSchemaResponse) error {
	for place, schema := range Schemas(resp) {
		if schema != nil && tooDeep(schema.Block, 0) {
			return fault.TooDeep(member, place.String())
		}
	}
	return nil
}
