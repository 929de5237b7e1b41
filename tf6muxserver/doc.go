// Package tf6muxserver makes several provider servers one protocol 6 provider.
//
// [New] takes named members of either protocol, and [Server.Serve] runs the
// result:
//
//	server, err := tf6muxserver.New(mux.Options{},
//		tf6muxserver.V6("framework", frameworkFactory),
//		tf6muxserver.V5("sdkv2", sdkFactory).WithoutConfig(),
//	)
//	if err != nil {
//		log.Fatal(err)
//	}
//	if err := server.Serve("registry.terraform.io/acme/files"); err != nil {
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
