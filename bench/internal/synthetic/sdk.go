package synthetic

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

// SDK builds the SDKv2 half with all its types, as SDKv2 has it.
func SDK() tfprotov5.ProviderServer {
	p := sdkProvider()
	p.ResourcesMap, p.DataSourcesMap = map[string]*schema.Resource{}, map[string]*schema.Resource{}
	resources, dataSources := sdkTypes()
	for name, construct := range resources {
		p.ResourcesMap[name] = construct()
	}
	for name, construct := range dataSources {
		p.DataSourcesMap[name] = construct()
	}
	return p.GRPCProvider()
}

// LazySDK is SDK on package sdkv2.
func LazySDK() tfprotov5.ProviderServer {
	resources, dataSources := sdkTypes()
	return sdkv2.Server(sdkProvider(), sdkv2.Types{Resources: resources, DataSources: dataSources})()
}

func sdkProvider() *schema.Provider {
	p := &schema.Provider{Schema: map[string]*schema.Schema{}}
	for _, name := range attributeNames {
		p.Schema[name] = &schema.Schema{Type: schema.TypeString, Optional: true}
	}
	return p
}

func sdkTypes() (resources, dataSources map[string]func() *schema.Resource) {
	keep := func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }
	create := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("id")
		return nil
	}
	size := Sizes[SizeName]
	resources, dataSources = make(map[string]func() *schema.Resource, size.SDKResources), make(map[string]func() *schema.Resource, size.SDKDataSources)
	for i := range size.SDKResources {
		resources[sdkName(i)] = func() *schema.Resource {
			return &schema.Resource{Schema: sdkSchema(shapeOf(i)), CreateContext: create, ReadContext: keep, UpdateContext: keep, DeleteContext: keep}
		}
	}
	for i := range size.SDKDataSources {
		dataSources[sdkName(i)] = func() *schema.Resource { return &schema.Resource{Schema: sdkSchema(shapeOf(i)), ReadContext: create} }
	}
	return resources, dataSources
}

func sdkSchema(s shape) map[string]*schema.Schema {
	fields := make(map[string]*schema.Schema, s.attributes+len(s.blocks))
	for i, name := range attributeNames[:s.attributes] {
		field := &schema.Schema{Optional: true}
		field.Type = []schema.ValueType{schema.TypeString, schema.TypeInt, schema.TypeBool, schema.TypeList, schema.TypeMap, schema.TypeString, schema.TypeString}[i%7]
		if field.Type == schema.TypeList || field.Type == schema.TypeMap {
			field.Elem = &schema.Schema{Type: schema.TypeString}
		}
		fields[name] = field
	}
	for i, block := range s.blocks {
		fields[blockNames[i]] = &schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: sdkSchema(block)}}
	}
	return fields
}
