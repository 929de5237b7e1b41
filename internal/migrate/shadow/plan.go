package shadow

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

// A Plan is an implementation's answer to a change, as the CLI would read it.
type Plan struct {
	Shape                  *value.Shape
	Prior, Config, Planned value.Value
	// Causes are the changes for which the CLI would replace the object.
	Causes []Cause
	Legacy bool
}

// A Cause is a change that forces a replacement.
type Cause struct {
	value.Change
	// Named is the attribute that the implementation named. The change may lie deep inside it.
	Named string
	// Ignorable says that the configuration has the stored value for the named attribute, as
	// it does under ignore_changes. So the change comes from a Default or a StateFunc. If it is
	// ignored, which no request shows, the CLI drops it from the plan of SDKv2.
	Ignorable bool
	// Unedited says that the configuration asks for no change in the named attribute.
	Unedited bool
	// Doubtful marks one that the CLI may yet drop.
	Doubtful bool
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
func PlanIn(shape *value.Shape, prior, config value.Value, answer migrate.Answer) (Plan, error) {
	planned, err := ObjectIn(answer)
	if err != nil {
		return Plan{}, err
	}
	p := Plan{Shape: shape, Prior: shape.State(prior), Config: config, Planned: shape.State(planned.State), Legacy: answer.Legacy}
	if p.Planned.IsNull() && !config.IsNull() {
		return Plan{}, &Failure{answer}
	}
	if p.Prior.IsNull() || p.Planned.IsNull() {
		return p, nil
	}
	seen := map[string]bool{}
	for _, path := range answer.RequiresReplace {
		if path = tree.AsSent(path); !seen[path.String()] {
			seen[path.String()] = true
			p.Causes = append(p.Causes, p.causesAt(path)...)
		}
	}
	return p, nil
}

// causesAt passes over an attribute that keeps its value, as the CLI does.
func (p Plan) causesAt(steps *tftypes.AttributePath) (causes []Cause) {
	path, values := value.Root(p.Shape), []value.Value{p.Prior, p.Config, p.Planned}
	inAddedBlock := false
	for _, step := range steps.Steps() {
		if path.Shape.Is(value.DynamicType) {
			break
		}
		// A null in a block that the user has just added was never stored, and cannot be ignored.
		if values[0].IsNull() && !values[1].IsNull() {
			inAddedBlock = true
		}
		path = descend(path, values, step)
	}
	prior, config, planned := values[0], values[1], values[2]
	if path.Usage().WriteOnly { // its value is never stored, so the CLI takes the provider's word
		return []Cause{{Change: value.Change{Path: path}, Named: path.String()}}
	}

	changes := value.Diff(path, prior, planned)
	if changes == nil && !planned.Known() {
		changes = []value.Change{{Path: path, From: prior, To: planned}}
	}
	if changes == nil {
		return nil
	}

	unedited := !inAddedBlock && path.Shape != nil && path.Shape.Equal(path.Shape.Propose(prior, config), prior)
	leftToProvider := path.Usage().Computed && config.IsNull() // as for a CustomizeDiff
	ignorable := p.Legacy && unedited && !leftToProvider
	for _, c := range changes {
		causes = append(causes, Cause{Change: c, Named: path.String(), Unedited: unedited, Ignorable: ignorable, Doubtful: ignorable && !c.From.IsNull()})
	}
	return causes
}

// descend takes one step into each of the values. Where it leads nowhere they are null.
func descend(path *value.Path, values []value.Value, step tftypes.AttributePathStep) *value.Path {
	var name string
	switch step := step.(type) {
	case tftypes.AttributeName:
		name = string(step)
	case tftypes.ElementKeyString:
		name = string(step)
	case tftypes.ElementKeyInt:
		for i, v := range values {
			if values[i] = (value.Value{}); step >= 0 && int64(step) < int64(len(v.Items)) {
				values[i] = v.Items[step]
			}
		}
		return path.Element(value.SequenceOf())
	}
	for i, v := range values {
		values[i] = v.Fields[name]
	}
	return path.Field(name)
}

// Replaces reports whether the plan has a sure cause at a path, around it or inside it.
func (p Plan) Replaces(path string) bool {
	return slices.ContainsFunc(p.Causes, func(c Cause) bool { return !c.Doubtful && Overlap(c.Path.String(), path) })
}

// Overlap reports whether one of two dotted paths leads into the other.
func Overlap(a, b string) bool { return value.Within(a, b) || value.Within(b, a) }

// Distinct returns the first cause at each path. A set may have thousands at one.
func Distinct(causes []Cause) []Cause {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(causes), func(c Cause) bool {
		path := c.Path.String()
		defer func() { seen[path] = true }()
		return seen[path]
	})
}

// Comparable reports whether two schemas both have a path, with one type all the way.
func Comparable(a, b *value.Shape, path string) bool {
	for end := range len(path) + 1 {
		if end == len(path) || path[end] == '.' {
			if x := a.At(path[:end]); x == nil || !value.SameLayers(x, b.At(path[:end])) {
				return false
			}
		}
	}
	return true
}
