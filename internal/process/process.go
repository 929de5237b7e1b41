// Package process holds the process-wide tuning that only Serve may do.
package process

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// startupMemory is how much the runtime may hold before its first collection. A
// large provider's schemas take about that much, so its peak hardly moves.
const startupMemory = 80 << 20

// steadyPercent is the collector's pace from then on. Each collection goes through
// all the schemas again, and this saves one in six for a tenth more heap.
const steadyPercent = 120

// The runtime's defaults.
const (
	gcPercent   = 100
	memoryLimit = math.MaxInt64
)

// LaunchedByCLI reports whether a CLI started this process as a plugin.
func LaunchedByCLI() bool {
	return os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != ""
}

// RelaxGC puts off the first garbage collection, since nearly all that start-up
// allocates stays in use, and spaces out the later ones. Settings made by the user
// or the program are left alone.
//
// Calling startedUp brings the first forward to where it would be due if one had
// just run, so that a small provider stays small.
func RelaxGC() (startedUp func()) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" || debug.SetMemoryLimit(-1) != memoryLimit {
		return func() {}
	}
	if percent := debug.SetGCPercent(-1); percent != gcPercent {
		debug.SetGCPercent(percent)
		return func() {}
	}
	d := &deferral{limit: memoryLimit}
	d.setLimit(startupMemory)
	// An object that nothing refers to is cleaned up after the first collection.
	runtime.AddCleanup(new(*int), (*deferral).end, d)

	return sync.OnceFunc(func() {
		memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(memory)
		d.setLimit(min(startupMemory, int64(memory[0].Value.Uint64()+memory[1].Value.Uint64())))
	})
}

// A deferral holds collection off with a memory limit, until that is reached.
type deferral struct {
	mu    sync.Mutex
	limit int64 // the last that it set
}

// setLimit and end give way to settings made since. After end, that is the default
// limit, so setLimit does nothing.
func (d *deferral) setLimit(limit int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if debug.SetMemoryLimit(-1) == d.limit {
		debug.SetMemoryLimit(limit)
		d.limit = limit
	}
}

func (d *deferral) end() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if percent := debug.SetGCPercent(steadyPercent); percent != -1 {
		debug.SetGCPercent(percent)
	}
	if debug.SetMemoryLimit(-1) == d.limit {
		debug.SetMemoryLimit(memoryLimit)
	}
}
