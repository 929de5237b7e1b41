package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/providermux/providermux/bench/internal/stats"
)

const (
	rounds    = 7
	roundTime = 100 * time.Millisecond
	// Slow work goes on for longer, or one side could end before its first garbage
	// collection and the other after.
	minCalls, maxTime = 40, time.Second

	coldCalls = 8 // in a round of work that a process does once
)

// A row is one piece of work, done by both muxes or by ours alone.
type row struct {
	name, protocol, size string
	setUp                func() work
}

type work struct {
	theirs, ours func() // theirs is nil for a feature that they lack
	members      func() // if set, the members' own part, which is taken off both
	once         bool   // a process does it only once, so each call is timed cold
}

type cost struct {
	nanoseconds, allocations float64
}

// print measures each side in turn, several times, and prints the medians.
func (r row) print() {
	w, timed := r.setUp(), measure
	if w.once {
		timed = measureCold
	}
	if *profile != "" {
		w.theirs = nil // so that the collector's work in the profile is all ours
	}
	var theirs, ours []cost
	for range rounds {
		members := timed(w.members)
		theirs, ours = append(theirs, timed(w.theirs).less(members)), append(ours, timed(w.ours).less(members))
	}
	times := func(costs []cost) []float64 { return stats.Of(costs, func(c cost) float64 { return c.nanoseconds }) }
	allocations := func(costs []cost) float64 {
		return stats.Median(stats.Of(costs, func(c cost) float64 { return c.allocations }))
	}

	fmt.Printf("| %s | %s | %s | ", r.name, r.protocol, r.size)
	if w.theirs == nil {
		fmt.Printf("| %s | | %.0f |\n", duration(stats.Median(times(ours))), allocations(ours))
		return
	}
	fmt.Printf("%s | %s | %.1fx | %.0f to %.0f |\n", duration(stats.Median(times(theirs))), duration(stats.Median(times(ours))),
		stats.Median(stats.Ratios(times(theirs), times(ours))), allocations(theirs), allocations(ours))
}

func (c cost) less(other cost) cost {
	return cost{c.nanoseconds - other.nanoseconds, c.allocations - other.allocations}
}

func (c cost) plus(other cost) cost {
	return cost{c.nanoseconds + other.nanoseconds, c.allocations + other.allocations}
}

func (c cost) per(calls int) cost {
	return cost{c.nanoseconds / float64(calls), c.allocations / float64(calls)}
}

// measure returns the mean cost of f over one round. A nil f costs nothing.
func measure(f func()) cost {
	if f == nil {
		return cost{}
	}
	runtime.GC()
	count := 0
	total := costOf(func() {
		start := time.Now()
		for batch := 1; time.Since(start) < roundTime || count < minCalls && time.Since(start) < maxTime; batch = batch*3/2 + 1 {
			for range batch {
				f()
			}
			count += batch
		}
	})
	return total.per(count)
}

// measureCold is measure with each call made as in a new process: on memory that
// is fresh from the system, and with no garbage left by the call before.
func measureCold(f func()) (total cost) {
	if f == nil {
		return cost{}
	}
	for range coldCalls {
		debug.FreeOSMemory()
		total = total.plus(costOf(f))
	}
	return total.per(coldCalls)
}

func costOf(f func()) cost {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	f()
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return cost{float64(elapsed), float64(after.Mallocs - before.Mallocs)}
}

func duration(nanoseconds float64) string {
	switch {
	case nanoseconds >= 1e8:
		return fmt.Sprintf("%.0f ms", nanoseconds/1e6)
	case nanoseconds >= 1e5:
		return fmt.Sprintf("%.2f ms", nanoseconds/1e6)
	default:
		return fmt.Sprintf("%.1f us", nanoseconds/1e3)
	}
}
