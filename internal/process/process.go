// Package process holds the process-wide tuning that only Serve may do.
package process

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// startupHeap is how far the heap may grow before its first collection. A large
	// provider's schemas take about that much, so its peak hardly moves.
	startupHeap = 68 << 20
	// steadyPercent is the collector's pace from then on. Each collection goes through
	// all the schemas again, and this saves one in six for a tenth more heap.
	steadyPercent = 120
)

// The runtime's defaults.
const (
	defaultPercent = 100
	noLimit        = math.MaxInt64
	minimumHeap    = 4 << 20 // it grows with the percentage
)

// LaunchedByCLI reports whether a CLI started this process as a plugin.
func LaunchedByCLI() bool {
	return os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != ""
}

// RelaxGC puts off the first garbage collection, since nearly all that start-up
// allocates stays in use, and spaces out the later ones. It does nothing if the user
// or the program has made a setting, and gives way to one that is made later.
//
// Calling startedUp ends the wait if the heap is still small, so that it stays so,
// or if the collection has come while a factory had its own pace.
func RelaxGC() (startedUp func()) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" || currentPercent() != defaultPercent || debug.SetMemoryLimit(-1) != noLimit {
		return func() {}
	}
	// A high percentage, and not "off" under a memory limit: the members' factories
	// may change either setting, and collection must go on whatever they do.
	d := deferral{percentToReach(startupHeap)}
	debug.SetGCPercent(d.percent)
	d.endAfterCollection()

	before := collections()
	return func() {
		if heapInUse() < startupHeap/2 || collections() > before {
			d.end()
		}
	}
}

// percentToReach returns the pace at which the next collection is due at a heap of
// about that size. It takes all that is in use as live, since a collection that is
// under way may find it so.
func percentToReach(heap int) int {
	live, roots := heapInUse(), read("/gc/scan/globals:bytes")
	growth := min(float64(heap)/minimumHeap, float64(heap-live)/float64(live+roots))
	return max(steadyPercent, int(100*growth))
}

// A deferral is the pace that holds off the first collection.
type deferral struct{ percent int }

// end goes over to the steady pace, unless the program has set its own.
func (d deferral) end() {
	if currentPercent() == d.percent {
		debug.SetGCPercent(steadyPercent)
	}
}

// endAfterCollection keeps trying while the program has its own pace, since it may
// yet restore the one that it found.
func (d deferral) endAfterCollection() {
	// An object that nothing refers to is cleaned up after the next collection.
	runtime.AddCleanup(new(*int), func(d deferral) {
		if d.end(); currentPercent() != steadyPercent {
			d.endAfterCollection()
		}
	}, d)
}

func currentPercent() int { return read("/gc/gogc:percent") }

func collections() int { return read("/gc/cycles/total:gc-cycles") }

func heapInUse() int { return read("/memory/classes/heap/objects:bytes") }

func read(metric string) int {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}
