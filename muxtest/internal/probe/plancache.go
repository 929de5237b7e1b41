package probe

// Scenarios overlap, so the same plan is often asked for twice. Plans are most of the cost of the
// probes: the framework takes time for each in step with the square of the number of attributes.

import (
	"context"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
)

// A planKey is all that differs between two requests that the probes of one type make for a plan.
// They send no private data, and the proposed state follows from the rest.
type planKey struct {
	member        *router.Member
	prior, config string // encoded
}

// withPlanCache returns members that are asked for each plan only once. The result is for the
// probes of one type, and is not safe for concurrent use.
func withPlanCache(members neutral.Members) neutral.Members {
	send := members.Send
	answers := map[planKey]neutral.Answer{}
	members.Send = func(ctx context.Context, m *router.Member, key router.Key, req neutral.Request) neutral.Answer {
		if req.Step != neutral.Plan {
			return send(ctx, m, key, req)
		}
		plan := planKey{member: m, prior: string(req.Prior.MsgPack), config: string(req.Config.MsgPack)}
		answer, found := answers[plan]
		if !found {
			answer = send(ctx, m, key, req)
			answers[plan] = answer
		}
		return answer
	}
	return members
}
