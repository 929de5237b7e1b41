package guard

// A plan that would replace an object passes if every second opinion agrees with one of
// its causes. So does an update that makes the id unknown, which replaces dependants.
// Whatever keeps an opinion from being had counts as disagreement.

import (
	"context"
	"errors"
	"slices"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/private"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/schema/value"
)

var errGone = errors.New("it finds that the object no longer exists")

// A review is the judging of one plan.
type review struct {
	*visit
	trail trail
	saved []private.Rewrite // those of earlier runs
	prior value.Value

	plan shadow.Plan // the serving implementation's
}

// A judge is an implementation that gives an opinion.
type judge struct {
	migrate.Implementation
	accepted migrate.Accepted
	// sameType says that the stored state is one that this implementation can be given.
	sameType bool
}

// An opinion is what a judge would plan, or why that cannot be known.
type opinion struct {
	judge
	plan     shadow.Plan
	restored bool // saved rewrites were undone for it
	err      error
}

func (r *review) judge(ctx context.Context, answer migrate.Answer) error {
	planned, _ := value.Decode(answer.State)
	// The CLI plans an update again while it applies, when it may have destroyed dependants already.
	if len(answer.RequiresReplace) == 0 && (!losesID(r.prior, planned) || r.data.MayReplace) {
		return nil
	}
	if err := r.readPlan(ctx, answer); err != nil {
		return refusedReplacement(r.cannotRead())
	}
	if len(r.plan.Causes) == 0 && (!losesID(r.prior, planned) || r.data.MayReplace) {
		return nil
	}

	for _, j := range r.judges() {
		if r.excused(j) {
			continue
		}
		o := r.consult(ctx, j, r.saved)
		if o.err == nil && r.agrees(o) {
			continue
		}
		text := r.explain(ctx, o)
		if len(r.plan.Causes) == 0 || slices.ContainsFunc(r.plan.Causes, func(c shadow.Cause) bool { return !c.Doubtful }) {
			return refusedReplacement(text)
		}
		// Only the CLI knows whether these causes count. If they do, it plans again.
		r.data.PlannedBy, r.data.Refusal = r.serving.Member.Name, text
	}
	return nil
}

func losesID(prior, planned value.Value) bool {
	return prior.Fields["id"].Text != "" && planned.Fields["id"].Kind == value.Unknown
}

func (r *review) readPlan(ctx context.Context, answer migrate.Answer) error {
	shape, err := r.serving.Shape(ctx)
	if err != nil {
		return err
	}
	_, priorErr := value.Decode(r.req.Prior)
	config, configErr := value.Decode(r.req.Config)
	r.plan, err = shadow.PlanIn(shape, r.prior, shape.Config(config), answer)
	return errors.Join(priorErr, configErr, err)
}

func (r *review) judges() (judges []judge) {
	if r.source != nil {
		judges = append(judges, judge{*r.source, r.members.AcceptedInRename(r.source.Key.Name, r.serving.Key.Name), false})
	}
	if r.migration == nil {
		return judges
	}
	judges = append(judges, judge{r.members.Of(r.migration.Idle(), r.serving.Key), r.migration.Accept, true})

	// An implementation is no judge of its own rewrites. If the other one made those
	// behind this plan, it remains to be seen what the serving one would do without them.
	saved := newRestorer(r.saved)
	if slices.ContainsFunc(r.plan.Causes, func(c shadow.Cause) bool {
		rewrite, found := saved.around(c.Path)
		return found && rewrite.Member == r.otherMember()
	}) {
		judges = append(judges, judge{r.serving, r.migration.Accept, true})
	}
	return judges
}

// excused reports whether the author has said that the two are meant to differ here.
func (r *review) excused(j judge) bool {
	if len(r.plan.Causes) == 0 {
		return j.accepted.Covers("id")
	}
	return slices.ContainsFunc(r.plan.Causes, func(c shadow.Cause) bool { return j.accepted.Covers(c.Path.String()) })
}

