package synthetic

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// SDK builds the SDKv2 half.
func SDK() tfprotov5.ProviderServer {
	size := Sizes[SizeName]
	p := &schema.Provider{
		Schema:         map[string]*schema.Schema{},
		ResourcesMap:   map[string]*schema.Resource{},
		DataSourcesMap: map[string]*schema.Resource{},
	}
	for _, name := range attributeNames {
		p.Schema[name] = &schema.Schema{Type: schema.TypeString, Optional: true}
	}

	keep := func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }
	create := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("id")
		return nil
	}
	for i := range size.SDKResources {
		p.ResourcesMap[sdkName(i)] = &schema.Resource{
			Schema: sdkSchema(shapeOf(i)), CreateContext: create, ReadContext: keep, UpdateContext: keep, DeleteContext: keep,
		}
	}
	for i := range size.SDKDataSources {
		p.DataSourcesMap[sdkName(i)] = &schema.Resource{Schema: sdkSchema(shapeOf(i)), ReadContext: create}
	}
	return p.GRPCProvider()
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
