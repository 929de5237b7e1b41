package guard

import (
	"context"
	"errors"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
)

// afterPlan checks a plan that replaces an object, or that makes its id unknown.
func (c *call) afterPlan(ctx context.Context, answer neutral.Answer) neutral.Verdict {
	if c.migration != nil {
		c.data.PlannedBy = c.serving.Member.Name
	}
	if value.Absent(c.req.Prior) { // a create
		c.data.Own = answer.Private
		return neutral.Verdict{}
	}
	c.data.Answered(answer.Private, c.idleMember())
	isDestroy := value.Absent(c.req.Proposed)
	if isDestroy || !c.guarded() {
		return neutral.Verdict{}
	}

	prior, priorErr := value.Decode(c.req.Prior)
	if err := c.checkRollback(ctx, c.data.Holds, prior); err != nil {
		return neutral.Verdict{Refusal: err}
	}
	h := c.histories.find(c.serving.Key.Name, prior)
	if err := c.checkUpgradeWithoutRefresh(ctx, h, prior); err != nil {
		return neutral.Verdict{Refusal: err}
	}
	// In a run without a refresh, the record does not have the upgrade's rewrites yet.
	c.data.Rewrites = c.data.Rewrites.Then(h.rewrites)

	planned, _ := value.Decode(answer.State)
	if len(answer.RequiresReplace) == 0 && !idTurnsUnknown(prior, planned) {
		return neutral.Verdict{}
	}
	plan, planErr := c.readPlan(ctx, prior, answer)
	if errors.Join(priorErr, planErr) != nil {
		if len(answer.RequiresReplace) == 0 || c.overridden() {
			return neutral.Verdict{}
		}
		return c.refusePlan(answer, c.cannotRead())
	}

	if len(plan.Causes) == 0 {
		return neutral.Verdict{Planned: c.withStoredID(ctx, plan, answer.State)}
	}
	if c.overridden() {
		return neutral.Verdict{}
	}
	r := &replacement{call: c, plan: plan, history: h}
	if objection := r.check(ctx); objection != nil {
		return c.refusePlan(answer, r.explain(ctx, objection))
	}
	return neutral.Verdict{}
}

func (c *call) readPlan(ctx context.Context, prior value.Value, answer neutral.Answer) (dryrun.Plan, error) {
	shape, err := c.serving.Shape(ctx)
	if err != nil {
		return dryrun.Plan{}, err
	}
	config, err := value.Decode(c.req.Config)
	if err != nil {
		return dryrun.Plan{}, err
	}
	return dryrun.PlanIn(shape, prior, shape.Config(config), answer)
}

// refusePlan refuses a replacement. The CLI applies ignore_changes to a plan from SDKv2, and
// may so drop the causes. If any remains it plans again, and the refusal waits for that.
func (c *call) refusePlan(answer neutral.Answer, detail string) neutral.Verdict {
	if !answer.Legacy {
		return neutral.Verdict{Refusal: refusedReplacement(detail)}
	}
	c.data.PlannedBy = c.serving.Member.Name
	c.data.Refusal = detail
	return neutral.Verdict{}
}
