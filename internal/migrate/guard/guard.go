// Package guard keeps a migration or a rename from destroying or losing anything.
//
// It accompanies each call about such a type, and costs a member nothing until the
// serving implementation plans a replacement. Then the other implementation follows the
// object as a shadow, from the state as it was stored, and has to agree (review.go).
// Two kinds of memory make that possible. Within a process, a trail leads from a state
// back to the stored one (trail.go). Between runs, a note in private data says which
// parts were rewritten, so that they can be put back (restore.go).
package guard

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/private"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A Guard is the migrate.Escort of a provider. It is safe for concurrent use.
type Guard struct {
	members migrate.Members
	trails  trails
}

// New returns the guard of a mux.
func New(members migrate.Members) *Guard { return &Guard{members: members} }

// Wants takes a type that migrates, and any object that has a note: it was renamed, or
// its type has finished migrating and the note is still to be taken out.
func (g *Guard) Wants(key router.Key, data []byte) bool {
	return g.members.Migration(key) != nil || private.MayHaveNote(data)
}

// A visit is one call on its way through the guard.
type visit struct {
	*Guard
	serving   migrate.Implementation
	migration *router.Migration       // nil if the type does not migrate
	source    *migrate.Implementation // the type from which the object was renamed, while that is registered
	req       migrate.Request
	data      private.Data
}

// Accompany implements migrate.Escort.
func (g *Guard) Accompany(ctx context.Context, serving migrate.Implementation, req migrate.Request, serve func([]byte) migrate.Answer) migrate.Verdict {
	v := &visit{Guard: g, serving: serving, migration: g.members.Migration(serving.Key), req: req}
	if err := v.open(ctx); err != nil {
		return migrate.Verdict{Refusal: err}
	}

	answer := serve(v.data.Own)
	var verdict migrate.Verdict
	if answer.Failed() {
		verdict.Advice = v.rollbackAdvice(ctx)
	}
	switch settled := !answer.Failed() && !answer.Deferred; {
	case req.Step == migrate.Apply:
		v.applied(answer)
	case !settled || serving.Key.Kind != mux.Resource:
		v.data.Own = answer.Private
	case req.Step == migrate.Upgrade:
		verdict.Refusal = v.upgraded(ctx, answer)
	case req.Step == migrate.Read:
		verdict.Refusal = v.read(ctx, answer)
	case req.Step == migrate.Plan:
		verdict.Refusal = v.planned(ctx, answer)
	}
	verdict.Private = v.data.Bytes()
	return verdict
}

// open takes the private data apart, and refuses what must not reach the member.
func (v *visit) open(ctx context.Context) (err error) {
	if v.data, err = private.Open(v.req.Private); err != nil {
		return unreadableNote(v.serving, err)
	}
	switch plannedBy := v.data.PlannedBy; {
	case v.req.Step == migrate.Apply && plannedBy != "" && plannedBy != v.serving.Member.Name:
		// The delete comes first in a replacement, and the create would then fail.
		return v.plannedByTheOther(plannedBy)
	case v.req.Step == migrate.Plan && v.data.Refusal != "":
		return refusedReplacement(v.data.Refusal)
	}
	v.data.PlannedBy, v.data.Refusal = "", ""
	v.data.HandTo(v.serving.Member.Name, v.otherMember())

	if v.data.RenamedFrom != "" {
		if source, registered := v.members.Registered(ctx, v.data.RenamedFrom); registered {
			v.source = &source
		} else {
			v.data.RenamedFrom = ""
		}
	}
	if !v.guarded() {
		v.data.Note = private.Note{}
	}
	return nil
}

func (v *visit) guarded() bool { return v.migration != nil || v.source != nil }

func (v *visit) rolledBack() bool { return v.migration != nil && v.migration.RolledBack }

func (v *visit) otherMember() string {
	if v.migration == nil {
		return ""
	}
	return v.migration.Idle().Name
}

