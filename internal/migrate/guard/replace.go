package guard

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
)

// A replacement is a plan of the serving implementation that would destroy an object.
// It passes if each reference agrees with one of its causes.
type replacement struct {
	*call
	plan    dryrun.Plan
	history history
}

// An objection is the reason for which a replacement does not pass.
type objection struct {
	ref   reference
	shape *value.Shape // the reference's, if that could be had
	// theirs is the reference's plan, unless err says why there is none.
	theirs dryrun.Plan
	err    error
	// rewritten says that the two agree only because the port has rewritten the state.
	rewritten bool
}

// attributes is a set of top-level attributes.
type attributes map[string]bool

func (r *replacement) check(ctx context.Context) *objection {
	for _, ref := range r.references() {
		if objection := r.checkAgainst(ctx, ref); objection != nil {
			return objection
		}
	}
	return nil
}

func (r *replacement) checkAgainst(ctx context.Context, ref reference) *objection {
	isAccepted := func(c dryrun.Cause) bool { return ref.accepted.Covers(c.Path.String()) }
	if slices.ContainsFunc(r.plan.Causes, isAccepted) {
		return nil
	}

	s, err := r.runnerOf(ctx, ref.Implementation)
	if err == nil && r.userChangedWhatItLacks(s.Shape) {
		return nil
	}
	o := &objection{ref: ref, shape: s.Shape, err: err}
	fromStored := false
	if err == nil {
		o.theirs, fromStored, o.err = r.ask(ctx, s, ref)
	}

	var agreed attributes
	switch {
	case ref.role == port && o.err != nil:
		// A rollback is the way out of a faulty port, which must not be able to block it.
		agreed = topLevel(r.plan.Causes)
	case ref.role == port:
		agreed = r.changedByPort(o.theirs)
	case o.err == nil:
		agreed = r.replacedByOld(o.theirs)
	}
	if len(agreed) == 0 {
		return o
	}

	rewrites := r.data.Rewrites
	if fromStored { // the reference has not seen what this process rewrote
		rewrites = newIn(rewrites, r.history.rewrites)
	}
	o.rewritten, o.err = r.onlyBecauseOf(ctx, rewrites, ref, agreed)
	if o.rewritten || o.err != nil {
		return o
	}
	return nil
}

// ask takes a reference through the same steps as the serving implementation, up to its own plan.
func (r *replacement) ask(ctx context.Context, s dryrun.Runner, ref reference) (plan dryrun.Plan, fromStored bool, err error) {
	if r.history.imported != nil {
		object, found := r.importAgain(ctx, s, r.history.imported)
		if found {
			plan, err = planLike(ctx, s, object, r.plan)
			return plan, false, err
		}
	}

	object, fromStored := r.load(ctx, s, ref, r.history, r.plan.Prior)
	if r.history.refreshed && !lacksID(s, object) {
		object, err = r.readExisting(ctx, s, object)
	}
	if err != nil {
		if ref.role != port {
			return dryrun.Plan{}, fromStored, err
		}
		// A port that cannot read can still plan from what the old implementation has read.
		object = r.objectFor(s, r.plan.Prior)
		fromStored = false
	}
	plan, err = planLike(ctx, s, object, r.plan)
	return plan, fromStored, err
}

// replacedByOld returns the attributes for which both this plan and an older implementation's
// would replace the object.
//
// A user's edit of rule.port is one, even if the old plan names rule.zone. A null that both
// would turn into a default is not: under ignore_changes the CLI would drop that from SDKv2's
// plan, but not from the port's.
func (r *replacement) replacedByOld(old dryrun.Plan) attributes {
	ours := r.plan.Causes
	theirs := old.Causes
	// If both plans are SDKv2's, or neither is, the CLI treats them alike.
	if old.Legacy && !r.plan.Legacy {
		ours = slices.DeleteFunc(slices.Clone(ours), func(c dryrun.Cause) bool { return fillsDefault(c, old.Shape) })
		theirs = withoutIgnorable(theirs)
	}
	agreed, _ := dryrun.Match(ours, theirs, dryrun.ByTopLevel)
	return topLevel(agreed)
}

func withoutIgnorable(causes []dryrun.Cause) []dryrun.Cause {
	return slices.DeleteFunc(slices.Clone(causes), func(c dryrun.Cause) bool { return c.Ignorable })
}

