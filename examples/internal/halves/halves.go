// Package halves makes small providers on the real SDKs, for tests.
package halves

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A Framework is a framework provider made of whichever parts a test needs.
type Framework struct {
	Block       schema.Schema
	OnConfigure func(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse)
	Types       []func() resource.Resource
	Sources     []func() datasource.DataSource
}

// Metadata implements provider.Provider.
func (Framework) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "files"
}

// Schema implements provider.Provider.
func (f Framework) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = f.Block
}

// Configure implements provider.Provider.
func (f Framework) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	if f.OnConfigure != nil {
		f.OnConfigure(ctx, req, resp)
	}
}

// Resources implements provider.Provider.
func (f Framework) Resources(context.Context) []func() resource.Resource { return f.Types }

// DataSources implements provider.Provider.
func (f Framework) DataSources(context.Context) []func() datasource.DataSource { return f.Sources }

// WithMeta is a Framework that has a provider_meta block, with one argument.
type WithMeta struct{ Framework }

// MetaSchema implements provider.ProviderWithMetaSchema.
func (WithMeta) MetaSchema(_ context.Context, _ provider.MetaSchemaRequest, resp *provider.MetaSchemaResponse) {
	resp.Schema.Attributes = map[string]metaschema.Attribute{"module": metaschema.StringAttribute{Optional: true}}
}

// Arguments are the arguments of an SDKv2 block.
type Arguments = map[string]*sdk.Schema

// Attributes are the attributes of a framework provider block.
type Attributes = map[string]schema.Attribute

// The variables behind the two provider blocks that change with the environment.
const (
	ServerEnv = "TEST_UPDATE_SERVER"
	TokenEnv  = "TEST_TOKEN"
)

func fromEnv(name string) *sdk.Schema {
	return &sdk.Schema{Type: sdk.TypeString, Required: true, DefaultFunc: sdk.EnvDefaultFunc(name, nil)}
}

// ListBlock returns an SDKv2 block.
func ListBlock(arguments Arguments) *sdk.Schema {
	return &sdk.Schema{Type: sdk.TypeList, Optional: true, Elem: &sdk.Resource{Schema: arguments}}
}

// UpdateBlocks returns two copies of a block that differ while ServerEnv is set.
func UpdateBlocks() (Arguments, schema.Schema) {
	required := schema.StringAttribute{Required: true}
	gssapi := schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: Attributes{"realm": required}}}
	update := schema.NestedBlockObject{Attributes: Attributes{"server": required}, Blocks: map[string]schema.Block{"gssapi": gssapi}}
	return Arguments{"update": ListBlock(Arguments{"server": fromEnv(ServerEnv), "gssapi": ListBlock(Arguments{"realm": fromEnv(ServerEnv)})})},
		schema.Schema{Blocks: map[string]schema.Block{"update": schema.ListNestedBlock{NestedObject: update}}}
}

// TokenBlocks returns two copies of a block that differ while TokenEnv is unset.
func TokenBlocks() (Arguments, schema.Schema) {
	return Arguments{"token": fromEnv(TokenEnv)}, schema.Schema{Attributes: Attributes{"token": schema.StringAttribute{Optional: true}}}
}
