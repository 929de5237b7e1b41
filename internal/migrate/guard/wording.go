package guard

// What the guard tells users. It names attributes and never their values, and never
// quotes a shadow: its errors and panics are about a plan that is not the user's.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/private"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/process/typelist"
	"github.com/providermux/providermux/internal/schema/value"
)

func refusedReplacement(detail string) error {
	return &fault.Problem{Summary: "Unexpected Resource Replacement", Detail: detail}
}

// explain words the refusal of a plan on which an opinion disagrees or is lacking.
func (r *review) explain(ctx context.Context, o opinion) string {
	serving, other := r.sides(o.judge)
	causes, act, keep := r.plan.Causes, "destroy and recreate this object", "would keep it"
	if len(causes) == 0 {
		id := value.Change{Path: value.Root(r.plan.Shape).Field("id"), To: value.Value{Kind: value.Unknown}}
		causes, act, keep = []shadow.Cause{{Change: id}}, "make the id of this object unknown, which replaces whatever depends on it", "would keep the id"
	}
	switch {
	case o.err != nil:
		keep = fmt.Sprintf("cannot say whether that is right: %v", o.err)
	case o.Member == r.serving.Member && o.sameType:
		keep = "has rewritten the state, and is the only reason for that"
	case len(o.plan.Causes) > 0:
		keep = "would not do so for these reasons"
	}

	var lines, fixes, paths []string
	rewrites := newRestorer(r.data.Rewrites)
	for _, c := range shadow.Distinct(causes) {
		e := r.explainCause(c.Change, o, rewrites)
		lines, paths = append(lines, c.Path.String()+": "+e.Cause), append(paths, c.Path.String())
		if !slices.Contains(fixes, e.Fix) {
			fixes = append(fixes, e.Fix)
		}
	}
	slices.Sort(lines)
	return fmt.Sprintf("The %s would %s. The %s %s. The plan was refused, and nothing has changed.\n\n%s\n\n%s%s\n\n"+
		"%s For the developers: %s If the difference is intended, accept %q in %s.",
		serving, act, other, keep, fault.Indent(strings.Join(lines, "\n")), r.wayBack(ctx, o), r.wayOn(),
		fault.ReportIt, strings.Join(fixes, " "), slices.Min(paths), acceptOption(o.sameType))
}

func acceptOption(migrating bool) string {
	if migrating {
		return "mux.Migration.Accept"
	}
	return "mux.Options.RenameAccept"
}

func (r *review) sides(j judge) (serving, other string) {
	name, member := r.serving.Key.Name, r.serving.Member.Name
	switch {
	case !j.sameType:
		return fmt.Sprintf("resource type %s (%q)", name, member), fmt.Sprintf("type from which it was moved, %s (%q),", j.Key.Name, j.Member.Name)
	case r.rolledBack():
		return fmt.Sprintf("old implementation of %s (%q)", name, member), fmt.Sprintf("new one (%q)", r.otherMember())
	}
	return fmt.Sprintf("new implementation of %s (%q)", name, member), fmt.Sprintf("old one (%q)", r.otherMember())
}

func (r *review) explainCause(c value.Change, o opinion, rewrites restorer) shadow.Explanation {
	e := shadow.Explain(c)
	switch rewrite, rewritten := rewrites.around(c.Path); {
	case rewritten && !c.Cosmetic() && rewrite.In == private.InUpgrade:
		e = shadow.Explanation{
			Cause: fmt.Sprintf("the state upgrader of %q changed its stored value", rewrite.Member),
			Fix:   "Have the state upgrader carry the attribute over as it is.",
		}
	case rewritten && !c.Cosmetic():
		e = shadow.Explanation{
			Cause: fmt.Sprintf("the Read of %q changed its stored value", rewrite.Member),
			Fix:   "Have Read store what the old Read stores, and not the API's default or its spelling of the configured value.",
		}
	case rewritten:
		e.Cause += fmt.Sprintf(", since the %s of %q stored that", map[private.Stage]string{private.InRead: "Read", private.InUpgrade: "state upgrader"}[rewrite.In], rewrite.Member)
	}
	if o.plan.Shape != nil && !shadow.Comparable(r.plan.Shape, o.plan.Shape, c.Path.String()) {
		e.Cause += "; the other lacks it or gives it another type, and your configuration did not change it"
	}
	return e
}

// wayBack says how to keep the object, if there is a way that will work for it.
func (r *review) wayBack(ctx context.Context, o opinion) string {
	if o.err != nil || o.Member == r.serving.Member && o.sameType {
		return ""
	}
	if !o.sameType {
		return fmt.Sprintf("If the move has not been applied yet, you can keep the object as it is. Change its resource block back to %s, and take the moved block out. "+
			"With only the moved block gone, the CLI would destroy it.\n\n", o.Key.Name)
	}
	if o.restored { // the other would be given the state as it is saved
		o = r.consult(ctx, o.judge, nil)
	}
	switch {
	case o.err != nil || slices.ContainsFunc(o.plan.Causes, func(c shadow.Cause) bool { return !c.Doubtful }):
		return ""
	case r.rolledBack():
		return fmt.Sprintf("To keep the object, go back to the new implementation: take %s out of %s.\n\n", r.serving.Key.Name, typelist.Rollback)
	case r.canRollBack(ctx, r.trail, r.prior):
		return "To keep using the old implementation, for a destroy as well, " + r.set(typelist.Rollback) + "\n\n"
	}
	return ""
}

func (v *visit) wayOn() string {
	return "To let objects of this type be replaced unchecked, or to destroy them, " + v.set(typelist.AllowReplace)
}

func (v *visit) set(variable string) string {
	return fmt.Sprintf("set this environment variable:\n\n  %s=%s", variable, v.serving.Key.Name)
}

func (r *review) cannotRead() string {
	return fmt.Sprintf("The plan of %q for this %s may replace it, and cannot be checked, because a value in it does not match its schema or the schema cannot be had. "+
		"It was refused, and nothing has changed.\n\n%s", r.serving.Member.Name, r.serving.Key.Name, r.wayOn())
}

func (v *visit) plannedByTheOther(member string) error {
	return &fault.Problem{
		Summary: "Plan Made by Another Implementation",
		Detail: fmt.Sprintf("This change to %s was planned by %q, but %q now serves the type, and might not be able to finish it. It was refused, and this object is untouched.\n\n"+
			"Give %s the same value for the plan and for its apply, and plan again.", v.serving.Key.Name, member, v.serving.Member.Name, typelist.Rollback),
	}
}

func (v *visit) lossInRollback(paths []string) error {
	return &fault.Problem{
		Summary: "Rollback Would Lose Data",
		Detail: fmt.Sprintf("This %s has stored values that its old implementation (%q) has no place for. The rollback was refused, and nothing has changed.\n\n%s\n\n"+
			"Take %[1]s out of %[4]s.\n\nFor the developers: if these can be dropped, list them in mux.Migration.Accept.",
			v.serving.Key.Name, v.serving.Member.Name, fault.Indent(strings.Join(paths, "\n")), typelist.Rollback),
	}
}

func (v *visit) portFailed() string {
	return fmt.Sprintf("The %s has a new implementation (%q). If this error came with it, report that. To use the old one (%q) meanwhile, %s",
		v.serving.Key, v.serving.Member.Name, v.otherMember(), v.set(typelist.Rollback))
}

func unreadableNote(of migrate.Implementation, err error) error {
	return &fault.Problem{
		Summary: "Unreadable Private Data",
		Detail:  fmt.Sprintf("This %s cannot be used, because %v. Use the release that wrote the state.", of.Key.Name, err),
	}
}
