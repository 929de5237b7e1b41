// Package process holds the process-wide tuning that only Serve may do.
package process

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// startupMemory is how much the runtime may hold before its first collection. A
// large provider's schemas take about that much, so its peak hardly moves.
const startupMemory = 80 << 20

// The runtime's defaults.
const (
	gcPercent   = 100
	memoryLimit = math.MaxInt64
)

// LaunchedByCLI reports whether a CLI started this process as a plugin.
func LaunchedByCLI() bool {
	return os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != ""
}

// DeferGC puts off garbage collection during start-up, when nearly all that is
// allocated stays in use. It ends at the first collection or when resume is
// called. Settings made by the user or by the program are left alone.
func DeferGC() (resume func()) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" || debug.SetMemoryLimit(-1) != memoryLimit {
		return func() {}
	}
	if percent := debug.SetGCPercent(-1); percent != gcPercent {
		debug.SetGCPercent(percent)
		return func() {}
	}
	debug.SetMemoryLimit(startupMemory)

	resume = sync.OnceFunc(func() {
		// The provider may have made settings of its own since.
		if percent := debug.SetGCPercent(gcPercent); percent != -1 {
			debug.SetGCPercent(percent)
		}
		if debug.SetMemoryLimit(-1) == startupMemory {
			debug.SetMemoryLimit(memoryLimit)
		}
	})
	// An object that nothing refers to is cleaned up after the first collection.
	runtime.AddCleanup(new(*int), func(resume func()) { resume() }, resume)
	return resume
}
