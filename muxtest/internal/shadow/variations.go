package shadow

// Which variations a test tries, and how much time they get.

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/muxtest/internal/vary"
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

func (h *History) inHeadStart(of dryrun.Runner) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	spent := h.spent[of.Key]
	return spent.count*attributeCount(of.Shape) < headStartWork && spent.time < headStartTime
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
	// outline is that of the configuration, or zero for any.
	outline uint64
	// edited says that there was an object to plan an edit of.
	edited bool
}

func (k variationKey) inAnyOutline() variationKey {
	k.outline = 0
	return k
}

// outlineOf is the same for configurations that set the same arguments, in as many blocks. Tests
// make up names, so the values themselves would never come twice.
func outlineOf(shape *value.Shape, config value.Value) uint64 {
	var outline []value.Value
	for path, part := range value.Walk(shape, config) {
		if !part.IsNull() {
			outline = append(outline, value.Text(path.String()))
		}
	}
	return value.Fingerprint(value.SequenceOf(outline...))
}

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
func (b *budget) start() { b.once.Do(func() { b.started = time.Now() }) }

func (b *budget) allows(cost time.Duration) bool {
	own := time.Since(b.started) - b.spent
	return b.spent+cost <= own/shareOfTest
}

// tryVariations tries those that no test has, for as long as the time lasts, and reports whether
// there were any. A later call with a like configuration goes on from there. The old
// implementation took oneCall for the test's own configuration.
func (j *Journal) tryVariations(ctx context.Context, trial vary.Trial, oneCall time.Duration) (triedAny bool) {
	if !trial.Config.Known() {
		return false
	}
	j.budget.mu.Lock()
	defer j.budget.mu.Unlock()

	key := trial.Old.Key
	for _, next := range j.untried(trial) {
		// A variation takes a call to each side at least, and that of a data source is then repeated.
		const fewestCalls = 3
		inHeadStart := oneCall <= quickCall && j.history.inHeadStart(trial.Old)
		if !inHeadStart && !j.budget.allows(fewestCalls*oneCall) {
			break
		}
		_, taken := j.history.tried.LoadOrStore(next.key, true)
		if taken { // by a parallel test
			continue
		}
		j.history.tried.Store(next.key.inAnyOutline(), true)

		started := time.Now()
		for _, o := range trial.Try(ctx, next.Variation) {
			j.add(entry{Observation: o, varied: true})
		}
		took := time.Since(started)
		j.budget.spent += took
		j.history.spend(key, took)
		j.count(key, variations)
		triedAny = true
	}
	return triedAny
}

type keyedVariation struct {
	vary.Variation
	key variationKey
}

// untried puts those first that are new for any configuration, so that the tests of a large type
// get through them together.
func (j *Journal) untried(trial vary.Trial) []keyedVariation {
	outline := outlineOf(trial.Old.Shape, trial.Config)
	hasObject := !trial.Object.Old.State.IsNull()
	all := vary.Of(trial.Pair, trial.Config)

	j.mu.Lock()
	defer j.mu.Unlock()
	if hasObject {
		delete(j.postponed, subject{key: trial.Old.Key, fingerprint: outline})
	}
	var fresh, familiar []keyedVariation
	for _, v := range all {
		key := variationKey{key: trial.Old.Key, way: v.Way, path: v.Paths[0], outline: outline, edited: hasObject}
		j.offered[key] = true
		switch {
		case j.history.hasTried(key):
		case j.history.hasTried(key.inAnyOutline()):
			familiar = append(familiar, keyedVariation{Variation: v, key: key})
		default:
			fresh = append(fresh, keyedVariation{Variation: v, key: key})
		}
	}
	return append(fresh, familiar...)
}

// postpone keeps the plan of a create for the end of the test. Most tests go on to apply it, and
// their variations are then tried with the real object instead.
func (j *Journal) postpone(ctx context.Context, trial vary.Trial) {
	if !trial.Config.Known() {
		return
	}
	ctx = context.WithoutCancel(ctx)
	outline := subject{key: trial.Old.Key, fingerprint: outlineOf(trial.Old.Shape, trial.Config)}

	j.mu.Lock()
	defer j.mu.Unlock()
	j.postponed[outline] = func() {
		// The test may have shut its backend down by now, and only the port may need that.
		started := time.Now()
		if _, err := trial.Port.Plan(ctx, dryrun.Object{}, trial.Config); err == nil {
			j.tryVariations(ctx, trial, time.Since(started))
		}
	}
}

func (j *Journal) tryPostponed() {
	j.mu.Lock()
	postponed := slices.Collect(maps.Values(j.postponed))
	j.mu.Unlock()
	for _, try := range postponed {
		try()
	}
}
