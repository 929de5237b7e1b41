// Package tf6muxserver makes several provider servers one protocol 6 provider, which needs
// Terraform 1.0 or later, or OpenTofu. For older CLIs, use package tf5muxserver.
//
// [New] takes named members of either protocol, and [Server.Serve] runs the result. Here
// sdk is an SDKv2 provider. The framework provider declares no provider block, and uses
// the client that sdk has configured:
//
//	server, err := tf6muxserver.New(mux.Options{},
//		tf6muxserver.V5("sdkv2", sdk.GRPCProvider),
//		tf6muxserver.V6("framework", providerserver.NewProtocol6(framework)).WithoutConfig(),
//	)
//	if err != nil {
//		log.Fatal(err)
//	}
//	if err := server.Serve("example.com/acme/files"); err != nil {
//		log.Fatal(err)
//	}
//
// [NewMuxServer] has the signature of its namesake in terraform-plugin-mux.
//
// Each call goes to the member that owns its type. Calls that concern the whole
// provider go to every member, and their answers are merged. Members that
// disagree, panic or fail to answer are reported as diagnostics, in a form that
// leaves the user's state as it was.
package tf6muxserver
