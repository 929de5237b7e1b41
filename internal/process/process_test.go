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

var defaults, deferred = settings{gcPercent, memoryLimit}, settings{-1, startupMemory}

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

func TestDeferralEndsWhenAsked(t *testing.T) {
	start(t, defaults)
	resume := DeferGC()
	want(t, deferred)
	resume()
	want(t, defaults)
}

func TestDeferralEndsAtTheFirstCollection(t *testing.T) {
	start(t, defaults)
	DeferGC()
	for range 1000 {
		if runtime.GC(); current() == defaults {
			return
		}
	}
	want(t, defaults)
}

func TestOtherSettingsAreLeftAlone(t *testing.T) {
	for name, value := range map[string]string{"GOGC": "100", "GOMEMLIMIT": "off"} {
		start(t, defaults)
		t.Setenv(name, value)
		DeferGC()
		want(t, defaults)
	}
	for _, before := range []settings{{50, memoryLimit}, {-1, memoryLimit}, {gcPercent, 1 << 30}} {
		start(t, before)
		resume := DeferGC()
		want(t, before)
		resume()
		want(t, before)
	}

	start(t, defaults)
	resume, since := DeferGC(), settings{50, 1 << 30}
	since.apply()
	resume()
	want(t, since)
}
