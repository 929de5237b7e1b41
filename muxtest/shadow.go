package muxtest

import (
	"sync/atomic"
	"testing"

	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/shadow"
)

// history is shared by every test in the binary.
var history shadow.History

// Shadow turns an acceptance test into a comparison of each port with its old
// implementation. Give its result to [V5Factories] or [V6Factories] in place of newServer.
//
// The old implementation serves every migrating type, and is the only one that applies, so
// the test runs as it did. The port follows each object with its own validation, upgrade,
// read, plan and import, and reads each data source. When the test ends, Shadow fails it for
// each difference that a user would see, unless [mux.Migration.Accept] lists it. It logs what it
// compared.
//
// Shadow also varies the test's configurations: an argument removed, empty, unknown or respelled,
// a map entry null or empty, a block more or fewer. Both sides validate and plan each variation,
// or read it if it is a data source, and read each object once more after its destroy. Nothing
// varied is applied. A variation is tried once in a test binary, and a cause is explained once.
//
// All of those reads reach the backend.
func Shadow[S Server](t testing.TB, newServer func() (S, error)) func() (S, error) {
	t.Helper()
	recorder := shadow.NewRecorder(&history)
	var migrations atomic.Pointer[[]mux.Migration]
	t.Cleanup(func() {
		t.Helper()
		for _, f := range recorder.Finish(t.Name()) {
			report(t, f, "")
		}
		// A test that is skipped builds no server.
		if listed := migrations.Load(); listed != nil {
			logComparison(t, recorder, *listed)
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
		*view.Hook = recorder.Hook(view.Members, *view.Hook)
		migrations.Store(&view.Options.Migrations)
		return server, nil
	}
}

func logComparison(t testing.TB, recorder *shadow.Recorder, migrations []mux.Migration) {
	t.Helper()
	if len(migrations) == 0 {
		t.Logf("Shadow had nothing to compare: mux.Options.Migrations is empty.")
		return
	}
	t.Logf("%s", recorder.Summary())
	for _, m := range migrations {
		if m.Kind != mux.Resource && m.Kind != mux.DataSource {
			t.Logf("Shadow compares resources and data sources, and so not the %s %q.", m.Kind, m.Name)
		}
	}
}
