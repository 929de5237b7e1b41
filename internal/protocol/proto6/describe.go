package proto6

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// DescribeMetadata returns the names and capabilities in a response.
func DescribeMetadata(resp *tfprotov6.GetMetadataResponse) (d router.Description) {
	d.Capabilities = readCapabilities(resp.ServerCapabilities)
	d.Names[mux.Resource] = namesOf(resp.Resources, typeName)
	d.Names[mux.DataSource] = namesOf(resp.DataSources, typeName)
	d.Names[mux.EphemeralResource] = namesOf(resp.EphemeralResources, typeName)
	d.Names[mux.ListResource] = namesOf(resp.ListResources, typeName)
	d.Names[mux.Function] = namesOf(resp.Functions, functionName)
	d.Names[mux.Action] = namesOf(resp.Actions, typeName)
	d.Names[mux.StateStore] = namesOf(resp.StateStores, typeName) // protocol 6 only
	return d
}

// DescribeSchema returns the names and capabilities in a response.
func DescribeSchema(resp *tfprotov6.GetProviderSchemaResponse) (d router.Description) {
	d.Capabilities = readCapabilities(resp.ServerCapabilities)
	d.Names[mux.Resource] = keysOf(resp.ResourceSchemas)
	d.Names[mux.DataSource] = keysOf(resp.DataSourceSchemas)
	d.Names[mux.EphemeralResource] = keysOf(resp.EphemeralResourceSchemas)
	d.Names[mux.ListResource] = keysOf(resp.ListResourceSchemas)
	d.Names[mux.Function] = keysOf(resp.Functions)
	d.Names[mux.Action] = keysOf(resp.ActionSchemas)
	d.Names[mux.StateStore] = keysOf(resp.StateStoreSchemas) // protocol 6 only
	return d
}

// DescribeFunctions returns the names in a response.
func DescribeFunctions(resp *tfprotov6.GetFunctionsResponse) (d router.Description) {
	d.Names[mux.Function] = keysOf(resp.Functions)
	return d
}

// DescribeIdentities returns the identities in a response.
func DescribeIdentities(resp *tfprotov6.GetResourceIdentitySchemasResponse) (d router.Description) {
	d.Identities = make(map[string]*router.Identity, len(resp.IdentitySchemas))
	for name, schema := range resp.IdentitySchemas {
		d.Identities[name] = &router.Identity{
			Version:    OrEmpty(schema).Version,
			Attributes: namesOf(OrEmpty(schema).IdentityAttributes, func(a *tfprotov6.ResourceIdentitySchemaAttribute) string { return OrEmpty(a).Name }),
		}
	}
	return d
}

// readCapabilities is written by field so that a capability added upstream is not
// announced until the mux has a fallback for it.
func readCapabilities(c *tfprotov6.ServerCapabilities) router.Capabilities {
	c = OrEmpty(c)
	return router.Capabilities{
		GetProviderSchemaOptional: c.GetProviderSchemaOptional,
		MoveResourceState:         c.MoveResourceState,
		PlanDestroy:               c.PlanDestroy,
		GenerateResourceConfig:    c.GenerateResourceConfig,
	}
}

func typeName[M ~struct{ TypeName string }](entry M) string {
	return struct{ TypeName string }(entry).TypeName
}

func functionName(entry tfprotov6.FunctionMetadata) string { return entry.Name }

func namesOf[M any](entries []M, name func(M) string) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = name(entry)
	}
	return names
}

func keysOf[V any](byName map[string]V) []string {
	return slices.AppendSeq(make([]string, 0, len(byName)), maps.Keys(byName))
}
