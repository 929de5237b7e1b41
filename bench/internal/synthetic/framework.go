package synthetic

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Framework builds the framework half. It has its own copy of the provider
// block, so that both muxes serve the very same members.
func Framework() tfprotov5.ProviderServer {
	return providerserver.NewProtocol5(frameworkProvider{})()
}

// Framework6 is Framework on protocol 6.
func Framework6() tfprotov6.ProviderServer {
	return providerserver.NewProtocol6(frameworkProvider{})()
}

type frameworkProvider struct{}

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "big"
}

func (frameworkProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{}
	for _, name := range attributeNames {
		resp.Schema.Attributes[name] = providerschema.StringAttribute{Optional: true}
	}
}

func (frameworkProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (frameworkProvider) Resources(context.Context) (resources []func() resource.Resource) {
	for i := range Sizes[SizeName].FrameworkResources {
		resources = append(resources, func() resource.Resource { return frameworkResource(i) })
	}
	return resources
}

type frameworkResource int

func (r frameworkResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = frameworkName(int(r))
}

func (r frameworkResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	object := frameworkSchema(shapeOf(int(r)))
	resp.Schema = schema.Schema{Attributes: object.Attributes, Blocks: object.Blocks}
}

func (frameworkResource) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (frameworkResource) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (frameworkResource) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

func (frameworkResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func frameworkSchema(s shape) schema.NestedBlockObject {
	object := schema.NestedBlockObject{Attributes: map[string]schema.Attribute{}, Blocks: map[string]schema.Block{}}
	for i, name := range attributeNames[:s.attributes] {
		switch i % 7 {
		case 1:
			object.Attributes[name] = schema.Int64Attribute{Optional: true}
		case 2:
			object.Attributes[name] = schema.BoolAttribute{Optional: true}
		case 3:
			object.Attributes[name] = schema.ListAttribute{Optional: true, ElementType: types.StringType}
		case 4:
			object.Attributes[name] = schema.MapAttribute{Optional: true, ElementType: types.StringType}
		default:
			object.Attributes[name] = schema.StringAttribute{Optional: true}
		}
	}
	for i, block := range s.blocks {
		object.Blocks[blockNames[i]] = schema.ListNestedBlock{NestedObject: frameworkSchema(block)}
	}
	return object
}
