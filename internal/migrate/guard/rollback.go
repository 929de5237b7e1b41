package guard

// Whether the old implementation can take an object back whole.
//
// The CLI removes the attributes that a schema lacks before it sends a stored state, so
// under a rollback the mux never sees what only the port has. That is why the record says
// where the state held values.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

func (c *call) recordPathsWithValues(state value.Value) {
	c.data.Holds = nil
	if c.migration != nil && !c.rolledBack() {
		c.data.Holds = private.PathsWithValues(state)
	}
}

// checkRollback refuses a rollback under which a state lacks values that it once held.
//
// An added argument that is null passes. A token that only the port stores does not.
func (c *call) checkRollback(ctx context.Context, held private.Checksums, state value.Value) error {
	if !c.rolledBack() {
		return nil
	}
	missing := held.Without(private.PathsWithValues(state))
	if len(missing) == 0 {
		return nil
	}
	shapes, err := c.shapes(ctx)
	if err != nil {
		return err
	}
	lost := c.withoutAccepted(shapes.onlyInPort(state, missing))
	if len(lost) > 0 {
		return c.lossInRollback(lost)
	}
	return nil
}

func (c *call) withoutAccepted(paths []string) []string {
	return slices.DeleteFunc(paths, migrate.Accepted(c.migration.Accept).Covers)
}

// bothShapes are the schemas of a migration.
type bothShapes struct {
	old, ported *value.Shape
}

func (c *call) shapes(ctx context.Context) (bothShapes, error) {
	old, err := c.members.Of(c.migration.Old, c.serving.Key).Shape(ctx)
	if err != nil {
		return bothShapes{}, err
	}
	ported, err := c.members.Of(c.migration.New, c.serving.Key).Shape(ctx)
	return bothShapes{old: old, ported: ported}, err
}

// onlyInPort returns the attributes of a state's objects that the old schema lacks, and
// whose paths are among the checksums.
func (s bothShapes) onlyInPort(state value.Value, checksums map[uint32]bool) []string {
	var paths []string
	for path, part := range value.Walk(s.ported, state) {
		if !path.Shape.Is(value.ObjectType) || part.Kind != value.Keyed {
			continue
		}
		for name := range path.Shape.Attributes {
			field := path.Field(name)
			if checksums[field.Checksum()] && s.old.At(field.String()) == nil {
				paths = append(paths, field.String())
			}
		}
	}
	slices.Sort(paths)
	return slices.CompactFunc(paths, dryrun.Overlap)
}

// setOnlyInPort returns the attributes that have values, and that the old schema lacks.
func (s bothShapes) setOnlyInPort(v value.Value) []string {
	return s.onlyInPort(v, private.PathsWithValues(v).Without(nil))
}

// rollbackAdvice returns a way out for a call that failed in the port, if the old
// implementation could take over.
func (c *call) rollbackAdvice(ctx context.Context) string {
	if c.migration == nil || c.rolledBack() {
		return ""
	}
	prior, _ := value.Decode(c.req.Prior)
	var h history
	switch c.req.Step {
	case neutral.Upgrade:
		h.upgrade = upgradeOf(c.req.Stored)
	case neutral.Apply: // the state is saved as the port has it
	default:
		h = c.histories.find(c.serving.Key.Name, prior)
	}
	if !c.canRollBack(ctx, h, prior) {
		return ""
	}
	return c.portFailed()
}

// canRollBack reports whether the old implementation could load the configuration and the
// stored state. Where the history does not lead to that, the current state stands in.
//
// It could not if the port has saved a higher schema version, or if the configuration sets
// an argument that only the port has.
func (c *call) canRollBack(ctx context.Context, h history, current value.Value) bool {
	if c.serving.Key.Kind == mux.Function {
		return true
	}
	shapes, err := c.shapes(ctx)
	if err != nil {
		return false
	}
	config, _ := value.Decode(c.req.Config)
	if len(shapes.setOnlyInPort(config)) > 0 {
		return false
	}
	if c.serving.Key.Kind != mux.Resource {
		return true
	}

	version := shapes.ported.Version()
	if h.upgrade != nil {
		version = h.upgrade.version
	}
	if version > shapes.old.Version() {
		return false
	}
	if stored, held := c.histories.stored(h); held {
		current, _ = stored.Decode()
	}
	if len(c.withoutAccepted(shapes.setOnlyInPort(current))) > 0 {
		return false
	}
	return !c.identityIsNewer(ctx)
}

// identityIsNewer reports whether the CLI may refuse the identity under a rollback.
func (c *call) identityIsNewer(ctx context.Context) bool {
	if c.req.Identity == nil {
		return false
	}
	old, oldErr := c.members.Of(c.migration.Old, c.serving.Key).Identity(ctx)
	ported, portedErr := c.serving.Identity(ctx)
	switch {
	case oldErr != nil || portedErr != nil:
		return true
	case ported == nil:
		return false
	case old == nil:
		return ported.Version > 0
	}
	return ported.Version > old.Version
}
