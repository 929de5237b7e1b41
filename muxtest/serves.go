package muxtest

import (
	"slices"
	"testing"

	"github.com/providermux/providermux/mux"
)

// AssertServes fails t unless the named member serves the type.
func AssertServes(t testing.TB, server Server, member string, kind mux.Kind, name string) {
	t.Helper()
	_, _ = open(server) // another implementation of Server has no variable to ignore
	routes, err := server.Routes(t.Context())
	i := slices.IndexFunc(routes, func(r mux.Route) bool { return r.Kind == kind && r.Name == name })
	switch {
	case i < 0 && err != nil:
		t.Errorf("no member serves the %s %q, want %q:\n%v", kind, name, member, err)
	case i < 0:
		t.Errorf("no member serves the %s %q, want %q", kind, name, member)
	case routes[i].Member != member:
		t.Errorf("%q serves the %s %q, want %q", routes[i].Member, kind, name, member)
	}
}
