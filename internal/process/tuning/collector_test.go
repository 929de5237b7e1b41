package tuning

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
	const collections = "/gc/cycles/total:gc-cycles"
	before := read(collections)
	for range bytes / piece {
		garbage = make([]byte, piece)
		runtime.Gosched()
	}
	return read(collections) - before
}

func wantPercent(t *testing.T, want int) {
	t.Helper()
	if got := currentPercent(); got != want {
		t.Errorf("got a pace of %d, want %d", got, want)
	}
}

func wantLimit(t *testing.T, want int64) {
	t.Helper()
	for i := 0; i < 1000 && debug.SetMemoryLimit(-1) != want; i++ {
		runtime.GC() // the cleanup runs a little after one
	}
	if got := debug.SetMemoryLimit(-1); got != want {
		t.Errorf("got a limit of %d, want %d", got, want)
	}
}

// wantCollectionAt forces no collection, so it fails if the collector is off.
func wantCollectionAt(t *testing.T, want int) {
	t.Helper()
	goal := 0
	for range 100 { // the pace is set a little after each collection
		if goal = read("/gc/heap/goal:bytes"); goal > want*3/4 && goal < want*5/4 {
			return
		}
		collectionsDuring(want / 2)
	}
	t.Errorf("a collection is due at %d bytes, want about %d", goal, want)
}

func TestFloor(t *testing.T) {
	alone(t, "holds_during_start-up", func(t *testing.T) {
		relaxGC()
		if got := collectionsDuring(highestFloor / 2); got != 0 {
			t.Errorf("got %d collections, want none yet", got)
		}
	})
	alone(t, "lasts_in_a_large_provider", func(t *testing.T) {
		relaxGC()(5000)
		if got := collectionsDuring(10 * highestFloor); got > 40 {
			t.Errorf("got %d collections, want about 10", got)
		}
		wantCollectionAt(t, highestFloor)
	})
	alone(t, "is_bounded_if_the_pace_is_corrected_late", func(t *testing.T) {
		(&pacer{floor: highestFloor, percent: defaultPercent}).pace(0) // and never again
		built := make([]byte, highestFloor)
		runtime.GC()
		if goal := read("/gc/heap/goal:bytes"); goal > backstop {
			t.Errorf("a collection is due at %d bytes", goal)
		}
		runtime.KeepAlive(built)
	})
	alone(t, "is_lower_in_a_small_one", func(t *testing.T) {
		relaxGC()(0)
		wantCollectionAt(t, lowestFloor)
		wantLimit(t, noLimit)
	})
	alone(t, "allows_for_a_heap_that_was_built_before", func(t *testing.T) {
		built := make([]byte, highestFloor/4)
		runtime.GC()
		relaxGC()
		wantCollectionAt(t, highestFloor)
		runtime.KeepAlive(built)
	})
	alone(t, "leaves_a_large_heap_to_the_default", func(t *testing.T) {
		relaxGC()
		built := make([]byte, highestFloor)
		wantCollectionAt(t, 2*highestFloor)
		wantLimit(t, noLimit)
		runtime.KeepAlive(built)
	})
}

func TestEarlierSettingsAreLeftAlone(t *testing.T) {
	untouched := func(t *testing.T) {
		before := currentPercent()
		relaxGC()(0)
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
		startedUp := relaxGC()
		debug.SetGCPercent(50)
		startedUp(0)
		collectionsDuring(highestFloor)
		wantPercent(t, 50)
		wantLimit(t, noLimit)
	})
	alone(t, "a_limit_stays_and_collection_goes_on", func(t *testing.T) {
		const limit int64 = 4 << 30
		relaxGC()
		debug.SetMemoryLimit(limit)
		if collectionsDuring(4*highestFloor) == 0 {
			t.Error("the collector is off")
		}
		wantLimit(t, limit)
	})
	alone(t, "restored_during_start-up", func(t *testing.T) {
		startedUp, built := relaxGC(), make([]byte, highestFloor/2)
		collectUnderOwnSettings(t)
		startedUp(0)
		wantPercent(t, defaultPercent)
		runtime.KeepAlive(built)
	})
	alone(t, "restored_later", func(t *testing.T) {
		relaxGC()
		built := make([]byte, highestFloor)
		collectUnderOwnSettings(t)
		for i := 0; i < 1000 && currentPercent() != defaultPercent; i++ {
			runtime.GC() // the cleanup runs a little after one
		}
		wantPercent(t, defaultPercent)
		runtime.KeepAlive(built)
	})
}

// collectUnderOwnSettings puts back the settings that it found.
func collectUnderOwnSettings(t *testing.T) {
	t.Helper()
	defer debug.SetGCPercent(debug.SetGCPercent(50))
	for range 10 {
		runtime.GC()
	}
}
