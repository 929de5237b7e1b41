package probe

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

// tryUpgrades has both sides load a state from each version that the old implementation has had.
func (p *prober) tryUpgrades(ctx context.Context, state value.Value) {
	const maxVersions = 32 // some providers use a date as their version
	current := p.Old.Shape.Version()
	if p.Port.Shape.Version() < current {
		return // the audit has said so
	}
	for version := max(0, current-maxVersions); version <= current; version++ {
		stored := state
		if version < current {
			stored = p.asOf(ctx, version, state)
		}
		p.tryUpgrade(ctx, version, stored)
	}
}

// asOf leaves out the attributes that an earlier version lacked. No RPC lists them, but
// SDKv2 reads a state in the form of Terraform 0.11 by the schema of its version.
func (p *prober) asOf(ctx context.Context, version int64, state value.Value) value.Value {
	flat := map[string]string{}
	flatten(flat, "", p.Old.Shape, state)
	read, err := p.Old.Upgrade(ctx, neutral.Stored{Version: version, Flatmap: flat})
	if err != nil {
		return state
	}
	var keep func(path *value.Path, v, read value.Value) value.Value
	keep = func(path *value.Path, v, read value.Value) value.Value {
		if v.Text != read.Text || len(v.Items) != len(read.Items) || read.IsNull() {
			return value.Value{}
		}
		return vary.Rebuild(path, v, func(path *value.Path, part value.Value, of vary.Selector) value.Value {
			return keep(path, part, of(read))
		})
	}
	return keep(value.Root(p.Old.Shape), state, read)
}

func (p *prober) tryUpgrade(ctx context.Context, version int64, state value.Value) {
	s := compare.Scenario{Title: fmt.Sprintf("loading a state of version %d", version), State: state}
	stored := vary.Stored(p.Pair, state)
	stored.Version = version
	old, oldErr := p.Old.Upgrade(ctx, stored)
	port, portErr := p.Port.Upgrade(ctx, stored)
	if compare.Says(portErr, sdktext.LacksUpgrader) && !compare.Says(oldErr, sdktext.LacksUpgrader) {
		oldErr = nil // whatever it made of a made-up state, it has an upgrade
	}
	// Only the current version's attributes are known for sure.
	if version < p.Old.Shape.Version() {
		p.skip("no RPC tells which attributes only an earlier version had, so they were null", s.Title)
		if portErr != nil && !compare.Says(portErr, sdktext.LacksUpgrader) {
			p.skip("the port fails, perhaps for that reason", s.Title)
			return
		}
	}
	if p.failed(s, mux.CodeUpgradeFails, oldErr, portErr, version == p.Old.Shape.Version() && compare.Says(portErr, sdktext.RejectsStoredState)) {
		return
	}

	carried := p.Values(neutral.Upgrade, state, old) // what the old upgraders change, they may have made up
	for _, d := range p.Values(neutral.Upgrade, old, port) {
		// A made-up computed value may be one that the port rightly works out afresh.
		recomputed := !p.Old.Shape.At(d.Path).Configurable && d.Path != "id" && !port.Fields[d.Path].Empty()
		d.Note = recomputed || slices.ContainsFunc(carried, func(c compare.Difference) bool { return c.Path == d.Path })
		p.report(s, d)
	}
}

// rollbackNote says what rules a rollback out.
func (p *prober) rollbackNote() mux.Findings {
	var reasons []string
	if from, to := p.Old.Shape.Version(), p.Port.Shape.Version(); to > from {
		reasons = append(reasons, fmt.Sprintf("The port raises the schema version from %d to %d, so once it has saved a state, that cannot be rolled back.", from, to))
	}
	if added := slices.DeleteFunc(onlyIn("", p.Port.Shape, p.Old.Shape), p.Accepted.Covers); len(added) > 0 {
		reasons = append(reasons, fmt.Sprintf("Only the port has %s. A rollback is refused for an object that has a value there, unless you accept the attribute.", strings.Join(added, ", ")))
	}
	if reasons == nil || p.Old.Key.Kind != mux.Resource {
		return nil
	}
	return p.Remark(mux.CodeRollbackBarred, strings.Join(reasons, " "))
}

func onlyIn(parent string, shape, other *value.Shape) (paths []string) {
	for _, name := range shape.Names() {
		switch path, attribute := tree.Join(parent, name), shape.Attributes[name]; {
		case other.At(path) == nil:
			paths = append(paths, path)
		case attribute.Object() != nil:
			paths = append(paths, onlyIn(path, attribute.Object(), other)...)
		}
	}
	return paths
}
