package proto6

// What the router learns from each listing.

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

func describeMetadata(_ *Lister, _ string, resp *tfprotov6.GetMetadataResponse) (d router.Description) {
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

func describeSchema(l *Lister, member string, resp *tfprotov6.GetProviderSchemaResponse) (d router.Description) {
	d.Capabilities = readCapabilities(resp.ServerCapabilities)
	d.Names[mux.Resource] = keysOf(resp.ResourceSchemas)
	d.Names[mux.DataSource] = keysOf(resp.DataSourceSchemas)
	d.Names[mux.EphemeralResource] = keysOf(resp.EphemeralResourceSchemas)
	d.Names[mux.ListResource] = keysOf(resp.ListResourceSchemas)
	d.Names[mux.Function] = keysOf(resp.Functions)
	d.Names[mux.Action] = keysOf(resp.ActionSchemas)
	d.Names[mux.StateStore] = keysOf(resp.StateStoreSchemas) // protocol 6 only
	d.CheckDepth = func() error { return CheckDepth(member, resp) }
	d.Tree = func(key router.Key) (*tree.Node, error) {
		if root, ok := l.ToTree(Schema(resp, key)); ok {
			return root, nil
		}
		return nil, tree.TooDeep(member, key.String())
	}
	return d
}

func describeFunctions(_ *Lister, _ string, resp *tfprotov6.GetFunctionsResponse) (d router.Description) {
	d.Names[mux.Function] = keysOf(resp.Functions)
	return d
}

func describeIdentities(_ *Lister, _ string, resp *tfprotov6.GetResourceIdentitySchemasResponse) (d router.Description) {
	d.Identities = make(map[string]*router.Identity, len(resp.IdentitySchemas))
	for name, schema := range resp.IdentitySchemas {
		schema = OrEmpty(schema)
		d.Identities[name] = &router.Identity{
			Version:    schema.Version,
			Attributes: namesOf(schema.IdentityAttributes, identityAttributeName),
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

// typeName serves for every kind of metadata. A type parameter has no fields, hence the conversion.
func typeName[M ~struct{ TypeName string }](entry M) string {
	return struct{ TypeName string }(entry).TypeName
}

func functionName(entry tfprotov6.FunctionMetadata) string { return entry.Name }

func identityAttributeName(a *tfprotov6.ResourceIdentitySchemaAttribute) string {
	return OrEmpty(a).Name
}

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
