package tuning

import (
	"runtime/debug"
	"testing"
	"testing/synctest"

	"github.com/providermux/providermux/internal/process/logging"
)

type fakeProvider struct{ built bool }

func (p *fakeProvider) BuildAll() { p.built = true }

func (p *fakeProvider) TypeCount() int { return 0 }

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
				var provider fakeProvider
				mode, _ := Apply(&provider, Settings{Logging: test.from, WithoutTuning: test.withoutTuning})
				synctest.Wait()

				if mode != test.want {
					t.Errorf("got the logging mode %v, want %v", mode, test.want)
				}
				byCLI := test.cookie != "" && !test.withoutTuning
				if got := relaxed(); got != byCLI {
					t.Errorf("collector relaxed: got %v, want %v", got, byCLI)
				}
				if provider.built != byCLI {
					t.Errorf("built before any call: got %v, want %v", provider.built, byCLI)
				}
			})
		})
	}
}
