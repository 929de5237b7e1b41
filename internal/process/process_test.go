package process

import (
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"testing"
)

// alone runs a test in a process of its own, since it changes the whole process.
func alone(t *testing.T, name string, test func(*testing.T), env ...string) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		if os.Getenv("PROCESS_TEST") == t.Name() {
			test(t)
			return
		}
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
		cmd.Env = append([]string{"PROCESS_TEST=" + t.Name(), "GORACE=atexit_sleep_ms=0"}, env...)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v:\n%s", err, output)
		}
	})
}

var garbage []byte

// collectionsDuring returns how many collections that much garbage sets off.
func collectionsDuring(bytes int) int {
	const piece = 64 << 10
	before := collections()
	for range bytes / piece {
		garbage = make([]byte, piece)
		runtime.Gosched()
	}
	return collections() - before
}

func wantPercent(t *testing.T, want int) {
	t.Helper()
	if got := currentPercent(); got != want {
		t.Errorf("got a pace of %d, want %d", got, want)
	}
}

func wantDeferred(t *testing.T) {
	t.Helper()
	if goal := read("/gc/heap/goal:bytes"); goal < startupHeap*3/4 || goal > startupHeap*5/4 {
		t.Errorf("a collection is due at %d bytes, want about %d", goal, startupHeap)
	}
}

// wantSteadyInTime forces no collection, so it fails if the collector is off.
func wantSteadyInTime(t *testing.T) {
	t.Helper()
	for range 20 {
		if collectionsDuring(startupHeap / 2); currentPercent() == steadyPercent {
			return
		}
	}
	t.Fatalf("the pace stays at %d", currentPercent())
}

func TestFirstCollection(t *testing.T) {
	alone(t, "is_put_off", func(t *testing.T) {
		startedUp := RelaxGC()
		if got := collectionsDuring(startupHeap / 2); got != 0 {
			t.Errorf("got %d collections, want none yet", got)
		}
		startedUp()
		wantDeferred(t)
		wantSteadyInTime(t)
	})
	alone(t, "comes_sooner_in_a_small_provider", func(t *testing.T) {
		RelaxGC()()
		wantPercent(t, steadyPercent)
	})
	alone(t, "allows_for_a_heap_that_was_built_before", func(t *testing.T) {
		built := make([]byte, startupHeap/4)
		runtime.GC()
		RelaxGC()
		wantDeferred(t)
		runtime.KeepAlive(built)
	})
}

func TestEarlierSettingsAreLeftAlone(t *testing.T) {
	untouched := func(t *testing.T) {
		before := currentPercent()
		RelaxGC()()
		wantPercent(t, before)
	}
	alone(t, "GOGC", untouched, "GOGC=100")
	alone(t, "GOMEMLIMIT", untouched, "GOMEMLIMIT=off")
	alone(t, "percent", func(t *testing.T) { debug.SetGCPercent(50); untouched(t) })
	alone(t, "off", func(t *testing.T) { debug.SetGCPercent(-1); untouched(t) })
	alone(t, "limit", func(t *testing.T) { debug.SetMemoryLimit(1 << 30); untouched(t) })
}

// A member's factory runs while the first collection is put off.
func TestLaterSettings(t *testing.T) {
	alone(t, "a_percent_stays", func(t *testing.T) {
		startedUp := RelaxGC()
		debug.SetGCPercent(50)
		startedUp()
		collectionsDuring(startupHeap)
		wantPercent(t, 50)
	})
	alone(t, "a_limit_stays_and_collection_goes_on", func(t *testing.T) {
		const limit int64 = 4 << 30
		RelaxGC()
		debug.SetMemoryLimit(limit)
		wantSteadyInTime(t)
		if got := debug.SetMemoryLimit(-1); got != limit {
			t.Errorf("got a limit of %d, want %d", got, limit)
		}
	})
	alone(t, "restored_during_start-up", func(t *testing.T) {
		startedUp, built := RelaxGC(), make([]byte, startupHeap/2)
		collectUnderOwnSettings(t)
		startedUp()
		wantPercent(t, steadyPercent)
		runtime.KeepAlive(built)
	})
	alone(t, "restored_later", func(t *testing.T) {
		RelaxGC()
		collectUnderOwnSettings(t)
		for i := 0; i < 1000 && currentPercent() != steadyPercent; i++ {
			runtime.GC() // the cleanup runs a little after one
		}
		wantPercent(t, steadyPercent)
	})
}

// collectUnderOwnSettings puts back the settings that it found.
func collectUnderOwnSettings(t *testing.T) {
	t.Helper()
	defer debug.SetGCPercent(debug.SetGCPercent(50))
	if found := debug.SetMemoryLimit(-1); found != noLimit {
		t.Errorf("found a limit of %d, want none", found)
	}
	for range 10 {
		runtime.GC()
	}
}
