package main

import (
	"context"
	"net"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/providermux/providermux/internal/testing/fake6"
)

// overGRPC serves s through plugin-go's gRPC layer, in memory, and returns a
// function that reads a resource through it.
func (p protocol[S]) overGRPC(s S, name string) (read func()) {
	listener, server := bufconn.Listen(1<<20), grpc.NewServer()
	check(p.register(server, s))
	go func() { check(server.Serve(listener)) }()
	client := must(grpc.NewClient("passthrough:///memory", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) })))

	// plugin-go's messages are internal to it, but stand in the registry.
	message := func(name string) proto.Message {
		full := protoreflect.FullName("tfplugin" + p.version + ".ReadResource." + name)
		return must(protoregistry.GlobalTypes.FindMessageByName(full)).New().Interface()
	}
	req, resp := message("Request"), message("Response")
	check(protojson.Unmarshal([]byte(`{"type_name": "`+name+`", "current_state": {"msgpack": "gA=="}}`), req))
	newState := resp.ProtoReflect().Descriptor().Fields().ByName("new_state")
	return func() {
		check(client.Invoke(context.Background(), "/tfplugin"+p.version+".Provider/ReadResource", req, resp))
		expect("a read over gRPC", resp.ProtoReflect().Has(newState))
	}
}

// pluginContext returns a context as plugin-go makes it for a call, with the
// loggers and fields that it installs when no log variable is set.
func pluginContext() (ctx context.Context) {
	captured := make(chan context.Context, 1)
	fake := fake6.New(nil)
	echo := fake.On.ReadResource
	fake.On.ReadResource = func(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
		captured <- context.WithoutCancel(ctx)
		return echo(ctx, req)
	}
	protocol6.overGRPC(fake, "bench")()
	return <-captured
}
