package follow

import (
	"sync"

	"github.com/providermux/providermux/internal/migrate/compare"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// A Journal gathers the findings of every server that one test builds. It gives its verdict
// at the end, because a later call can explain a difference away. The zero value is ready to
// use, and is safe for concurrent use.
type Journal struct {
	mu       sync.Mutex
	entries  []entry
	rejected map[subject]bool // configurations that the old implementation failed on, at any step
	changing attributes       // computed ones that the old implementation has changed
	volatile attributes       // those that differ each time that one side is asked
}

type attributes map[attribute]bool

// A subject is a state or a configuration of one type.
type subject struct {
	key         router.Key
	fingerprint uint64
}

type attribute struct {
	key  router.Key
	path string
}

type entry struct {
	compare.Observation
	// For a call that one side failed: the configuration, and which side.
	config                subject
	portFailed, oldFailed bool
}

func (j *Journal) add(e entry) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries = append(j.entries, e)
}

func (j *Journal) oldFailed(config subject) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.rejected == nil {
		j.rejected = map[subject]bool{}
	}
	j.rejected[config] = true
}

func (j *Journal) record(among *attributes, key router.Key, path string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if *among == nil {
		*among = attributes{}
	}
	(*among)[attribute{key, path}] = true
}

func (as attributes) overlap(e entry) bool {
	for a := range as {
		if a.key == e.Old.Key && shadow.Overlap(a.path, e.Path) {
			return true
		}
	}
	return false
}

// Findings returns one for each cause.
func (j *Journal) Findings() mux.Findings {
	j.mu.Lock()
	defer j.mu.Unlock()
	rejectedByPort := map[subject]bool{}
	for _, e := range j.entries {
		rejectedByPort[e.config] = rejectedByPort[e.config] || e.portFailed
	}
	var observations []compare.Observation
	for _, e := range j.entries {
		switch {
		// Both reject the configuration, at different steps.
		case e.config.fingerprint != 0 && (e.portFailed && j.rejected[e.config] || e.oldFailed && rejectedByPort[e.config]):
			continue
		// A value that does change has to be planned as unknown.
		case e.Code == mux.CodeValueUnknown && e.Path != "id" && j.changing.overlap(e):
			continue
		case (e.Code == mux.CodeValueDiffers || e.Code == mux.CodeValueUnknown) && j.volatile.overlap(e):
			continue
		}
		observations = append(observations, e.Observation)
	}
	return compare.Findings(observations)
}
