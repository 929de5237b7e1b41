package guard

// The message for a replacement that was refused. It may guess at causes, which no rule does.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/process/typelist"
)

const ignoreChanges = "To keep the object, add these arguments to its ignore_changes, or configure the values that the state has for them."

func (r *replacement) explain(ctx context.Context, o *objection) string {
	var lines, fixes, paths []string
	for _, c := range dryrun.Distinct(r.plan.Causes) {
		e := r.explainCause(c, o)
		paths = append(paths, c.Path.String())
		lines = append(lines, c.Path.String()+": "+e.Cause)
		if !slices.Contains(fixes, e.Fix) {
			fixes = append(fixes, e.Fix)
		}
	}
	slices.Sort(lines)

	serving, other := r.sides(o.ref)
	return paragraphs(
		fmt.Sprintf("The %s would destroy and recreate this object. The %s %s. The plan was refused, and nothing has changed.", serving, other, o.stance()),
		listed(lines),
		r.toKeepTheObject(ctx, o),
		r.toReplaceAnyway(),
		forDevelopers(strings.Join(fixes, " "), slices.Min(paths), o.ref, o.err),
	)
}

// stance says what the reference would do, to follow its name.
func (o *objection) stance() string {
	switch {
	case o.err != nil:
		return couldNotBeAsked(o.err)
	case o.rewritten && o.ref.role == port:
		return "has rewritten the state, and that is the only reason"
	case o.rewritten:
		return "would have kept it, had the state not been rewritten"
	case o.mustReplace():
		return "would not do so for these reasons"
	case len(o.theirs.Causes) > 0:
		return "would keep it if ignore_changes applies"
	}
	return "would keep it"
}

// mustReplace reports whether the reference would replace the object, whatever is ignored.
func (o *objection) mustReplace() bool {
	return len(withoutIgnorable(o.theirs.Causes)) > 0
}

func (r *replacement) explainCause(c dryrun.Cause, o *objection) dryrun.Explanation {
	e := dryrun.Explain(c.Change)
	rewrite, rewritten := r.data.Rewrites.Around(c.Path)
	switch {
	case c.Cosmetic():
	case rewritten && rewrite.In == private.InUpgrade:
		e.Cause = fmt.Sprintf("the state upgrader of %q changed its stored value", rewrite.Member)
		e.Fix = "Have the state upgrader carry the attribute over as it is."
	case rewritten:
		e.Cause = fmt.Sprintf("the Read of %q changed its stored value", rewrite.Member)
		e.Fix = "Have Read store what the old Read stores, and not the API's default or its spelling of the configured value."
	case o.ref.role != port && fillsDefault(c, o.shape) && c.To.Known():
		e.Cause = "null in the state, as after an import, and a default in the plan"
		e.Fix = "The framework applies a default in spite of ignore_changes. Have the importer or Read store the value, or do not replace an object whose state holds null."
	}
	if o.shape != nil && lacks(o.shape, r.plan.Shape, c.Path.String()) {
		e.Cause += "; the other lacks it or gives it another type, and your configuration did not change it"
	}
	return e
}

// toKeepTheObject says how to do that, if there is a way that will work for it.
func (r *replacement) toKeepTheObject(ctx context.Context, o *objection) string {
	switch {
	case errors.Is(o.err, errNoID):
		return ""
	case o.err != nil:
		return runAgain
	case o.ref.role == renameSource:
		return fmt.Sprintf("If the move has not been applied yet, you can keep the object as it is. Change its resource block back to %s, and take the moved block out. "+
			"With only the moved block gone, the CLI would destroy it.", o.ref.Key.Name)
	case o.rewritten:
		return ignoreChanges
	case o.mustReplace():
		return ""
	case o.ref.role == port:
		return fmt.Sprintf("To keep the object, go back to the new implementation: take %s out of %s.", r.serving.Key.Name, typelist.Rollback)
	case r.canRollBack(ctx, r.history, r.plan.Prior):
		return "To keep using the old implementation, for a destroy as well, " + r.set(typelist.Rollback)
	}
	return ""
}
