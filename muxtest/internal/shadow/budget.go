package shadow

// How much time the variations get.

import (
	"sync"
	"time"
)

// shareOfTest divides the test's own time to give that of its variations. The limit to keep is
// a fifth, which has to hold the port's other calls too.
const shareOfTest = 7

// A small type whose calls are quick gets its first variations in a test binary whatever the
// clock says. So it is varied in full by one short test, and alike on a busy machine.
const (
	headStartWork = 400 // variations, times the attributes in the schema
	headStartTime = 2 * time.Second
	quickCall     = 5 * time.Millisecond
)

// A budget keeps the variations of one test to their share of its time.
type budget struct {
	once    sync.Once
	started time.Time

	// mu is held while variations run. Side by side they would slow each other down, and each
	// would be charged for that.
	mu    sync.Mutex
	spent time.Duration
}

// start waits for the test's first server, since a parallel test is paused before that.
func (b *budget) start() {
	b.once.Do(func() { b.started = time.Now() })
}

// allows reports whether the variations may take so much more time. The caller holds b.mu.
//
// A test that has taken 7 s of its own allows 1 s in all, and no more.
func (b *budget) allows(cost time.Duration) bool {
	own := time.Since(b.started) - b.spent
	return b.spent+cost <= own/shareOfTest
}
