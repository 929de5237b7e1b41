package shadow

// Which variations a test tries, and when.

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

// tryVariations tries those that no test has, for as long as the time lasts, and reports whether
// there were any. A later call with a like configuration goes on from there. The old
// implementation took oneCall for the test's own configuration.
func (r *Recorder) tryVariations(ctx context.Context, trial vary.Trial, oneCall time.Duration) (triedAny bool) {
	if !trial.Config.Known() {
		return false
	}
	r.budget.mu.Lock()
	defer r.budget.mu.Unlock()

	key := trial.Old.Key
	for _, next := range r.untried(trial) {
		// A variation takes a call to each side at least, and that of a data source is then repeated.
		const fewestCalls = 3
		inHeadStart := oneCall <= quickCall && r.history.inHeadStart(trial.Old)
		if !inHeadStart && !r.budget.allows(fewestCalls*oneCall) {
			break
		}
		_, taken := r.history.tried.LoadOrStore(next.key, true)
		if taken { // by a parallel test
			continue
		}
		r.history.tried.Store(next.key.inAnyStructure(), true)

		started := time.Now()
		for _, o := range trial.Try(ctx, next.Variation) {
			r.add(entry{Observation: o, varied: true})
		}
		took := time.Since(started)
		r.budget.spent += took
		r.history.spend(key, took)
		r.count(key, variations)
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
func (r *Recorder) untried(trial vary.Trial) []keyedVariation {
	structure := structureOf(trial.Old.Shape, trial.Config)
	hasObject := trial.HasObject()
	all := vary.Of(trial.Pair, trial.Config)

	r.mu.Lock()
	defer r.mu.Unlock()
	if hasObject {
		delete(r.postponed, subject{key: trial.Old.Key, fingerprint: structure})
	}
	var fresh, familiar []keyedVariation
	for _, v := range all {
		key := variationKey{key: trial.Old.Key, way: v.Way, path: v.Paths[0], structure: structure, edited: hasObject}
		r.offered[key] = true
		switch {
		case r.history.hasTried(key):
			continue
		case r.history.hasTried(key.inAnyStructure()):
			familiar = append(familiar, keyedVariation{Variation: v, key: key})
		default:
			fresh = append(fresh, keyedVariation{Variation: v, key: key})
		}
	}
	return append(fresh, familiar...)
}

// postpone keeps the plan of a create for the end of the test. Most tests go on to apply it, and
// their variations are then tried with the real object instead.
func (r *Recorder) postpone(ctx context.Context, trial vary.Trial) {
	if !trial.Config.Known() {
		return
	}
	ctx = context.WithoutCancel(ctx)
	structure := subject{key: trial.Old.Key, fingerprint: structureOf(trial.Old.Shape, trial.Config)}

	r.mu.Lock()
	defer r.mu.Unlock()
	r.postponed[structure] = func() {
		// The test may have shut its backend down by now, and only the port may need that.
		started := time.Now()
		_, err := trial.Port.Plan(ctx, dryrun.Object{}, trial.Config)
		if err == nil {
			r.tryVariations(ctx, trial, time.Since(started))
		}
	}
}

func (r *Recorder) tryPostponed() {
	r.mu.Lock()
	postponed := slices.Collect(maps.Values(r.postponed))
	r.mu.Unlock()
	for _, try := range postponed {
		try()
	}
}
