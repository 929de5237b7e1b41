// Package compare says how a port differs from the old implementation, given what each
// made of the same scenario, and words that as findings. It looks only at attributes that
// both have: the others are the audit's business.
package compare

import (
	"context"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A Pair is the two implementations of one migrating type. Each has a schema for it.
type Pair struct {
	Old, Port dryrun.Runner
	Accepted  migrate.Accepted
}

// NewPair returns the pair of a type that migrates, if both members have a schema for it.
func NewPair(ctx context.Context, members neutral.Members, key router.Key, client neutral.Client) (_ Pair, found bool) {
	m := members.Migration(key)
	old, oldErr := dryrun.New(ctx, members.Of(m.Old, key), client)
	port, portErr := dryrun.New(ctx, members.Of(m.New, key), client)
	if oldErr != nil || portErr != nil {
		return Pair{}, false
	}
	return Pair{Old: old, Port: port, Accepted: m.Accept}, true
}

// A Difference is one way in which the two behave differently. Its Path is dotted, and is empty
// if it is about the whole object.
type Difference struct {
	Code          mux.Code
	Path          string
	ByOld, ByPort string // what each did
	dryrun.Explanation
	// Note marks one that users may never meet, or that could not be made sure of.
	Note bool
	// OnlyOldFails marks a call that only the old implementation fails. That hides no other difference.
	OnlyOldFails bool
	// Change is one that the port plans, if that is the difference.
	Change *value.Change
	// Replaces marks a change for which the port replaces the object.
	Replaces bool
}

// Shared reports whether both store an attribute, with one type.
//
// A list of blocks that is ported as a list of objects passes. One that is ported as a set does not.
func (p Pair) Shared(path string) bool {
	return dryrun.Comparable(p.Old.Shape, p.Port.Shape, path) && !p.Port.Shape.At(path).WriteOnly
}

// Values returns the differences between two states of one object, or two results of a data source.
//
// "a" against "b" differs. "" against null does not, unless the type is a data source.
func (p Pair) Values(step neutral.Step, old, port value.Value) (differences []Difference) {
	byPath := changesByPath(p.Port.Shape, old, port)
	for _, path := range byPath.paths() {
		c := byPath[path]
		if !p.Shared(path) {
			continue
		}
		// Only in the result of a data source do users see empty apart from null.
		if c.Cosmetic() && p.Old.Key.Kind != mux.DataSource {
			continue
		}
		// An upgrader may well fill in what the old one left out.
		if step == neutral.Upgrade && c.From.Empty() {
			continue
		}
		differences = append(differences, Difference{
			Code:        mux.CodeValueDiffers,
			Path:        path,
			ByOld:       "has " + p.show(c, c.From),
			ByPort:      "has " + p.show(c, c.To),
			Explanation: explainValue(step, c),
		})
	}
	return differences
}

// Results returns the differences between two results of a data source. An argument that the
// port returns as it is configured is none, whatever the old one makes of it.
//
// Where "NORTH" is configured and the old side returns "north", a port that returns "NORTH"
// passes. One that returns null does not.
func (p Pair) Results(config, old, port value.Value) []Difference {
	return slices.DeleteFunc(p.Values(neutral.Read, old, port), func(d Difference) bool {
		name, _, _ := strings.Cut(d.Path, ".")
		shape := p.Port.Shape.At(name)
		configured := config.Fields[name]
		return !configured.IsNull() && shape.Equal(shape.State(configured), port.Fields[name])
	})
}

// UnsupportedArguments returns those in a configuration that the CLI itself would reject for the port.
//
// An argument that the port has dropped counts if it is set, and not if it is null.
func (p Pair) UnsupportedArguments(config value.Value) (differences []Difference) {
	for path, part := range value.Walk(p.Old.Shape, config) {
		if path.IsRoot() || part.IsNull() {
			continue
		}
		ported := p.Port.Shape.At(path.String())
		if ported != nil && ported.Configurable {
			continue
		}
		differences = append(differences, Difference{
			Code:        mux.CodeValidation,
			Path:        path.String(),
			ByOld:       "takes it",
			ByPort:      "has no such argument, so the CLI rejects it",
			Explanation: droppedArgument,
		})
	}
	return differences
}

// Existence returns the difference in a read after which only one side has the object.
//
// Two null states pass. A null state against one with a blank id does not.
func Existence(old, port value.Value) []Difference {
	const (
		gone = "finds that the object is gone"
		kept = "keeps it in the state"
	)
	switch {
	case old.IsNull() == port.IsNull():
		return nil
	case old.IsNull():
		return []Difference{{Code: mux.CodeExistence, ByOld: gone, ByPort: kept, Explanation: keepsWhatIsGone}}
	default:
		return []Difference{{Code: mux.CodeExistence, ByOld: kept, ByPort: gone, Explanation: losesWhatExists}}
	}
}

// show returns one side of a change as HCL, unless it is sensitive.
func (p Pair) show(c value.Change, v value.Value) string {
	if c.NullEntry && v.IsNull() {
		return "no value in a map entry"
	}
	return p.expression(c.Path, v)
}
