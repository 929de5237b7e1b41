package muxtest

import (
	"sync/atomic"
	"testing"

	"github.com/providermux/providermux/internal/migrate/follow"
	"github.com/providermux/providermux/mux"
)

// Shadow turns an acceptance test into a comparison of each port with its old
// implementation. Give its result to [V5Factories] or [V6Factories] in place of newServer.
//
// The old implementation serves every migrating type, and is the only one that applies, so
// the test runs as it did. The port follows each object with its own validation, upgrade,
// read, plan and import, and reads each data source. When the test ends, Shadow fails it for
// each difference that a user would see, unless [mux.Migration.Accept] lists it.
//
// The port's reads reach the backend, beside the old implementation's.
func Shadow[S Server](t testing.TB, newServer func() (S, error)) func() (S, error) {
	t.Helper()
	var journal follow.Journal
	var migrations atomic.Pointer[[]mux.Migration]
	t.Cleanup(func() {
		t.Helper()
		for _, f := range journal.Findings() {
			report(t, f, "")
		}
		if listed := migrations.Load(); listed != nil {
			logUnshadowed(t, *listed)
		}
	})

	return func() (none S, _ error) {
		server, view, err := build(newServer)
		if err != nil {
			return none, err
		}
		for _, m := range view.Options.Migrations {
			view.RollBack(m.Name)
		}
		*view.Escort = journal.Escort(view.Members, *view.Escort)
		migrations.Store(&view.Options.Migrations)
		return server, nil
	}
}

func logUnshadowed(t testing.TB, migrations []mux.Migration) {
	t.Helper()
	if len(migrations) == 0 {
		t.Logf("Shadow had nothing to compare: mux.Options.Migrations is empty.")
	}
	for _, m := range migrations {
		if m.Kind != mux.Resource && m.Kind != mux.DataSource {
			t.Logf("Shadow compares resources and data sources, and so not the %s %q.", m.Kind, m.Name)
		}
	}
}
