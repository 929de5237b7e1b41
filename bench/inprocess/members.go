package main

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"

	"github.com/providermux/providermux/internal/protocol/convert"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
)

const (
	providerArguments = 40
	resultsInList     = 1000
)

// enter reads a context the way both SDKs do at the start of every call.
func enter(ctx context.Context) error {
	return tfsdklog.NewSubsystem(ctx, "member", tfsdklog.WithLevelFromEnv("TF_LOG_SDK_MEMBER"), tfsdklog.WithRootFields()).Err()
}

func typeName(member, i int) string { return fmt.Sprintf("bench_service%d_type_%d", member, i) }

func flatBlock(attributes int) *tfprotov6.SchemaBlock {
	block := &tfprotov6.SchemaBlock{}
	for i := range attributes {
		typ := []tftypes.Type{tftypes.String, tftypes.Number, tftypes.Bool, tftypes.List{ElementType: tftypes.String}}[i%4]
		block.Attributes = append(block.Attributes, &tfprotov6.SchemaAttribute{
			Name: fmt.Sprintf("argument_%d", i), Type: typ, Optional: true, Description: "What this argument is for.",
		})
	}
	return block
}

// resourceSchema has 45 attributes, some of them in three nested blocks.
func resourceSchema() *tfprotov6.Schema {
	block := flatBlock(30)
	for i := range 3 {
		block.BlockTypes = append(block.BlockTypes, &tfprotov6.SchemaNestedBlock{
			TypeName: fmt.Sprintf("block_%d", i), Nesting: tfprotov6.SchemaNestedBlockNestingModeList, Block: flatBlock(5),
		})
	}
	return &tfprotov6.Schema{Block: block}
}

// newFake returns one of the members, with a list resource and that many resources.
func newFake(member, resources int) *fake6.Server {
	fake := fake6.New(fake6.Types{mux.ListResource: {typeName(member, 0)}})
	fake.Provider, fake.Schemas = &tfprotov6.Schema{Block: flatBlock(providerArguments)}, map[string]*tfprotov6.Schema{}
	for i := range resources {
		name := typeName(member, i)
		fake.Types[mux.Resource], fake.Schemas[name] = append(fake.Types[mux.Resource], name), resourceSchema()
	}
	return fake
}

// member6 and member5 answer from responses made beforehand, so that the listing
// RPCs take none of the members' own time.
type member6 struct {
	*fake6.Server
	schema   *tfprotov6.GetProviderSchemaResponse
	metadata *tfprotov6.GetMetadataResponse
}

func newMember6(fake *fake6.Server) tfprotov6.ProviderServer {
	ctx := context.Background()
	return &member6{fake, must(fake.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})), must(fake.GetMetadata(ctx, &tfprotov6.GetMetadataRequest{}))}
}

func (m *member6) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return m.schema, nil
}

func (m *member6) GetMetadata(context.Context, *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
	return m.metadata, nil
}

func (*member6) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return &tfprotov6.ReadResourceResponse{NewState: req.CurrentState}, enter(ctx)
}

func (*member6) ConfigureProvider(ctx context.Context, _ *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return &tfprotov6.ConfigureProviderResponse{}, enter(ctx)
}

func (*member6) ListResource(ctx context.Context, _ *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
	return &tfprotov6.ListResourceServerStream{Results: repeat(tfprotov6.ListResourceResult{DisplayName: "result"})}, enter(ctx)
}

type member5 struct {
	tfprotov5.ProviderServer
	tfprotov5.ListResourceServer
	schema   *tfprotov5.GetProviderSchemaResponse
	metadata *tfprotov5.GetMetadataResponse
}

func newMember5(fake *fake6.Server) tfprotov5.ProviderServer {
	ctx, server := context.Background(), convert.ToV5("member", fake)
	return &member5{server, server.(tfprotov5.ListResourceServer), must(server.GetProviderSchema(ctx, nil)), must(server.GetMetadata(ctx, nil))}
}

func (m *member5) GetProviderSchema(context.Context, *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return m.schema, nil
}

func (m *member5) GetMetadata(context.Context, *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	return m.metadata, nil
}

func (*member5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return &tfprotov5.ReadResourceResponse{NewState: req.CurrentState}, enter(ctx)
}

func (*member5) ConfigureProvider(ctx context.Context, _ *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return &tfprotov5.ConfigureProviderResponse{}, enter(ctx)
}

func (*member5) ListResource(ctx context.Context, _ *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	return &tfprotov5.ListResourceServerStream{Results: repeat(tfprotov5.ListResourceResult{DisplayName: "result"})}, enter(ctx)
}

func repeat[T any](item T) func(func(T) bool) {
	return func(yield func(T) bool) {
		for range resultsInList {
			if !yield(item) {
				return
			}
		}
	}
}
