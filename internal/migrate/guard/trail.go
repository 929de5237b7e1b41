package guard

// The CLI upgrades, reads and plans an object in one process, one call after another,
// but no call names the object. So each state that the serving side returns is
// remembered by its fingerprint, with the way back to what was stored.

import (
	"bytes"
	"slices"
	"sync"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/private"
	"github.com/providermux/providermux/internal/schema/value"
)

// storedBudget bounds the bytes of stored states that are held. Only the objects in
// flight need theirs. One that has lost it is judged from its rewrites, as after a
// saved refresh.
const storedBudget = 4 << 20

// A trail is how a state came about in this run. The zero trail is an unknown way.
type trail struct {
	origin    *origin // nil if no upgrade was seen
	version   int64   // of the stored state
	rewrites  []private.Rewrite
	refreshed bool
}

// An origin is a stored state, which is cleared when its turn has passed.
type origin struct{ stored migrate.Stored }

type trailKey struct {
	resource    string
	fingerprint uint64
}

type trails struct {
	mu      sync.Mutex
	byState map[trailKey]trail
	held    []*origin // oldest first
	size    int
}

func (ts *trails) find(resource string, state value.Value) trail {
	key := trailKey{resource, value.Fingerprint(state)}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return ts.byState[key]
}

// stored returns the state from which a trail starts, if that is still held.
func (ts *trails) stored(t trail) (stored migrate.Stored, held bool) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t.origin != nil {
		stored = t.origin.stored
	}
	return stored, len(stored.JSON)+len(stored.Flatmap) > 0
}

// start records an upgrade.
func (ts *trails) start(resource string, state value.Value, t trail) {
	key := trailKey{resource, value.Fingerprint(state)}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	// Two objects that an upgrade has made alike cannot be told apart, so each has to
	// answer for the rewrites of both.
	if twin := ts.byState[key]; twin.origin != nil && !bytes.Equal(twin.origin.stored.JSON, t.origin.stored.JSON) {
		upgrades := slices.DeleteFunc(slices.Clone(twin.rewrites), func(r private.Rewrite) bool { return r.In != private.InUpgrade })
		if both := private.Merge(upgrades, t.rewrites); both != nil {
			t.origin, t.rewrites = &origin{}, both
		}
	}
	ts.put(key, t)

	ts.held, ts.size = append(ts.held, t.origin), ts.size+t.origin.size()
	for ts.size > storedBudget && len(ts.held) > 1 {
		ts.size -= ts.held[0].size()
		*ts.held[0] = origin{}
		ts.held = ts.held[1:]
	}
}

// extend records a read.
func (ts *trails) extend(resource string, state value.Value, t trail) {
	key := trailKey{resource, value.Fingerprint(state)}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.put(key, t)
}

func (ts *trails) put(key trailKey, t trail) {
	if ts.byState == nil {
		ts.byState = map[trailKey]trail{}
	}
	ts.byState[key] = t
}

func (o *origin) size() int {
	size := len(o.stored.JSON)
	for key, text := range o.stored.Flatmap {
		size += len(key) + len(text)
	}
	return size
}
