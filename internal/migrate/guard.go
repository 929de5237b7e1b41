package migrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/process/typelist"
	"github.com/providermux/providermux/mux"
)

// A Change is what the CLI asks an implementation to plan.
type Change struct {
	Prior, Config *block.Value
	Proposed      *block.Value // made by Review
}

// Review asks the old implementation about a change for which the new one has
// the given triggers. It returns nil if both would replace the object, an error
// if only the new one would, and a warning if it cannot tell.
func (p Pair) Review(change Change, triggers []Trigger, planOld func(Change) (Plan, error)) *fault.Problem {
	if changes := p.incomparable(); changes != nil {
		return Unchecked(p.Migration, triggers, fmt.Errorf("the new schema drops %s or changes its type", changes[0].Path))
	}
	shape := p.Old.Expanded()
	oldChange, err := p.forOld(shape, change)
	if err != nil {
		return Unchecked(p.Migration, triggers, err)
	}
	oldPlan, err := planOld(oldChange)
	if err != nil {
		return Unchecked(p.Migration, triggers, err)
	}
	oldTriggers, err := oldPlan.Triggers(p.Old)
	switch {
	case err != nil:
		return Unchecked(p.Migration, triggers, err)
	case len(oldTriggers) == 0:
		return p.refusal(shape, triggers)
	}
	return nil
}

// forOld returns the change as the CLI would have put it to the old schema, whose
// expanded tree is shape.
func (p Pair) forOld(shape *block.Node, change Change) (Change, error) {
	typ := p.Old.ObjectType()
	prior, priorErr := shape.Project(change.Prior)
	config, configErr := shape.Project(change.Config)
	if err := cmp.Or(priorErr, configErr); err != nil {
		return Change{}, err
	}
	values, err := decode(typ, prior, config)
	if err != nil {
		return Change{}, err
	}

	var encoded [3]block.Value
	for i, value := range append(values, propose(p.Old, values[0], values[1])) {
		if encoded[i], err = tfprotov6.NewDynamicValue(typ, value); err != nil { // SDKv2 reads msgpack alone
			return Change{}, errUndecodable
		}
	}
	return Change{&encoded[0], &encoded[1], &encoded[2]}, nil
}

func (p Pair) refusal(shape *block.Node, triggers []Trigger) *fault.Problem {
	var causes, fixes []string
	for _, t := range triggers {
		cause, fix := t.cause(shape)
		causes = append(causes, t.String()+": "+cause)
		if !slices.Contains(fixes, fix) {
			fixes = append(fixes, fix)
		}
	}
	return &fault.Problem{
		Summary: "Unexpected Resource Replacement",
		Detail: fmt.Sprintf("The new implementation of %s (%q) would destroy and recreate this object, "+
			"which the old one (%q) would keep. The plan was refused, and nothing has changed.\n\n%s\n\n"+
			"%s\n\n%s For the developers: %s If the replacement is intended, delete the old implementation and its migration.",
			p.Name, p.To, p.From, fault.Indent(strings.Join(causes, "\n")),
			rollback(p.Migration), fault.ReportIt, strings.Join(fixes, " ")),
	}
}

// Unchecked warns that a replacement goes ahead without a second opinion.
func Unchecked(m mux.Migration, triggers []Trigger, reason error) *fault.Problem {
	var because string
	if len(triggers) > 0 {
		names := make([]string, len(triggers))
		for i, t := range triggers {
			names[i] = t.String()
		}
		because = " because of " + strings.Join(names, ", ")
	}
	return &fault.Problem{
		Summary: "Unchecked Resource Replacement",
		Warning: true,
		Detail: fmt.Sprintf("The new implementation of %s (%q) plans to destroy and recreate this object%s. "+
			"It could not be compared with the old one (%q), so make sure that you expect this.\n\n%s\n\nThe reason: %v",
			m.Name, m.To, because, m.From, rollback(m), reason),
	}
}

func rollback(m mux.Migration) string {
	return fmt.Sprintf("To keep using the old implementation, for a destroy as well, set this environment variable:\n\n  %s=%s", typelist.Rollback, m.Name)
}
