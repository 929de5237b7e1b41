package dryrun

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/schema/value"
)

// A Cause is a change that forces a replacement.
type Cause struct {
	value.Change
	// Named is the attribute that the implementation named. The change may lie deep inside it.
	Named string
	// Unedited says that the configuration asks for no change in the named attribute. That is
	// always so under ignore_changes, for which the CLI configures the stored value.
	Unedited bool
	// Ignorable marks an unedited one that SDKv2's Default or StateFunc gives rise to. The CLI
	// drops it if the attribute is ignored, which no request shows.
	Ignorable bool
}

// A Precision gives the attribute by which a cause is compared with those of another plan.
type Precision func(Cause) string

// ByTopLevel is for the guard, which must not refuse a correct port. Below the top level, two
// correct implementations need not agree on what has changed: one pairs the blocks of a set
// in another way, or has a single block where the other has a list.
func ByTopLevel(c Cause) string { return c.Path.Top() }

// ByName is for tests, which should also find a ForceNew that is lost beside another.
func ByName(c Cause) string { return c.Named }

// Match divides some causes into those that another plan agrees with, and the rest. It
// returns one for each path.
//
// By name, rule agrees with rule.port, and rule.note does not. By top level, both do.
func Match(causes, others []Cause, by Precision) (agreed, rest []Cause) {
	others = Distinct(others)
	for _, c := range Distinct(causes) {
		agrees := func(other Cause) bool { return Overlap(by(c), by(other)) }
		if slices.ContainsFunc(others, agrees) {
			agreed = append(agreed, c)
		} else {
			rest = append(rest, c)
		}
	}
	return agreed, rest
}

// Distinct returns the first cause at each path. A set may have thousands at one.
func Distinct(causes []Cause) []Cause {
	var distinct []Cause
	seen := map[string]bool{}
	for _, c := range causes {
		path := c.Path.String()
		if !seen[path] {
			seen[path] = true
			distinct = append(distinct, c)
		}
	}
	return distinct
}

// causesAt returns the changes at a path that the implementation named. Like the CLI, it skips
// an attribute that keeps its value.
func (p Plan) causesAt(steps *tftypes.AttributePath) []Cause {
	at := place{path: value.Root(p.Shape), prior: p.Prior, config: p.Config, planned: p.Planned}
	inAddedBlock := false
	for _, step := range steps.Steps() {
		if at.path.Shape.Is(value.DynamicType) {
			break
		}
		// A null in a block that the user has just added was never stored, and cannot be ignored.
		if at.prior.IsNull() && !at.config.IsNull() {
			inAddedBlock = true
		}
		at = at.descend(step)
	}
	named := at.path.String()
	// A write-only value is never stored, so the CLI takes the provider's word.
	if at.path.Usage().WriteOnly {
		return []Cause{{Change: value.Change{Path: at.path}, Named: named}}
	}

	changes := value.Diff(at.path, at.prior, at.planned)
	if changes == nil && !at.planned.Known() {
		changes = []value.Change{{Path: at.path, From: at.prior, To: at.planned}}
	}
	if changes == nil {
		return nil
	}

	unedited := !inAddedBlock && at.configKeepsPrior()
	leftToProvider := at.path.Usage().Computed && at.config.IsNull() // as for a CustomizeDiff
	ignorable := p.Legacy && unedited && !leftToProvider
	causes := make([]Cause, len(changes))
	for i, c := range changes {
		causes[i] = Cause{Change: c, Named: named, Unedited: unedited, Ignorable: ignorable}
	}
	return causes
}

// A place is a path, with what each of a plan's values has there. Where it leads nowhere, that is null.
type place struct {
	path                   *value.Path
	prior, config, planned value.Value
}

func (at place) descend(step tftypes.AttributePathStep) place {
	var name string
	switch step := step.(type) {
	case tftypes.AttributeName:
		name = string(step)
	case tftypes.ElementKeyString:
		name = string(step)
	case tftypes.ElementKeyInt:
		return at.part(at.path.Element(value.SequenceOf()), func(v value.Value) value.Value {
			if step < 0 || int64(step) >= int64(len(v.Items)) {
				return value.Value{}
			}
			return v.Items[step]
		})
	}
	return at.part(at.path.Field(name), func(v value.Value) value.Value { return v.Fields[name] })
}

func (at place) part(path *value.Path, of func(value.Value) value.Value) place {
	return place{path: path, prior: of(at.prior), config: of(at.config), planned: of(at.planned)}
}

func (at place) configKeepsPrior() bool {
	shape := at.path.Shape
	return shape != nil && shape.Equal(shape.Propose(at.prior, at.config), at.prior)
}
