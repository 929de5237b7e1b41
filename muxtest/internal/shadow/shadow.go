// Package shadow is behind muxtest.Shadow. The old implementation serves each call, and the
// port then follows the object with a state of its own. What the CLI gets is never changed.
package shadow

import (
	"context"
	"sync"
	"time"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// Hook returns the hook of one mux, which reports to r. Calls about types that do not
// migrate stay with the guard.
func (r *Recorder) Hook(members neutral.Members, guard neutral.Hook) neutral.Hook {
	r.budget.start()
	return &hook{recorder: r, members: members, guard: guard}
}

// A hook repeats for the port each call that one mux sends to the old implementation.
//
// No request has an object's address, so the hook knows an object by the old implementation's
// state of it. It is safe for concurrent use.
type hook struct {
	recorder *Recorder
	members  neutral.Members
	guard    neutral.Hook
	objects  sync.Map // a portObject, by the subject of the old implementation's state
	plans    sync.Map // the port's last dryrun.Plan, likewise
}

// A call is one that the old implementation has answered.
type call struct {
	*hook
	compare.Pair
	req    neutral.Request
	answer neutral.Answer
	took   time.Duration
	// prior and config are decoded from the request.
	prior, config value.Value
	// old is the object in the answer, unless there is an oldErr.
	old    dryrun.Object
	oldErr error
}

func (h *hook) Handles(key router.Key, private []byte) bool {
	return h.guard.Handles(key, private)
}

func (h *hook) Handle(
	ctx context.Context, serving neutral.Implementation, req neutral.Request, serve func([]byte) neutral.Answer,
) neutral.Verdict {
	if h.members.Migration(serving.Key) == nil {
		return h.guard.Handle(ctx, serving, req, serve)
	}
	started := time.Now()
	answer := serve(req.Private)
	c := &call{hook: h, req: req, answer: answer, took: time.Since(started)}
	if !answer.Deferred {
		c.repeatForPort(ctx, serving.Key)
	}
	return neutral.Verdict{Private: answer.Private}
}

// repeatForPort has the port take the same step, and records how the two differ.
func (c *call) repeatForPort(ctx context.Context, key router.Key) {
	var found bool
	c.Pair, found = compare.NewPair(ctx, c.members, key, c.req.Client)
	if !found {
		return
	}
	// A value that cannot be decoded is taken as null. The old implementation has had its say on it.
	c.prior, _ = value.Decode(c.req.Prior)
	c.config, _ = value.Decode(c.req.Config)
	c.config = c.Old.Shape.Written(c.config)
	c.old, c.oldErr = dryrun.ObjectIn(c.answer)

	switch c.req.Step {
	case neutral.Validate:
		c.validate(ctx)
	case neutral.Upgrade:
		c.upgrade(ctx)
	case neutral.Import:
		c.importObject(ctx)
	case neutral.Read:
		if key.Kind == mux.DataSource {
			c.readData(ctx)
		} else {
			c.read(ctx)
		}
	case neutral.Plan:
		c.plan(ctx)
	case neutral.Apply:
		c.applied(ctx)
	default:
	}
}
