package guard

// Whether the old implementation can take an object back whole.
//
// The CLI removes the attributes that a schema lacks before it sends a stored state, so
// under a rollback the mux never sees what only the new implementation has. That is why
// the note says where the state held values.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/private"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

func (v *visit) noteHoldings(state value.Value) {
	if v.data.Holds = nil; v.migration != nil && !v.migration.RolledBack {
		v.data.Holds = private.Holdings(state)
	}
}

// checkRollback refuses a rollback under which a state lacks values that it once held.
func (v *visit) checkRollback(ctx context.Context, held private.Checksums, state value.Value) error {
	if !v.rolledBack() {
		return nil
	}
	missing := held.Without(private.Holdings(state))
	if len(missing) == 0 {
		return nil
	}
	old, ported, err := v.shapes(ctx)
	if err != nil {
		return err
	}
	if lost := slices.DeleteFunc(onlyInPort(old, ported, state, missing), migrate.Accepted(v.migration.Accept).Covers); len(lost) > 0 {
		return v.lossInRollback(lost)
	}
	return nil
}

func (v *visit) shapes(ctx context.Context) (old, ported *value.Shape, err error) {
	if old, err = v.members.Of(v.migration.Old, v.serving.Key).Shape(ctx); err == nil {
		ported, err = v.members.Of(v.migration.New, v.serving.Key).Shape(ctx)
	}
	return old, ported, err
}

// onlyInPort returns the attributes of a state's objects that the old schema lacks, and
// whose paths are among the checksums.
func onlyInPort(old, ported *value.Shape, state value.Value, checksums map[uint32]bool) (paths []string) {
	for path, part := range value.Walk(ported, state) {
		if !path.Shape.Is(value.ObjectType) || part.Kind != value.Keyed {
			continue
		}
		for name := range path.Shape.Attributes {
			if field := path.Field(name); checksums[field.Checksum()] && old.At(field.String()) == nil {
				paths = append(paths, field.String())
			}
		}
	}
	slices.Sort(paths)
	return slices.CompactFunc(paths, shadow.Overlap)
}

// rollbackAdvice returns a way out for a call that failed in the new implementation, if
// the old one could take over.
func (v *visit) rollbackAdvice(ctx context.Context) string {
	if v.migration == nil || v.rolledBack() {
		return ""
	}
	prior, _ := value.Decode(v.req.Prior)
	t := v.trails.find(v.serving.Key.Name, prior)
	switch v.req.Step {
	case migrate.Upgrade:
		t = trail{origin: &origin{v.req.Stored}, version: v.req.Stored.Version}
	case migrate.Apply:
		t = trail{} // the state is saved as the new implementation has it
	default:
	}
	if !v.canRollBack(ctx, t, prior) {
		return ""
	}
	return v.portFailed()
}

// canRollBack reports whether the old implementation could load the configuration and
// the stored state. Where the trail does not lead to that, current stands in.
func (v *visit) canRollBack(ctx context.Context, t trail, current value.Value) bool {
	if v.serving.Key.Kind == mux.Function {
		return true
	}
	old, ported, err := v.shapes(ctx)
	if err != nil {
		return false
	}
	has := func(state value.Value) []string {
		return onlyInPort(old, ported, state, private.Holdings(state).Without(nil))
	}
	if config, _ := value.Decode(v.req.Config); len(has(config)) > 0 {
		return false
	}
	if v.serving.Key.Kind != mux.Resource {
		return true
	}

	version := ported.Version()
	if t.origin != nil {
		version = t.version
	}
	if stored, held := v.trails.stored(t); held {
		current, _ = stored.Decode()
	}
	lost := slices.DeleteFunc(has(current), migrate.Accepted(v.migration.Accept).Covers)
	return version <= old.Version() && len(lost) == 0 && !v.identityIsNewer(ctx)
}

// identityIsNewer reports whether the CLI may refuse the identity under a rollback.
func (v *visit) identityIsNewer(ctx context.Context) bool {
	if v.req.Identity == nil {
		return false
	}
	old, oldErr := v.members.Of(v.migration.Old, v.serving.Key).Identity(ctx)
	ported, portedErr := v.serving.Identity(ctx)
	return oldErr != nil || portedErr != nil || ported != nil && ported.Version > 0 && (old == nil || old.Version < ported.Version)
}
