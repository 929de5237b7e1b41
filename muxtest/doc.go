// Package muxtest finds mistakes in a muxed provider from its Go tests.
//
// Its functions take newServer: the function with which the provider's main builds its mux.
// That returns a *tf5muxserver.Server or a *tf6muxserver.Server, and an error.
//
// # In a unit test
//
// [Check] needs no CLI and no credentials. It reports provider blocks that differ, types that
// two members register, and the differences that it can find between a ported resource and
// its old implementation. After newServer, name any environment variables that change the
// provider's schemas:
//
//	func TestProvider(t *testing.T) {
//		muxtest.Check(t, newServer, "FILES_DIRECTORY")
//	}
//
// [AssertServes] says which member must serve a type. A [Fake] is a member for tests that need
// no SDK, such as those of an interceptor.
//
// # In an acceptance test
//
// [V5Factories] and [V6Factories] return the provider factories that terraform-plugin-testing
// takes. Check never configures the provider, so it cannot see what a port reads from the real
// API. [Shadow] can. Wrap newServer in it, in the resource.TestCase of a test that you have:
//
//	ProtoV6ProviderFactories: muxtest.V6Factories("files", muxtest.Shadow(t, newServer)),
//
// The old implementation then serves each type in mux.Options.Migrations, and is the only one
// that applies. The port reads and plans the same objects, and the test fails where a user
// would see the two differ.
//
// [RolledBack] tests an upgrade as users will make it. Create the resource in one step:
//
//	ProtoV6ProviderFactories: muxtest.V6Factories("files", muxtest.RolledBack(newServer, "files_note")),
//
// Then expect an empty plan in the next, with the factories of newServer itself.
package muxtest