func (v *visit) mayReplace() bool {
	return v.members.AllowReplace.Has(v.serving.Key.Name) || v.source != nil && v.members.AllowReplace.Has(v.source.Key.Name)
}

// A value that cannot be decoded leaves no trail and no note. The CLI rejects it too.
func (v *visit) upgraded(ctx context.Context, answer migrate.Answer) error {
	state, _ := value.Decode(answer.State)
	t := trail{version: v.req.Stored.Version, origin: &origin{v.req.Stored}}
	if stored, err := v.req.Stored.Decode(); err == nil {
		if v.rolledBack() { // the holdings take a walk through the whole state
			if err := v.checkRollback(ctx, private.Holdings(stored), state); err != nil {
				return err
			}
		}
		t.rewrites = private.RewritesBetween(stored, state, v.serving.Member.Name, private.InUpgrade)
	}
	v.trails.start(v.serving.Key.Name, state, t)
	return nil
}

func (v *visit) read(ctx context.Context, answer migrate.Answer) error {
	before, _ := value.Decode(v.req.Prior)
	after, _ := value.Decode(answer.State)
	if err := v.checkRollback(ctx, v.data.Holds, before); err != nil {
		return err
	}
	v.data.Answered(answer.Private, v.otherMember())
	if !v.guarded() || after.IsNull() {
		v.data.Note = private.Note{}
		return nil
	}

	t := v.trails.find(v.serving.Key.Name, before)
	all := private.Merge(v.data.Rewrites, slices.Concat(t.rewrites, private.RewritesBetween(before, after, v.serving.Member.Name, private.InRead)))
	t.rewrites, t.refreshed = all[min(len(v.data.Rewrites), len(all)):], true
	v.trails.extend(v.serving.Key.Name, after, t)

	v.data.Rewrites, v.data.MayReplace = all, v.mayReplace()
	v.noteHoldings(after)
	return nil
}

func (v *visit) planned(ctx context.Context, answer migrate.Answer) error {
	if v.migration != nil {
		v.data.PlannedBy = v.serving.Member.Name
	}
	if value.Absent(v.req.Prior) {
		v.data.Own = answer.Private
		return nil
	}
	v.data.Answered(answer.Private, v.otherMember())
	if !v.guarded() || value.Absent(v.req.Proposed) {
		return nil
	}

	prior, _ := value.Decode(v.req.Prior)
	if err := v.checkRollback(ctx, v.data.Holds, prior); err != nil {
		return err
	}
	t := v.trails.find(v.serving.Key.Name, prior)
	// A run without a refresh has not noted what the upgrade rewrote.
	saved := slices.DeleteFunc(slices.Clone(v.data.Rewrites), func(r private.Rewrite) bool { return t.refreshed && slices.Contains(t.rewrites, r) })
	v.data.Rewrites = private.Merge(v.data.Rewrites, t.rewrites)
	if v.mayReplace() {
		return nil
	}
	return (&review{visit: v, trail: t, saved: saved, prior: prior}).judge(ctx, answer)
}

func (v *visit) applied(answer migrate.Answer) {
	v.data.Own = answer.Private
	state, _ := value.Decode(answer.State)
	if value.Absent(v.req.Prior) || state.IsNull() && !answer.Failed() {
		v.data.Note = private.Note{} // it was about the object that is gone
	}
	if state.IsNull() {
		return
	}
	v.noteHoldings(state)
	if answer.Failed() {
		return
	}

	// What now has its configured value is as the user wants it, whoever wrote it.
	config, _ := value.Decode(v.req.Config)
	unsettled := map[string]bool{}
	for _, c := range value.Diff(value.Root(nil), config, state) {
		unsettled[c.Path.Top()] = true
	}
	v.data.Rewrites = slices.DeleteFunc(v.data.Rewrites, func(r private.Rewrite) bool { return !unsettled[r.Attribute] })
	if v.data.RenamedFrom, v.data.MayReplace = "", false; len(v.data.Rewrites) == 0 || v.migration == nil {
		v.data.Rewrites = nil
	}
}
