package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/protocol/proto5"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

// SchemaToV6 converts a schema. It reports false if that is nested too deep.
func SchemaToV6(schema *tfprotov5.Schema) (*tfprotov6.Schema, bool) {
	if proto5.CheckDepth("", &tfprotov5.GetProviderSchemaResponse{Provider: schema}) != nil {
		return nil, false
	}
	return pointer(schema, upSchema), true
}

// SchemaToV5 converts a schema that is made of protocol 5 members' schemas.
func SchemaToV5(schema *tfprotov6.Schema) *tfprotov5.Schema {
	return pointer(schema, downSchema)
}

// IdentitySchemaToV6 converts an identity schema.
func IdentitySchemaToV6(schema *tfprotov5.ResourceIdentitySchema) *tfprotov6.ResourceIdentitySchema {
	return pointer(schema, upResourceIdentitySchema)
}

// convertSchemas gives an error in place of schemas that cannot be converted. The check comes
// first, because converting a cyclic schema would overflow the stack.
func (u *upgraded) convertSchemas(in *tfprotov5.GetProviderSchemaResponse, out *tfprotov6.GetProviderSchemaResponse) {
	if err := proto5.CheckDepth(u.name, in); err != nil {
		upGetProviderSchemaResponse(&tfprotov5.GetProviderSchemaResponse{Diagnostics: in.Diagnostics}, out)
		*out = *proto6.GetProviderSchema.With(out, err)
		return
	}
	upGetProviderSchemaResponse(in, out)
}

// convertSchemas gives an error in place of schemas that protocol 5 cannot carry.
func (d *downgraded) convertSchemas(in *tfprotov6.GetProviderSchemaResponse, out *tfprotov5.GetProviderSchemaResponse) {
	if err := CheckDowngrade(d.name, in); err != nil {
		downGetProviderSchemaResponse(&tfprotov6.GetProviderSchemaResponse{Diagnostics: in.Diagnostics}, out)
		*out = *proto5.GetProviderSchema.With(out, err)
		return
	}
	downGetProviderSchemaResponse(in, out)
}

// CheckDowngrade returns an error that lists what protocol 5 cannot carry of a
// member's schema, by kind, type and path.
func CheckDowngrade(member string, resp *tfprotov6.GetProviderSchemaResponse) error {
	if err := proto6.CheckDepth(member, resp); err != nil {
		return err
	}
	type obstacle struct {
		router.Key
		what string
	}
	var obstacles []obstacle
	for key, schema := range proto6.Schemas(resp) {
		if key.Kind == mux.StateStore {
			obstacles = append(obstacles, obstacle{Key: key})
			continue
		}
		if schema == nil {
			continue
		}
		for _, path := range nestedAttributes(schema.Block) {
			obstacles = append(obstacles, obstacle{Key: key, what: ": nested attribute " + path})
		}
	}
	if obstacles == nil {
		return nil
	}

	slices.SortFunc(obstacles, func(a, b obstacle) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.what, b.what))
	})
	var list strings.Builder
	for _, o := range obstacles {
		fmt.Fprintf(&list, "\n  %s%s", o.Key, o.what)
	}
	return fault.Combination(fmt.Sprintf("%q uses what protocol 5 cannot carry. %s\n%s\n\n"+
		"Serve the provider on protocol 6, with tf6muxserver. Nested attributes can also become blocks or attributes of object type.",
		member, fault.ReportIt, &list))
}

// nestedAttributes returns the paths of the outermost nested attributes.
func nestedAttributes(b *tfprotov6.SchemaBlock) (paths []string) {
	if b == nil {
		return nil
	}
	for _, attribute := range b.Attributes {
		if attribute != nil && attribute.NestedType != nil {
			paths = append(paths, attribute.Name)
		}
	}
	for _, nested := range b.BlockTypes {
		if nested == nil {
			continue
		}
		for _, path := range nestedAttributes(nested.Block) {
			paths = append(paths, tree.Join(nested.TypeName, path))
		}
	}
	return paths
}
