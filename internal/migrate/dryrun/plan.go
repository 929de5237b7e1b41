package dryrun

import (
	"strings"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

// A Plan is an implementation's answer to a change, as the CLI would read it.
type Plan struct {
	Shape                  *value.Shape
	Prior, Config, Planned value.Value
	// Causes are the changes for which the CLI would replace the object.
	Causes []Cause
	// Legacy says that the plan is SDKv2's, to which the CLI applies ignore_changes once more.
	Legacy bool
}

// An Action is what the CLI would do to an object.
type Action int

// The actions.
const (
	NoChange Action = iota
	Create
	Update
	Replace
	Destroy
)

// Action returns what the CLI would do.
func (p Plan) Action() Action {
	switch {
	case p.Planned.IsNull():
		return Destroy
	case p.Prior.IsNull():
		return Create
	case len(p.Causes) > 0:
		return Replace
	case !p.Shape.Equal(p.Prior, p.Planned):
		return Update
	}
	return NoChange
}

// PlanIn returns the plan in an answer, or else a *Failure.
func PlanIn(shape *value.Shape, prior, config value.Value, answer neutral.Answer) (Plan, error) {
	planned, err := ObjectIn(answer)
	if err != nil {
		return Plan{}, err
	}
	p := Plan{
		Shape:   shape,
		Prior:   shape.State(prior),
		Config:  config,
		Planned: shape.State(planned.State),
		Legacy:  answer.Legacy,
	}
	// The CLI rejects a plan of nothing for a resource that is configured.
	if p.Planned.IsNull() && !config.IsNull() {
		return Plan{}, &Failure{Answer: answer}
	}
	if p.Prior.IsNull() || p.Planned.IsNull() {
		return p, nil
	}

	seen := map[string]bool{}
	for _, named := range answer.RequiresReplace {
		path := tree.AsSent(named)
		if !seen[path.String()] {
			seen[path.String()] = true
			p.Causes = append(p.Causes, p.causesAt(path)...)
		}
	}
	return p, nil
}

// Overlap reports whether one of two dotted paths leads into the other.
func Overlap(a, b string) bool { return value.Within(a, b) || value.Within(b, a) }

// Comparable reports whether two schemas both have a path, with one type all the way.
func Comparable(a, b *value.Shape, path string) bool {
	outer := ""
	for name := range strings.SplitSeq(path, ".") {
		outer = tree.Join(outer, name)
		inA := a.At(outer)
		if inA == nil || !value.SameLayers(inA, b.At(outer)) {
			return false
		}
	}
	return true
}
