package shadow

import (
	"sync"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// A Journal gathers the findings of every server that one test builds. It gives its verdict
// at the end, because a later call can explain a difference away. It is safe for concurrent use.
type Journal struct {
	history *History
	budget  budget
	// configs holds the test's configuration of each object, by the subject of its id.
	configs sync.Map

	mu        sync.Mutex
	entries   []entry
	rejected  map[subject]bool // configurations that the old implementation failed on, at any step
	changing  attributes       // those that the old implementation has changed
	volatile  attributes       // those that differ each time that one side is asked
	counts    map[router.Key]*counts
	postponed map[subject]func() // by outline: the variations of what the test may never apply
	// offered holds the variations that this test could try, whether it had the time or not.
	offered map[variationKey]bool
}

// NewJournal returns the journal of one test, among those that share a history.
func NewJournal(history *History) *Journal {
	return &Journal{
		history:   history,
		rejected:  map[subject]bool{},
		changing:  attributes{},
		volatile:  attributes{},
		counts:    map[router.Key]*counts{},
		postponed: map[subject]func(){},
		offered:   map[variationKey]bool{},
	}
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
	// varied says that the test itself does not have the configuration.
	varied bool
}

func (j *Journal) add(e entry) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries = append(j.entries, e)
}

func (j *Journal) oldFailed(config subject) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.rejected[config] = true
}

func (j *Journal) record(among attributes, key router.Key, path string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	among[attribute{key: key, path: path}] = true
}

func (as attributes) overlap(e entry) bool {
	for a := range as {
		if a.key == e.Old.Key && dryrun.Overlap(a.path, e.Path) {
			return true
		}
	}
	return false
}

// Finish ends the named test, and returns one finding for each cause. For a cause that an earlier
// test has explained, the finding only points there.
func (j *Journal) Finish(test string) (findings mux.Findings) {
	j.tryPostponed()
	for _, cause := range compare.Causes(j.observations()) {
		earlier, explained := j.history.explained.LoadOrStore(cause.Key(), test)
		if explained {
			findings = append(findings, cause.Reference(earlier.(string)))
		} else {
			findings = append(findings, cause.Finding())
		}
	}
	return findings
}

// observations returns those that still stand. The test's own come first, as the plainer examples.
func (j *Journal) observations() []compare.Observation {
	j.mu.Lock()
	defer j.mu.Unlock()
	rejectedByPort := map[subject]bool{}
	for _, e := range j.entries {
		if e.portFailed {
			rejectedByPort[e.config] = true
		}
	}
	var own, varied []compare.Observation
	for _, e := range j.entries {
		switch {
		case j.explainedAway(e, rejectedByPort):
		case e.varied:
			varied = append(varied, e.Observation)
		default:
			own = append(own, e.Observation)
		}
	}
	return append(own, varied...)
}

// explainedAway reports whether other calls have shown that a difference is none.
func (j *Journal) explainedAway(e entry, rejectedByPort map[subject]bool) bool {
	// Both reject the configuration, at different steps.
	if hasConfig := e.config.fingerprint != 0; hasConfig {
		if e.portFailed {
			return j.rejected[e.config]
		}
		return rejectedByPort[e.config]
	}
	switch e.Code {
	case mux.CodeValueUnknown:
		// A computed value that does change has to be planned as unknown.
		if e.Note && j.changing.overlap(e) {
			return true
		}
		return j.volatile.overlap(e)
	case mux.CodeValueDiffers:
		return j.volatile.overlap(e)
	default:
		return false
	}
}