// consult has a judge follow the object to its own plan, with some saved rewrites undone.
func (r *review) consult(ctx context.Context, j judge, undo []private.Rewrite) (o opinion) {
	o.judge = j
	s, err := shadow.New(ctx, j.Implementation, r.req.Client)
	if err != nil {
		return opinion{judge: j, err: errors.New("its schema cannot be had")}
	}
	o.plan.Shape = s.Shape

	object := shadow.Object{Private: r.data.Kept[j.Member.Name]}
	if object.Private == nil {
		object.Private = r.data.Own
	}
	state, fromStored := r.startingState(ctx, j, s)
	if !fromStored {
		undo = private.Merge(undo, r.trail.rewrites)
	}
	config := s.Shape.Config(r.plan.Shape.Written(r.plan.Config))
	object.State = newRestorer(undo).restore(value.Root(s.Shape), state, config)
	o.restored = !s.Shape.Equal(object.State, state)
	object.State, config = r.hideWhatOneLacks(s.Shape, object.State, config)

	if o.restored || fromStored && r.trail.refreshed {
		if object, o.err = s.Read(ctx, object); o.err == nil && object.State.IsNull() {
			o.err = errGone
		}
	}
	if o.err == nil {
		o.plan, o.err = s.Plan(ctx, object, config)
		o.plan.Shape = s.Shape
	}
	return o
}

// startingState returns the judge's own upgrade of the stored state, or else the current one.
func (r *review) startingState(ctx context.Context, j judge, s shadow.Shadow) (state value.Value, fromStored bool) {
	if stored, held := r.trails.stored(r.trail); held && j.sameType && stored.Version <= s.Shape.Version() {
		if state, err := s.Upgrade(ctx, stored); err == nil {
			return s.Shape.State(state), true
		}
	}
	return s.Shape.State(r.prior), false
}

// hideWhatOneLacks makes the arguments that the serving side does not take, or does not
// store, look unchanged to the judge.
func (r *review) hideWhatOneLacks(shape *value.Shape, state, config value.Value) (value.Value, value.Value) {
	for name, attribute := range shape.Attributes {
		switch serving := r.plan.Shape.Attributes[name]; {
		case !attribute.Configurable:
		case serving == nil || !serving.Configurable:
			if !attribute.Computed {
				config = config.With(name, state.Fields[name])
			}
		case serving.WriteOnly && state.Fields[name].IsNull() && config.Fields[name].Known():
			state = state.With(name, config.Fields[name])
		}
	}
	return state, config
}

func (r *review) agrees(o opinion) bool {
	shared := func(c shadow.Cause) bool { return shadow.Comparable(r.plan.Shape, o.plan.Shape, c.Path.String()) }
	theirs := o.plan
	theirs.Causes = shadow.Distinct(slices.DeleteFunc(slices.Clone(theirs.Causes), func(c shadow.Cause) bool { return c.Doubtful || !shared(c) }))
	if len(r.plan.Causes) == 0 {
		return len(theirs.Causes) > 0 || theirs.Planned.Fields["id"].Kind == value.Unknown
	}

	rewrites := newRestorer(r.data.Rewrites)
	edits := r.edits(rewrites)
	return slices.ContainsFunc(shadow.Distinct(r.plan.Causes), func(c shadow.Cause) bool {
		path := c.Path.String()
		if shared(c) {
			return theirs.Replaces(path)
		}
		// An argument that the judge lacks got its value from an apply, unless it was rewritten.
		// If it now goes back to its default, the user has removed it.
		_, rewritten := rewrites.around(c.Path)
		removed := o.plan.Shape.At(path) == nil && c.Path.Usage().Configurable && !rewritten && !c.From.Empty() && c.To.Known()
		return removed || slices.ContainsFunc(edits, func(edit string) bool { return shadow.Overlap(edit, path) })
	})
}

// edits returns the arguments in which the configuration differs from the state, for
// another reason than a rewrite, a default or emptiness.
func (r *review) edits(rewrites restorer) (paths []string) {
	shape, root := r.plan.Shape, value.Root(r.plan.Shape)
	state := rewrites.restore(root, r.plan.Prior, r.plan.Config)
	for _, c := range value.Diff(root, state, shape.State(shape.Propose(state, r.plan.Config))) {
		// Setting false or 0 is an edit, where finding it in the state is none.
		if !c.Cosmetic() || !c.To.Blank() {
			paths = append(paths, c.Path.String())
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
