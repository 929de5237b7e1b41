package probe

// Loading the states that the old implementation has stored, at each of its schema versions.

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

// maxVersions bounds the earlier versions that are tried, since some providers use a date as theirs.
const maxVersions = 32

// tryUpgrades has both sides load a state from each version that the old implementation has had.
func (p *prober) tryUpgrades(ctx context.Context, state value.Value) {
	current := p.Old.Shape.Version()
	if p.Port.Shape.Version() < current {
		return // the audit has said so
	}
	for version := max(0, current-maxVersions); version < current; version++ {
		p.tryUpgrade(ctx, version, p.stateAtVersion(ctx, version, state))
	}
	p.tryUpgrade(ctx, current, state)
}

// tryUpgrade has both sides load a state of one version.
//
// A port with no upgrader for the version gets an error, and so does one that rejects a state of
// the current version. One whose upgrader fails on an earlier version is skipped, since that
// state is a guess.
func (p *prober) tryUpgrade(ctx context.Context, version int64, state value.Value) {
	s := compare.Scenario{Title: fmt.Sprintf("loading a state of version %d", version), State: state}
	stored := vary.Stored(p.Pair, state)
	stored.Version = version
	old, oldErr := p.Old.Upgrade(ctx, stored)
	port, portErr := p.Port.Upgrade(ctx, stored)

	portLacksUpgrader := compare.Says(portErr, sdktext.LacksUpgrader)
	oldLacksUpgrader := compare.Says(oldErr, sdktext.LacksUpgrader)
	if portLacksUpgrader && !oldLacksUpgrader {
		oldErr = nil // whatever it made of a made-up state, it has an upgrader
	}

	isCurrent := version == p.Old.Shape.Version()
	if !isCurrent {
		p.skip("no RPC tells which attributes only an earlier version had, so they were null", s.Title)
		if portErr != nil && !portLacksUpgrader {
			p.skip("the port fails, perhaps for that reason", s.Title)
			return
		}
	}
	if oldErr != nil || portErr != nil {
		p.reportFailure(s, failure{
			code:        mux.CodeUpgradeFails,
			oldErr:      oldErr,
			portErr:     portErr,
			portAtFault: isCurrent && compare.Says(portErr, sdktext.RejectsStoredState),
		})
		return
	}
	p.compareUpgraded(s, old, port)
}

// compareUpgraded reports the values in which two upgrades of the scenario's state differ.
//
// A port that loses an argument gets an error. One that differs in a value which the old upgraders
// have changed gets a note, since they may have worked it out from a made-up one.
func (p *prober) compareUpgraded(s compare.Scenario, old, port value.Value) {
	changedByOld := map[string]bool{}
	for _, d := range p.Values(neutral.Upgrade, s.State, old) {
		changedByOld[d.Path] = true
	}
	for _, d := range p.Values(neutral.Upgrade, old, port) {
		d.Note = changedByOld[d.Path] || p.mayBeRecomputed(d.Path, port)
		p.report(s, d)
	}
}

// mayBeRecomputed reports whether the port's upgrade may rightly have worked out afresh a computed
// value that was made up.
//
// A new arn passes. A null arn does not, and nor does a new id.
func (p *prober) mayBeRecomputed(path string, upgraded value.Value) bool {
	if path == "id" || p.Old.Shape.At(path).Configurable {
		return false
	}
	return !upgraded.Fields[path].Empty()
}

// stateAtVersion guesses which attributes an earlier version lacked, and leaves them out of a state.
// No RPC lists them. But SDKv2 reads a state in the form of Terraform 0.11 by the schema of its
// version, so they are those that do not come back from such an upgrade.
func (p *prober) stateAtVersion(ctx context.Context, version int64, state value.Value) value.Value {
	root := value.Root(p.Old.Shape)
	flatmap := map[string]string{}
	flatten(flatmap, "", root, state)
	upgraded, err := p.Old.Upgrade(ctx, neutral.Stored{Version: version, Flatmap: flatmap})
	if err != nil {
		return state
	}
	return keepUnchanged(root, state, upgraded)
}

// keepUnchanged returns before, with null for each part that is missing or different in after.
func keepUnchanged(path *value.Path, before, after value.Value) value.Value {
	changed := before.Text != after.Text || len(before.Items) != len(after.Items)
	if changed || after.IsNull() {
		return value.Value{}
	}
	return vary.MapPartsBeside(path, before, func(path *value.Path, part value.Value, place vary.Place) value.Value {
		return keepUnchanged(path, part, place.In(after))
	})
}

// flatten writes a part of a state in the form of Terraform 0.11. Its keys start with prefix,
// which is empty or ends in a dot.
func flatten(flatmap map[string]string, prefix string, path *value.Path, v value.Value) {
	switch v.Kind {
	case value.Null:
		// That form has no null, and leaves the key out.
	case value.Sequence:
		flatmap[prefix+"#"] = strconv.Itoa(len(v.Items))
		for i, item := range v.Items {
			flatten(flatmap, prefix+strconv.Itoa(i)+".", path.Element(v), item)
		}
	case value.Keyed:
		if path.Shape.Is(value.MapType) {
			flatmap[prefix+"%"] = strconv.Itoa(len(v.Fields))
		}
		for name, field := range v.Fields {
			flatten(flatmap, prefix+name+".", path.Field(name), field)
		}
	default:
		flatmap[strings.TrimSuffix(prefix, ".")] = v.Text
	}
}
