package guard

// The CLI loads, reads and plans an object in one process, one call after another, but no
// call names the object. So each state that the serving implementation returns is
// remembered by its fingerprint, with the way in which it came about.

import (
	"bytes"
	"slices"
	"sync"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
)

// storedBudget bounds the bytes of stored states that are held. Only the objects in flight
// need theirs. For one that has lost it, the guard does as after a saved refresh.
const storedBudget = 4 << 20

// A history is how a state came about in this process. If that is not known, it is empty.
type history struct {
	upgrade   *upgrade         // nil unless the object came from the state file
	imported  *neutral.Request // nil unless it came from an import
	rewrites  private.Rewrites // those that this process has added to the record
	refreshed bool
}

// upgraderEmptied reports whether, in this process, the port's upgrader has emptied what was set.
func (h history) upgraderEmptied() bool {
	return slices.ContainsFunc(h.rewrites, private.Rewrite.Emptied)
}

// An upgrade is the loading of an object from the state file.
type upgrade struct {
	version int64
	stored  neutral.Stored // cleared to keep within storedBudget
}

type historyKey struct {
	resource    string
	fingerprint uint64
}

func keyOf(resource string, state value.Value) historyKey {
	return historyKey{resource: resource, fingerprint: value.Fingerprint(state)}
}

type histories struct {
	mu       sync.Mutex
	byState  map[historyKey]history
	upgrades []*upgrade // those that have their stored states, oldest first
	size     int
}

func (hs *histories) find(resource string, state value.Value) history {
	key := keyOf(resource, state)
	hs.mu.Lock()
	defer hs.mu.Unlock()
	return hs.byState[key]
}

// stored returns the state with which a history began, if that is still held.
func (hs *histories) stored(h history) (stored neutral.Stored, held bool) {
	if h.upgrade == nil {
		return neutral.Stored{}, false
	}
	hs.mu.Lock()
	defer hs.mu.Unlock()
	return h.upgrade.stored, h.upgrade.size() > 0
}

// remember keeps the history of a state.
func (hs *histories) remember(resource string, state value.Value, h history) {
	key := keyOf(resource, state)
	hs.mu.Lock()
	defer hs.mu.Unlock()
	hs.put(key, h)
}

// rememberUpgrade is remember for a history that begins with a stored state, which it holds.
func (hs *histories) rememberUpgrade(resource string, state value.Value, h history) {
	key := keyOf(resource, state)
	hs.mu.Lock()
	defer hs.mu.Unlock()

	// Two objects that an upgrade has made alike cannot be told apart. So neither stored
	// state can be used, and each object is taken to have the rewrites of both.
	twin := hs.byState[key]
	if twin.upgrade != nil && !bytes.Equal(twin.upgrade.stored.JSON, h.upgrade.stored.JSON) {
		inUpgrade := twin.rewrites.Where(func(r private.Rewrite) bool { return r.In == private.InUpgrade })
		h.rewrites = inUpgrade.Then(h.rewrites)
		if h.rewrites != nil {
			h.upgrade.stored = neutral.Stored{}
		}
	}
	hs.put(key, h)

	hs.upgrades = append(hs.upgrades, h.upgrade)
	hs.size += h.upgrade.size()
	for hs.size > storedBudget && len(hs.upgrades) > 1 {
		oldest := hs.upgrades[0]
		hs.upgrades = hs.upgrades[1:]
		hs.size -= oldest.size()
		oldest.stored = neutral.Stored{}
	}
}

func (hs *histories) put(key historyKey, h history) {
	if hs.byState == nil {
		hs.byState = map[historyKey]history{}
	}
	hs.byState[key] = h
}

func upgradeOf(stored neutral.Stored) *upgrade {
	return &upgrade{version: stored.Version, stored: stored}
}

func (u *upgrade) size() int {
	size := len(u.stored.JSON)
	for key, text := range u.stored.Flatmap {
		size += len(key) + len(text)
	}
	return size
}

// newIn returns the rewrites that earlier does not have.
func newIn(all, earlier private.Rewrites) private.Rewrites {
	known := make(map[private.Rewrite]bool, len(earlier)) // a large map may have one for each entry
	for _, r := range earlier {
		known[r] = true
	}
	return all.Where(func(r private.Rewrite) bool { return !known[r] })
}
