package shadow

import (
	"sync"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// A Recorder gathers the findings of every server that one test builds. It gives its verdict
// at the end, because a later call can explain a difference away. It is safe for concurrent use.
type Recorder struct {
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
	postponed map[subject]func() // by structure: the variations of what the test may never apply
	// offered holds the variations that this test could try, whether it had the time or not.
	offered map[variationKey]bool
}

// NewRecorder returns the recorder of one test, among those that share a history.
func NewRecorder(history *History) *Recorder {
	return &Recorder{
		history:   history,
		rejected:  map[subject]bool{},
		changing:  attributes{},
		volatile:  attributes{},
		counts:    map[router.Key]*counts{},
		postponed: map[subject]func(){},
		offered:   map[variationKey]bool{},
	}
}

// attributes is a set of them, over all types.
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

// An entry is a difference that a later call may still explain away.
type entry struct {
	compare.Observation
	// config and portFailed are set only for a call that one side has failed.
	config     subject
	portFailed bool
	// varied says that the test itself does not have the configuration.
	varied bool
}

func (r *Recorder) add(e entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.entries = append(r.entries, e)
}

func (r *Recorder) oldFailed(config subject) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.rejected[config] = true
}

func (r *Recorder) mark(among attributes, key router.Key, path string) {
	r.mu.Lock()
	defer r.mu.Unlock()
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
func (r *Recorder) Finish(test string) (findings mux.Findings) {
	r.tryPostponed()
	for _, cause := range compare.Causes(r.observations()) {
		earlier, explained := r.history.explained.LoadOrStore(cause.Key(), test)
		if explained {
			findings = append(findings, cause.Reference(earlier.(string)))
		} else {
			findings = append(findings, cause.Finding())
		}
	}
	return findings
}

// observations returns those that still stand. The test's own come first, as the plainer examples.
func (r *Recorder) observations() []compare.Observation {
	r.mu.Lock()
	defer r.mu.Unlock()
	rejectedByPort := map[subject]bool{}
	for _, e := range r.entries {
		if e.portFailed {
			rejectedByPort[e.config] = true
		}
	}
	var own, varied []compare.Observation
	for _, e := range r.entries {
		switch {
		case r.explainedAway(e, rejectedByPort):
			continue
		case e.varied:
			varied = append(varied, e.Observation)
		default:
			own = append(own, e.Observation)
		}
	}
	return append(own, varied...)
}

// explainedAway reports whether other calls have shown that a difference is none.
//
// A port that rejects in its validation what the old apply rejects passes, and so does a timestamp
// that differs on every read. A value that differs in the same way each time does not.
func (r *Recorder) explainedAway(e entry, rejectedByPort map[subject]bool) bool {
	// Both reject the configuration, at different steps.
	isFailure := e.config.fingerprint != 0
	if isFailure {
		if e.portFailed {
			return r.rejected[e.config]
		}
		return rejectedByPort[e.config]
	}
	switch e.Code {
	case mux.CodeValueUnknown:
		// A computed value that does change has to be planned as unknown.
		if e.Note && r.changing.overlap(e) {
			return true
		}
		return r.volatile.overlap(e)
	case mux.CodeValueDiffers:
		return r.volatile.overlap(e)
	default:
		return false
	}
}
