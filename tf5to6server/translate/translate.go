// Package translate converts protocol 5 schemas to protocol 6. A framework list
// resource needs this to describe a resource that is written with SDKv2.
package translate

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/convert"
)

// Schema returns a protocol 6 copy of a schema, or nil for nil. The schema must
// not be cyclic.
func Schema(schema *tfprotov5.Schema) *tfprotov6.Schema {
	return convert.SchemaToV6(schema)
}

// ResourceIdentitySchema returns a protocol 6 copy of an identity schema, or nil
// for nil.
func ResourceIdentitySchema(schema *tfprotov5.ResourceIdentitySchema) *tfprotov6.ResourceIdentitySchema {
	return convert.IdentitySchemaToV6(schema)
}