// fillsDefault reports whether a cause is a null that is not configured, where the old
// implementation has no other value to plan than a Default.
func fillsDefault(c dryrun.Cause, old *value.Shape) bool {
	attribute := old.At(c.Path.String())
	if attribute == nil || attribute.Computed {
		return false
	}
	return c.Unedited && c.From.IsNull()
}

// changedByPort returns the attributes for which the old implementation would replace the
// object under a rollback, and that the port would change in any way.
//
// A removed block is one, even if the port would only update it. A default that the port lost
// is not, since the port leaves the null as it is.
func (r *replacement) changedByPort(ported dryrun.Plan) attributes {
	// The CLI may drop an ignorable cause, so it must not excuse another.
	causes := withoutIgnorable(r.plan.Causes)
	allIgnorable := len(causes) == 0
	if allIgnorable {
		causes = r.plan.Causes
	}

	portReplaces := topLevel(ported.Causes)
	changed := attributes{}
	for name := range topLevel(causes) {
		planned := ported.Planned.Fields[name]
		differs := !ported.Shape.Attributes[name].Equal(ported.Prior.Fields[name], planned)
		// In any update, the framework plans as unknown whatever is computed and not configured.
		merelyUnknown := allIgnorable && !planned.Known()
		if portReplaces[name] || (differs && !merelyUnknown) {
			changed[name] = true
		}
	}
	return changed
}

// userChangedWhatItLacks reports whether a cause is in an attribute that a reference knows
// nothing of, and that is configured or was stored.
//
// So it is when a user sets such an argument or removes it, and when it drifts. It is not so
// if the port's Read stores the API's default there, or a new default meets an older object.
func (r *replacement) userChangedWhatItLacks(other *value.Shape) bool {
	emptied := r.data.Rewrites.Where(private.Rewrite.Emptied)
	lacking := map[string]bool{}
	for _, c := range r.plan.Causes {
		_, lost := emptied.Around(c.Path)
		// In any update, the framework plans as unknown whatever is computed and not configured.
		merelyUnknown := c.Unedited && !c.To.Known()
		if lost || merelyUnknown {
			continue
		}
		for _, path := range pathsOf(c) {
			if lacks(other, r.plan.Shape, path) {
				lacking[path] = true
			}
		}
	}
	if len(lacking) == 0 {
		return false
	}

	for path, part := range value.Walk(r.plan.Shape, r.plan.Shape.Written(r.plan.Config)) {
		if lacking[path.String()] && !part.IsNull() {
			return true
		}
	}
	for _, state := range r.statesBeforePort() {
		for path, part := range value.Walk(r.plan.Shape, state) {
			if lacking[path.String()] && path.Usage().Configurable && !part.Empty() {
				return true
			}
		}
	}
	return false
}

// pathsOf returns the dotted path of a cause, and those of what is set in the blocks that
// it adds or removes.
func pathsOf(c dryrun.Cause) []string {
	own := c.Path.String()
	paths := []string{own}
	for _, side := range []value.Value{c.From, c.To} {
		for inner, part := range value.Walk(c.Path.Shape, side) {
			if inner.String() != "" && !part.Empty() {
				paths = append(paths, own+"."+inner.String())
			}
		}
	}
	return paths
}

// lacks reports whether a schema has no place for the values that another has at a path.
//
// A list of one block has a place for a single block, and a string has one for a number.
// A string has none for a list.
func lacks(s, other *value.Shape, path string) bool {
	ours := s.At(path)
	theirs := other.At(path)
	if ours == nil || theirs == nil {
		return ours == nil
	}
	if ours.Object() != nil && theirs.Object() != nil {
		return ours.Is(value.MapType) != theirs.Is(value.MapType)
	}
	return formOf(ours) != formOf(theirs)
}

// formOf returns one type for all those between which values are converted.
func formOf(s *value.Shape) value.Type {
	switch s.Type {
	case value.NumberType, value.BoolType:
		return value.StringType
	case value.SetType, value.TupleType:
		return value.ListType
	default:
		return s.Type
	}
}

func topLevel(causes []dryrun.Cause) attributes {
	names := attributes{}
	for _, c := range causes {
		names[c.Path.Top()] = true
	}
	return names
}
