package muxtest

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf6muxserver"
)

// V5Factories returns a value for ProtoV5ProviderFactories in
// terraform-plugin-testing. Each use builds a fresh server.
func V5Factories(
	provider string, newServer func() (*tf5muxserver.Server, error),
) map[string]func() (tfprotov5.ProviderServer, error) {
	return factories(provider, newServer, (*tf5muxserver.Server).ProviderServer)
}

// V6Factories returns a value for ProtoV6ProviderFactories in
// terraform-plugin-testing. Each use builds a fresh server.
func V6Factories(
	provider string, newServer func() (*tf6muxserver.Server, error),
) map[string]func() (tfprotov6.ProviderServer, error) {
	return factories(provider, newServer, (*tf6muxserver.Server).ProviderServer)
}

func factories[S Server, P any](provider string, newServer func() (S, error), asProvider func(S) P) map[string]func() (P, error) {
	factory := func() (none P, _ error) {
		server, _, err := build(newServer)
		if err != nil {
			return none, err
		}
		return asProvider(server), nil
	}
	return map[string]func() (P, error){provider: factory}
}

// RolledBack returns newServer with the named migrating types served by their old
// member, as under TF_MUX_ROLLBACK but without touching the environment.
//
// It makes a two-step test of a migration: create the resource with factories of
// RolledBack(newServer, name), then expect an empty plan with those of newServer.
func RolledBack[S Server](newServer func() (S, error), names ...string) func() (S, error) {
	return func() (none S, _ error) {
		server, view, err := build(newServer)
		if err != nil {
			return none, err
		}
		for _, name := range names {
			migrates := view.RollBack(name)
			if !migrates {
				return none, fmt.Errorf("cannot roll back %q: it is not in mux.Options.Migrations", name)
			}
		}
		return server, nil
	}
}
