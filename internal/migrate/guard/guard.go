// Package guard keeps a migration or a rename from destroying or losing anything.
// docs/guard.md has its rules.
//
// It sees each call about such a type, and costs a member nothing until an answer would do
// harm. Then it asks the other implementation about the same object (reference.go).
//
//   - A replacement needs the other one's agreement (replace.go), also when a refresh has been
//     saved since the port first saw the object (saved.go).
//   - An update keeps the id (id.go).
//   - A refresh loses no object and no secret (loss.go).
//   - A rollback loses no value (rollback.go).
//
// Every rule rests on facts in the requests and the answers, and none on how a value looks.
// The guard fails closed, so a wrong guess would be an outage.
package guard

import (
	"context"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A Guard is the neutral.Hook of a provider. It is safe for concurrent use.
type Guard struct {
	members   neutral.Members
	histories histories
}

// New returns the guard of a mux.
func New(members neutral.Members) *Guard { return &Guard{members: members} }

// Handles takes a type that migrates, and any object that has a record: it was renamed, or
// its type has finished migrating and the record is still to be taken out.
func (g *Guard) Handles(key router.Key, data []byte) bool {
	return g.members.Migration(key) != nil || private.MayHaveRecord(data)
}

// A call is one request on its way through the guard.
type call struct {
	*Guard
	serving   neutral.Implementation
	migration *router.Migration       // nil if the type does not migrate
	source    *neutral.Implementation // the type from which the object was renamed, while that is registered
	req       neutral.Request

	received private.Data // as the CLI sent it
	given    []byte       // the serving member's part of that
	data     private.Data // as the CLI is to get it back
	// keepPrivate gives the CLI its own bytes back, in place of data.
	keepPrivate bool
}

// Handle implements neutral.Hook.
func (g *Guard) Handle(ctx context.Context, serving neutral.Implementation, req neutral.Request, serve func([]byte) neutral.Answer) neutral.Verdict {
	c := &call{Guard: g, serving: serving, migration: g.members.Migration(serving.Key), req: req}
	if err := c.open(ctx); err != nil {
		return neutral.Verdict{Refusal: err}
	}

	answer := serve(c.given)
	verdict := c.afterAnswer(ctx, answer)
	if answer.Failed() {
		verdict.Advice = c.rollbackAdvice(ctx)
	}
	verdict.Private = c.req.Private
	if !c.keepPrivate {
		verdict.Private = c.data.Bytes()
	}
	return verdict
}

// open takes the private data apart, and refuses what must not reach the member.
func (c *call) open(ctx context.Context) error {
	var err error
	c.received, err = private.Open(c.req.Private)
	if err != nil {
		return unreadableRecord(c.serving, err)
	}

	// The delete comes first in a replacement, and the create would then fail.
	plannedByOther := c.received.PlannedBy != "" && c.received.PlannedBy != c.serving.Member.Name
	if c.req.Step == neutral.Apply && plannedByOther {
		return c.plannedByTheOther()
	}
	// Only the second plan of a replacement is sent the private data of a plan.
	if c.req.Step == neutral.Plan && c.received.Refusal != "" {
		return refusedReplacement(c.received.Refusal)
	}

	c.data = c.received
	c.data.EndPlan()
	c.data.HandTo(c.serving.Member.Name, c.idleMember())
	c.given = c.data.Own
	c.findSource(ctx)
	if !c.guarded() {
		c.data.Record = private.Record{}
	}
	return nil
}

func (c *call) findSource(ctx context.Context) {
	if c.data.RenamedFrom == "" {
		return
	}
	source, registered := c.members.Registered(ctx, c.data.RenamedFrom)
	if !registered {
		c.data.RenamedFrom = ""
		return
	}
	c.source = &source
}

func (c *call) guarded() bool { return c.migration != nil || c.source != nil }

func (c *call) rolledBack() bool { return c.migration != nil && c.migration.RolledBack }

// idleMember returns the name of the migration's member that does not serve, if there is one.
func (c *call) idleMember() string {
	if c.migration == nil {
		return ""
	}
	return c.migration.Idle().Name
}

// overridden reports whether the user has turned the checks off for the type, by either name.
func (c *call) overridden() bool {
	if c.source != nil && c.members.AllowReplace.Has(c.source.Key.Name) {
		return true
	}
	return c.members.AllowReplace.Has(c.serving.Key.Name)
}

// afterAnswer decides on the serving member's answer. In all that follows, a value that
// cannot be decoded counts as null unless a replacement depends on it. The CLI rejects it too.
func (c *call) afterAnswer(ctx context.Context, answer neutral.Answer) neutral.Verdict {
	if c.req.Step == neutral.Apply {
		return c.afterApply(answer)
	}
	if answer.Failed() || answer.Deferred || c.serving.Key.Kind != mux.Resource {
		c.data.Own = answer.Private
		return neutral.Verdict{}
	}
	switch c.req.Step {
	case neutral.Upgrade:
		return neutral.Verdict{Refusal: c.afterUpgrade(ctx, answer)}
	case neutral.Import:
		c.afterImport(answer)
	case neutral.Read:
		return neutral.Verdict{Refusal: c.afterRead(ctx, answer)}
	case neutral.Plan:
		return c.afterPlan(ctx, answer)
	default:
	}
	return neutral.Verdict{}
}

func (c *call) afterApply(answer neutral.Answer) neutral.Verdict {
	c.data.Own = answer.Private
	state, _ := value.Decode(answer.State)
	created := value.Absent(c.req.Prior)
	destroyed := state.IsNull() && !answer.Failed()
	if created || destroyed {
		c.data.Record = private.Record{} // it was about the object that is gone
	}
	if state.IsNull() {
		return neutral.Verdict{}
	}

	c.recordPathsWithValues(state)
	verdict := neutral.Verdict{Legacy: !created && c.changedKeptID(state)}
	if !answer.Failed() {
		c.data.RenamedFrom = ""
		c.data.Rewrites = c.rewritesAfterApply(state)
	}
	return verdict
}
