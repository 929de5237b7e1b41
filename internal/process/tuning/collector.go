package tuning

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// A provider's live heap is small and its garbage plentiful, so by default the collector runs
// all the time. It is held off until the heap reaches a floor. That is about what the provider's
// types would take if they were all built, so its peak is no higher than a plain provider's.
const (
	highestFloor = 68 << 20 // it also holds during start-up, when the size is not known
	lowestFloor  = 12 << 20
	floorPerType = 28 << 10

	// The pace is a multiple of the live heap, and is corrected a little after each collection.
	// If that heap jumps meanwhile, a steep pace would let it balloon. A memory limit stops that.
	steepPercent = 400
	backstop     = 3 * highestFloor
)

// The runtime's defaults.
const (
	defaultPercent = 100
	noLimit        = math.MaxInt64
	minimumHeap    = 4 << 20 // it grows with the percentage
)

// relaxGC keeps the collector from running on a small heap. It does nothing if the user or the
// program has made a setting, and gives way to one that is made later. Call startedUp with
// the number of the provider's types, once that is known.
func relaxGC() (startedUp func(types int)) {
	setByUser := os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != ""
	setByProgram := currentPercent() != defaultPercent || currentLimit() != noLimit
	if setByUser || setByProgram {
		return func(int) {}
	}
	// The pacer sets a high percentage and never turns collection off. The members' factories
	// may change the memory limit, and collection must go on whatever they do.
	p := &pacer{floor: highestFloor, percent: defaultPercent}
	p.pace(read("/memory/classes/heap/objects:bytes")) // a collection that is under way may find it all live
	p.paceAfterEachCollection()

	return func(types int) {
		p.mu.Lock()
		p.floor = min(highestFloor, lowestFloor+types*floorPerType)
		p.mu.Unlock()
		p.pace(liveHeap())
	}
}

// A pacer sets the collector's percentage, but only while that is still the one that it set
// last. Any other value is the program's own choice, and stays.
type pacer struct {
	mu      sync.Mutex
	floor   int
	percent int // as it was last set here
}

// pace has the next collection come at the floor, or when it would by default if that is later.
func (p *pacer) pace(live int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.setBackstop()
	if currentPercent() != p.percent {
		return // the program has its own pace, for now
	}
	roots := read("/gc/scan/globals:bytes") + read("/gc/scan/stack:bytes")
	// The runtime collects at the later of two sizes, which both grow with the percentage:
	// its minimum heap, and the live heap plus a share of that and the roots.
	byMinimum := float64(p.floor) / minimumHeap
	byLiveHeap := float64(p.floor-live) / float64(live+roots)
	percent := max(defaultPercent, int(100*min(byMinimum, byLiveHeap)))
	if percent != p.percent {
		p.percent = percent
		debug.SetGCPercent(percent)
	}
}

// setBackstop keeps a memory limit in place while the pace is steep. It leaves a limit of the
// program's own as it is.
func (p *pacer) setBackstop() {
	steep := currentPercent() == p.percent && p.percent > steepPercent
	limit := currentLimit()
	switch {
	case steep && limit == noLimit:
		debug.SetMemoryLimit(backstop)
	case !steep && limit == backstop:
		debug.SetMemoryLimit(noLimit)
	}
}

func (p *pacer) paceAfterEachCollection() {
	// An object that nothing refers to is cleaned up after the next collection.
	runtime.AddCleanup(new(*int), func(p *pacer) {
		p.paceAfterEachCollection()
		p.pace(liveHeap())
	}, p)
}

func currentPercent() int { return read("/gc/gogc:percent") }

// currentLimit reads the memory limit, which a negative argument leaves as it is.
func currentLimit() int64 { return debug.SetMemoryLimit(-1) }

func liveHeap() int { return read("/gc/heap/live:bytes") }

func read(metric string) int {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}
