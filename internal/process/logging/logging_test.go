package logging

import (
	"context"
	"runtime"
	"testing"

	"github.com/providermux/providermux/mux"
)

// The framework keeps the context of every call.
func TestQuietContextsShareTheirLoggers(t *testing.T) {
	retained := func(m Mode) int {
		var before, after runtime.MemStats
		kept := make([]context.Context, 5000)
		runtime.GC()
		runtime.ReadMemStats(&before)
		for i := range kept {
			kept[i] = m.Enter(t.Context(), mux.Call{Member: "framework"})
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(kept)
		return (int(after.HeapAlloc) - int(before.HeapAlloc)) / len(kept)
	}
	if quiet, normal := retained(Quiet), retained(Normal); quiet > normal+100 {
		t.Errorf("a quiet context keeps %d bytes, and another %d", quiet, normal)
	}
}
