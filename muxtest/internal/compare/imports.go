package compare

import (
	"context"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
)

// FirstPlans returns the differences between empty and null that show when both sides plan an
// object that they have just imported. A test of an import seldom has such a plan.
//
// A port that imports null and then plans its default of false counts. One that imports false does not.
func (p Pair) FirstPlans(ctx context.Context, old, port dryrun.Object, config value.Value) (differences []Difference) {
	oldPlan, oldErr := p.Old.Plan(ctx, old, config)
	portPlan, portErr := p.Port.Plan(ctx, port, config)
	// An import does not restore every argument that a plan may need.
	if oldErr != nil || portErr != nil {
		return nil
	}
	imported := changesByPath(p.Port.Shape, old.State, port.State)
	for _, d := range p.Plans(oldPlan, portPlan) {
		switch {
		// The two imported different values, which Values reports.
		case imported.touches(d.Path):
		// One imported an empty value, and the other null.
		case imported.has(d.Path):
			// An import cannot know the configuration. Only a Computed argument suits both
			// spellings, and with it one update to a configured empty value is the best there is.
			if d.Explanation == forcedUpdate && !p.Port.Shape.At(d.Path).Computed {
				d.Note = false
			}
			d.Explanation = explainValue(neutral.Import, imported[d.Path])
			differences = append(differences, d)
		// Both imported null, and only the port plans a default such as false for it.
		case d.Change != nil && d.Change.Cosmetic():
			differences = append(differences, d)
		}
	}
	return differences
}
