package process

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

type settings struct {
	percent int
	limit   int64
}

var (
	defaults = settings{gcPercent, memoryLimit}
	deferred = settings{-1, startupMemory}
	steady   = settings{steadyPercent, memoryLimit}
)

func current() settings {
	samples := []metrics.Sample{{Name: "/gc/gogc:percent"}, {Name: "/gc/gomemlimit:bytes"}}
	metrics.Read(samples)
	return settings{int(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())}
}

func (s settings) apply() {
	debug.SetGCPercent(s.percent)
	debug.SetMemoryLimit(s.limit)
}

func start(t *testing.T, s settings) {
	t.Helper()
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	t.Cleanup(current().apply)
	s.apply()
	runtime.GC() // so that none is under way
}

func want(t *testing.T, s settings) {
	t.Helper()
	if got := current(); got != s {
		t.Errorf("got %+v, want %+v", got, s)
	}
}

// collectUntil runs collections until the settings pass a test, for the cleanup
// that ends a deferral runs a little after one.
func collectUntil(t *testing.T, done func(settings) bool) {
	t.Helper()
	for range 1000 {
		if runtime.GC(); done(current()) {
			return
		}
	}
	t.Fatalf("the settings stay at %+v", current())
}

func TestDeferralEndsAtTheFirstCollection(t *testing.T) {
	start(t, defaults)
	startedUp := RelaxGC()
	want(t, deferred)
	collectUntil(t, func(s settings) bool { return s == steady })
	startedUp()
	want(t, steady)
}

func TestSmallProviderIsCollectedSooner(t *testing.T) {
	start(t, defaults)
	RelaxGC()()
	if got := current(); got.limit >= startupMemory && got != steady {
		t.Errorf("got %+v, want a lower limit", got)
	}
	collectUntil(t, func(s settings) bool { return s == steady })
}

func TestOtherSettingsAreLeftAlone(t *testing.T) {
	for name, value := range map[string]string{"GOGC": "100", "GOMEMLIMIT": "off"} {
		start(t, defaults)
		t.Setenv(name, value)
		RelaxGC()()
		want(t, defaults)
	}
	for _, before := range []settings{{50, memoryLimit}, {-1, memoryLimit}, {gcPercent, 1 << 30}} {
		start(t, before)
		RelaxGC()()
		want(t, before)
	}

	start(t, defaults)
	startedUp := RelaxGC()
	debug.SetMemoryLimit(1 << 30)
	startedUp()
	collectUntil(t, func(s settings) bool { return s == settings{steadyPercent, 1 << 30} })

	start(t, defaults)
	RelaxGC()
	debug.SetGCPercent(50)
	collectUntil(t, func(s settings) bool { return s == settings{50, memoryLimit} })
}
