package shadow

// What the tests of one binary share.

import (
	"sync"
	"time"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

// A History is what the tests of one binary have done so far. The zero value is ready to use,
// and is safe for concurrent use.
type History struct {
	tried     sync.Map // a set of variationKey
	explained sync.Map // the name of a test, by compare.CauseKey

	mu    sync.Mutex
	spent map[router.Key]effort
}

// An effort is what has gone into the variations of one type.
type effort struct {
	count int
	time  time.Duration
}

func (h *History) spend(key router.Key, took time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.spent == nil {
		h.spent = map[router.Key]effort{}
	}
	before := h.spent[key]
	h.spent[key] = effort{count: before.count + 1, time: before.time + took}
}

// inHeadStart reports whether a type's variations still run whatever the test's budget says.
//
// A type of 10 attributes is in its head start after 39 quick variations, and not after 40.
func (h *History) inHeadStart(of dryrun.Runner) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	spent := h.spent[of.Key]
	work := spent.count * attributeCount(of.Shape)
	return work < headStartWork && spent.time < headStartTime
}

func attributeCount(shape *value.Shape) (count int) {
	if object := shape.Object(); object != nil {
		for _, attribute := range object.Attributes {
			count += 1 + attributeCount(attribute)
		}
	}
	return count
}

func (h *History) hasTried(key variationKey) bool {
	_, tried := h.tried.Load(key)
	return tried
}

// A variationKey is the same for variations that would show the same.
type variationKey struct {
	key  router.Key
	way  vary.Way
	path string
	// structure is that of the configuration, or zero for any.
	structure uint64
	// edited says that there was an object to plan an edit of.
	edited bool
}

func (k variationKey) inAnyStructure() variationKey {
	k.structure = 0
	return k
}

// structureOf is the same for configurations that set the same arguments, in as many blocks. Tests
// make up names, so the values themselves would never come twice.
func structureOf(shape *value.Shape, config value.Value) uint64 {
	var structure []value.Value
	for path, part := range value.Walk(shape, config) {
		if !part.IsNull() {
			structure = append(structure, value.Text(path.String()))
		}
	}
	return value.Fingerprint(value.SequenceOf(structure...))
}
