// Package providermux is the root of a library that makes several Terraform provider servers
// one provider. It has no code of its own: this page says which package to import.
//
// Each server is a member of the mux. It may be written with SDKv2, with the plugin framework
// or by hand, and may speak protocol 5 or 6.
//
// # Serving a provider
//
// A provider's main function makes a mux of its members, and serves it. Here sdk is an SDKv2
// provider. The framework provider declares no provider block, and uses the client of sdk:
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
// These packages are the mux:
//
//   - [github.com/providermux/providermux/tf6muxserver] serves protocol 6, for Terraform 1.0
//     and later, and OpenTofu.
//   - [github.com/providermux/providermux/tf5muxserver] serves protocol 5, which also reaches
//     Terraform 0.12, but cannot carry nested attributes or state stores.
//   - [github.com/providermux/providermux/mux] has the types that both share: options,
//     migrations, interceptors, and the differences between two schemas.
//
// # Switching from terraform-plugin-mux
//
// Change the import paths, and the rest of the code stays. Both muxes have NewMuxServer. The
// adapters that go with it are [github.com/providermux/providermux/tf5to6server] and
// [github.com/providermux/providermux/tf6to5server]. A mux that is made with New needs neither.
// [github.com/providermux/providermux/tf5to6server/translate] converts a single schema.
//
// # Testing
//
// [github.com/providermux/providermux/muxtest] checks a mux in an ordinary Go test. It also
// compares a resource that was ported to the framework with its old implementation.
//
// # The modules for each SDK
//
// This module requires neither SDK. What needs one is in a module of its own:
//
//   - [github.com/providermux/providermux/sdkv2] serves an SDKv2 provider that builds only
//     the types in use, so that a large provider starts sooner.
//   - [github.com/providermux/providermux/sdkcompat] makes a framework resource plan and store
//     what it did under SDKv2.
//
// In the repository, the folder docs holds the manual, and examples/files is a whole provider
// on both SDKs.
package providermux
