// Package translate converts protocol 5 schemas to protocol 6. A framework list
// resource needs this to describe a resource that is written with SDKv2.
package translate

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/protocol/convert"
)

// Schema returns a protocol 6 copy of a schema, or nil for nil. It also returns
// nil for a schema that is cyclic or nested more than 128 levels deep.
func Schema(schema *tfprotov5.Schema) *tfprotov6.Schema {
	if converted, ok := convert.SchemaToV6(schema); ok {
		return converted
	}
	return nil
}

// ResourceIdentitySchema returns a protocol 6 copy of an identity schema, or nil
// for nil.
func ResourceIdentitySchema(schema *tfprotov5.ResourceIdentitySchema) *tfprotov6.ResourceIdentitySchema {
	return convert.IdentitySchemaToV6(schema)
}
