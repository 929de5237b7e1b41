// Package tf5muxserver makes several provider servers one protocol 5 provider, which works
// with Terraform 0.12 or later, and with OpenTofu. Protocol 5 cannot carry nested attributes
// or state stores. For those, use package tf6muxserver.
//
// [New] takes named members, and [Server.Serve] runs the result. SDKv2 and the framework both
// speak protocol 5, so neither is converted. Here sdk is an SDKv2 provider. The framework
// provider declares no provider block, and uses the client that sdk has configured:
//
//	server, err := tf5muxserver.New(mux.Options{},
//		tf5muxserver.V5("sdkv2", sdk.GRPCProvider),
//		tf5muxserver.V5("framework", providerserver.NewProtocol5(framework)).WithoutConfig(),
//	)
//	if err != nil {
//		log.Fatal(err)
//	}
//	if err := server.Serve("example.com/acme/files"); err != nil {
//		log.Fatal(err)
//	}
//
// [V6] takes a member that speaks only protocol 6. [NewMuxServer] has the signature of its
// namesake in terraform-plugin-mux.
//
// Each call goes to the member that owns its type. Calls that concern the whole
// provider go to every member, and their answers are merged. Members that
// disagree, panic or fail to answer are reported as diagnostics, in a form that
// leaves the user's state as it was.
package tf5muxserver
