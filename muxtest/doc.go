// Package muxtest finds mistakes in a muxed provider from an ordinary Go test,
// with no CLI and no credentials. One call covers most of them:
//
//	func TestProvider(t *testing.T) {
//		muxtest.Check(t, provider.NewServer, "ACME_TOKEN")
//	}
//
// It also has a [Fake] member for unit tests, and the provider factories that
// terraform-plugin-testing takes.
package muxtest
