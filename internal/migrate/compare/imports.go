package compare

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/schema/value"
)

// FirstPlans returns the differences that come of one side importing an empty value and the
// other null. Only a plan shows whether that matters, and a test of an import seldom has
// one. So both sides plan the configuration that a user would write, which is returned too.
func (p Pair) FirstPlans(ctx context.Context, old, port shadow.Object) (config value.Value, differences []Difference) {
	config = p.Old.Shape.Written(p.Old.Shape.GenerateSparse(old.State))
	oldPlan, oldErr := p.Old.Plan(ctx, old, config)
	portPlan, portErr := p.Port.Plan(ctx, port, config)
	if oldErr != nil || portErr != nil { // an import does not restore every argument
		return config, nil
	}
	imported := changesByPath(p.Port.Shape, p.Port.Shape.State(old.State), p.Port.Shape.State(port.State))
	differences = slices.DeleteFunc(p.Plans(oldPlan, portPlan), func(d Difference) bool {
		c, differs := imported[d.Path]
		return !differs || !c.Cosmetic()
	})
	for i := range differences {
		differences[i].Explanation = explainValue(migrate.Import, imported[differences[i].Path])
	}
	return config, differences
}
