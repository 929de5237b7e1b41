package tuning

import (
	"runtime/debug"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/providermux/providermux/internal/process/logging"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

func TestApply(t *testing.T) {
	for name, test := range map[string]struct {
		cookie        string
		withoutTuning bool
		from, want    logging.Mode
	}{
		"by a CLI":             {cookie: "set", from: logging.Normal, want: logging.Quiet},
		"without tuning":       {cookie: "set", withoutTuning: true, from: logging.Normal, want: logging.Normal},
		"with logs asked for":  {cookie: "set", from: logging.Traced, want: logging.Traced},
		"by hand, as to debug": {from: logging.Normal, want: logging.Traced},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_PLUGIN_MAGIC_COOKIE", test.cookie)
			t.Setenv("GOGC", "")
			t.Setenv("GOMEMLIMIT", "")
			defer debug.SetGCPercent(debug.SetGCPercent(100))
			defer debug.SetMemoryLimit(debug.SetMemoryLimit(noLimit))
			relaxed := func() bool { return debug.SetGCPercent(100) != 100 }

			synctest.Test(t, func(t *testing.T) {
				var built []string
				spec := func(name string) router.Spec[string] {
					return router.Spec[string]{Name: name, Factory: func() string { built = append(built, name); return name }}
				}
				r, _, err := router.New(mux.Options{WithoutTuning: test.withoutTuning}, []router.Spec[string]{spec("a"), spec("b")}, nil)
				if err != nil || relaxed() {
					t.Fatalf("New gave the error %v or changed the collector's pace", err)
				}
				r.Logging = test.from
				Apply(r)
				synctest.Wait()

				if r.Logging != test.want {
					t.Errorf("got the logging mode %v, want %v", r.Logging, test.want)
				}
				byCLI := test.cookie != "" && !test.withoutTuning
				if got := relaxed(); got != byCLI {
					t.Errorf("collector relaxed: got %v, want %v", got, byCLI)
				}
				if byCLI && !slices.Equal(built, []string{"a", "b"}) || !byCLI && built != nil {
					t.Errorf("built %v before any call", built)
				}
			})
		})
	}
}
