package main

import (
	"context"
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	their5 "github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	theirUp "github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	their6 "github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	theirDown "github.com/hashicorp/terraform-plugin-mux/tf6to5server"
	"google.golang.org/grpc"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf5to6server"
	"github.com/providermux/providermux/tf6muxserver"
	"github.com/providermux/providermux/tf6to5server"
)

// A protocol is the few typed calls from which the rows are made.
type protocol[S any] struct {
	version      string
	member       func(*fake6.Server) S
	theirs, ours func(ctx context.Context, a, b S) S
	// adapters return a member of the other protocol behind each library's adapter.
	adapters  func(context.Context, *fake6.Server) (theirs, ours S)
	register  func(*grpc.Server, S) error
	read      func(ctx context.Context, s S, name string)
	configure func(context.Context, S)
	schema    func(context.Context, S) (resources, diagnostics int)
	metadata  func(context.Context, S) (resources int)
	list      func(ctx context.Context, s S, name string) (results int)
}

const address = "example.com/acme/bench"

var state = []byte{0x80}

func factory[S any](server S) func() S { return func() S { return server } }

func count[T any](items iter.Seq[T]) (n int) {
	for range items {
		n++
	}
	return n
}

var protocol5 = protocol[tfprotov5.ProviderServer]{
	version: "5",
	member:  newMember5,
	theirs: func(ctx context.Context, a, b tfprotov5.ProviderServer) tfprotov5.ProviderServer {
		return must(their5.NewMuxServer(ctx, factory(a), factory(b))).ProviderServer()
	},
	ours: func(ctx context.Context, a, b tfprotov5.ProviderServer) tfprotov5.ProviderServer {
		return must(tf5muxserver.NewMuxServer(ctx, factory(a), factory(b))).ProviderServer()
	},
	adapters: func(ctx context.Context, fake *fake6.Server) (theirs, ours tfprotov5.ProviderServer) {
		inner := factory(newMember6(fake))
		return must(theirDown.DowngradeServer(ctx, inner)), must(tf6to5server.DowngradeServer(ctx, inner))
	},
	register: func(g *grpc.Server, s tfprotov5.ProviderServer) error {
		opts := []tf5server.ServeOpt{tf5server.WithoutLogStderrOverride()}
		return (&tf5server.GRPCProviderPlugin{GRPCProvider: factory(s), Name: address, Opts: opts}).GRPCServer(nil, g)
	},
	read: func(ctx context.Context, s tfprotov5.ProviderServer, name string) {
		resp := must(s.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: name, CurrentState: &tfprotov5.DynamicValue{MsgPack: state}}))
		expect("a read", resp.NewState != nil)
	},
	configure: func(ctx context.Context, s tfprotov5.ProviderServer) {
		expect("a configure", len(must(s.ConfigureProvider(ctx, &tfprotov5.ConfigureProviderRequest{})).Diagnostics) == 0)
	},
	schema: func(ctx context.Context, s tfprotov5.ProviderServer) (resources, diagnostics int) {
		resp := must(s.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{}))
		return len(resp.ResourceSchemas), len(resp.Diagnostics)
	},
	metadata: func(ctx context.Context, s tfprotov5.ProviderServer) int {
		return len(must(s.GetMetadata(ctx, &tfprotov5.GetMetadataRequest{})).Resources)
	},
	list: func(ctx context.Context, s tfprotov5.ProviderServer, name string) int {
		return count(must(s.(tfprotov5.ListResourceServer).ListResource(ctx, &tfprotov5.ListResourceRequest{TypeName: name})).Results)
	},
}

var protocol6 = protocol[tfprotov6.ProviderServer]{
	version: "6",
	member:  newMember6,
	theirs: func(ctx context.Context, a, b tfprotov6.ProviderServer) tfprotov6.ProviderServer {
		return must(their6.NewMuxServer(ctx, factory(a), factory(b))).ProviderServer()
	},
	ours: func(ctx context.Context, a, b tfprotov6.ProviderServer) tfprotov6.ProviderServer {
		return must(tf6muxserver.NewMuxServer(ctx, factory(a), factory(b))).ProviderServer()
	},
	adapters: func(ctx context.Context, fake *fake6.Server) (theirs, ours tfprotov6.ProviderServer) {
		inner := factory(newMember5(fake))
		return must(theirUp.UpgradeServer(ctx, inner)), must(tf5to6server.UpgradeServer(ctx, inner))
	},
	register: func(g *grpc.Server, s tfprotov6.ProviderServer) error {
		opts := []tf6server.ServeOpt{tf6server.WithoutLogStderrOverride()}
		return (&tf6server.GRPCProviderPlugin{GRPCProvider: factory(s), Name: address, Opts: opts}).GRPCServer(nil, g)
	},
	read: func(ctx context.Context, s tfprotov6.ProviderServer, name string) {
		resp := must(s.ReadResource(ctx, &tfprotov6.ReadResourceRequest{TypeName: name, CurrentState: &tfprotov6.DynamicValue{MsgPack: state}}))
		expect("a read", resp.NewState != nil)
	},
	configure: func(ctx context.Context, s tfprotov6.ProviderServer) {
		expect("a configure", len(must(s.ConfigureProvider(ctx, &tfprotov6.ConfigureProviderRequest{})).Diagnostics) == 0)
	},
	schema: func(ctx context.Context, s tfprotov6.ProviderServer) (resources, diagnostics int) {
		resp := must(s.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{}))
		return len(resp.ResourceSchemas), len(resp.Diagnostics)
	},
	metadata: func(ctx context.Context, s tfprotov6.ProviderServer) int {
		return len(must(s.GetMetadata(ctx, &tfprotov6.GetMetadataRequest{})).Resources)
	},
	list: func(ctx context.Context, s tfprotov6.ProviderServer, name string) int {
		return count(must(s.(tfprotov6.ListResourceServer).ListResource(ctx, &tfprotov6.ListResourceRequest{TypeName: name})).Results)
	},
}
