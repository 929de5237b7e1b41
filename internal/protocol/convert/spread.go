package convert

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// Workers claim a few schemas at a time. A real provider's schemas differ in
	// size a thousandfold, so shares fixed in advance would leave cores idle.
	batchSize = 16
	// Fewer schemas than this are converted before another core has woken.
	worthAHelper = 128
)

// spread is byName for schemas. It converts many on several cores, since the
// time goes in waiting for memory. No member's code runs here.
func spread[A, B any](a *arena, in map[string]*A, convert func(*arena, *A, *B)) map[string]*B {
	if in == nil {
		return nil
	}
	out, from, to := make(map[string]*B, len(in)), make([]*A, 0, len(in)), make([]B, len(in))
	for name, schema := range in {
		if schema == nil {
			out[name] = nil
			continue
		}
		out[name], from = &to[len(from)], append(from, schema)
	}

	var claimed atomic.Int64
	work := func(a *arena) {
		for {
			start := int(claimed.Add(batchSize)) - batchSize
			if start >= len(from) {
				return
			}
			for i := start; i < min(start+batchSize, len(from)); i++ {
				convert(a, from[i], &to[i])
			}
		}
	}
	var wg sync.WaitGroup
	helpers := make([]arena, min(runtime.GOMAXPROCS(0)-1, len(from)/worthAHelper))
	for i := range helpers {
		wg.Go(func() { work(&helpers[i]) })
	}
	work(a)
	wg.Wait()

	a.unfit = a.unfit || slices.ContainsFunc(helpers, func(helper arena) bool { return helper.unfit })
	return out
}
