package convert

import (
	"cmp"
	"context"

	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/proto5"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/mux"
)

// SchemaToV6 converts a schema, which must not be cyclic.
func SchemaToV6(schema *tfprotov5.Schema) *tfprotov6.Schema { return pointer(schema, upSchema) }

// SchemaToV5 converts a schema, which must not be cyclic or have nested attributes.
func SchemaToV5(schema *tfprotov6.Schema) *tfprotov5.Schema { return pointer(schema, downSchema) }

// IdentitySchemaToV6 converts an identity schema.
func IdentitySchemaToV6(schema *tfprotov5.ResourceIdentitySchema) *tfprotov6.ResourceIdentitySchema {
	return pointer(schema, upResourceIdentitySchema)
}

// convertibleSchemaV5 fetches a schema, and answers with an error in its place
// if it cannot be converted.
func convertibleSchemaV5(ctx context.Context, server tfprotov5.ProviderServer, call mux.Call, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := proto5.GetProviderSchema.Send(ctx, server, call, req)
	if err != nil {
		return nil, err
	}
	if err := proto5.CheckDepth(call.Member, resp); err != nil {
		return proto5.GetProviderSchema.With(&tfprotov5.GetProviderSchemaResponse{Diagnostics: resp.Diagnostics}, err), nil
	}
	return resp, nil
}

// convertibleSchemaV6 is convertibleSchemaV5 for the way down.
func convertibleSchemaV6(ctx context.Context, server tfprotov6.ProviderServer, call mux.Call, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := proto6.GetProviderSchema.Send(ctx, server, call, req)
	if err != nil {
		return nil, err
	}
	if err := CheckDowngrade(call.Member, resp); err != nil {
		return proto6.GetProviderSchema.With(&tfprotov6.GetProviderSchemaResponse{Diagnostics: resp.Diagnostics}, err), nil
	}
	return resp, nil
}

// CheckDowngrade returns an error that lists what protocol 5 cannot carry of a
// member's schema, by kind, type and path.
func CheckDowngrade(member string, resp *tfprotov6.GetProviderSchemaResponse) error {
	if err := proto6.CheckDepth(member, resp); err != nil {
		return err
	}
	type obstacle struct {
		proto6.Place
		what string
	}
	var obstacles []obstacle
	for place, schema := range proto6.Schemas(resp) {
		if place.Kind == mux.StateStore {
			obstacles = append(obstacles, obstacle{Place: place})
		} else if schema != nil {
			for _, path := range nestedAttributes(schema.Block) {
				obstacles = append(obstacles, obstacle{place, ": nested attribute " + path})
			}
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
		fmt.Fprintf(&list, "\n  %s%s", o.Place, o.what)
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
			paths = append(paths, block.Join(nested.TypeName, path))
		}
	}
	return paths
}
