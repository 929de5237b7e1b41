package probe

// Whether users can go back to the old implementation once the port has saved a state.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// tryRollback has the old implementation plan an object that the port has created.
//
// A port that stores null where the old side has a ForceNew Default gets an error. One that stores
// a text where the old side stored its digest gets a note, since the framework cannot do otherwise.
func (p *prober) tryRollback(ctx context.Context, chosen choice) {
	if p.Port.Shape.Version() > p.Old.Shape.Version() {
		return // rollbackNote says that there is no way back
	}
	config := p.config(chosen)
	created, err := p.Port.Plan(ctx, dryrun.Object{}, config)
	if err != nil {
		return
	}
	s := compare.Scenario{
		Title:  "a rollback, after the port has created the object",
		State:  p.stateAfter(created, value.Value{}),
		Config: config,
	}
	stored := neutral.Stored{Version: p.Port.Shape.Version(), JSON: p.Old.Shape.State(s.State).JSON()}
	state, err := p.Old.Upgrade(ctx, stored)
	if err != nil {
		p.skip(oldMayNeedClient, s.Title)
		return
	}
	plan, err := p.Old.Plan(ctx, dryrun.Object{State: state}, config)
	if err != nil {
		return
	}

	for _, c := range dryrun.Distinct(plan.Causes) {
		path := c.Path.String()
		if !p.Shared(path) {
			continue
		}
		// A stored value may be made up, or be one that a StateFunc rewrites.
		isCertain := c.From.IsNull() && c.To.Known()
		p.report(s, compare.Difference{
			Code:        mux.CodeRollbackBarred,
			Path:        path,
			ByOld:       "would replace the object, so the guard refuses the rollback",
			ByPort:      "has stored it",
			Explanation: dryrun.Explain(c.Change),
			Note:        !isCertain,
		})
	}
}

// rollbackNote says what in the two schemas rules a rollback out.
//
// A higher version gets a note, and so does a new attribute that the author has not accepted.
// A dropped attribute does not.
func (p *prober) rollbackNote() mux.Findings {
	if !p.isResource() {
		return nil
	}
	var reasons []string

	oldVersion := p.Old.Shape.Version()
	portVersion := p.Port.Shape.Version()
	if portVersion > oldVersion {
		reasons = append(reasons, fmt.Sprintf("The port raises the schema version from %d to %d, "+
			"so once it has saved a state, that cannot be rolled back.", oldVersion, portVersion))
	}

	added := slices.DeleteFunc(p.addedPaths("", p.Port.Shape), p.Accepted.Covers)
	if len(added) > 0 {
		reasons = append(reasons, fmt.Sprintf("Only the port has %s. A rollback is refused for an object "+
			"that has a value there, unless you accept the attribute.", strings.Join(added, ", ")))
	}

	if len(reasons) == 0 {
		return nil
	}
	return p.Remark(mux.CodeRollbackBarred, strings.Join(reasons, " "))
}

// addedPaths returns the attributes that the old schema lacks, inside the object of the port's
// schema that is at parent.
func (p *prober) addedPaths(parent string, object *value.Shape) (paths []string) {
	for _, name := range object.Names() {
		path := tree.Join(parent, name)
		if p.Old.Shape.At(path) == nil {
			paths = append(paths, path)
			continue
		}
		if nested := object.Attributes[name].Object(); nested != nil {
			paths = append(paths, p.addedPaths(path, nested)...)
		}
	}
	return paths
}
