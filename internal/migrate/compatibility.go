package migrate

import (
	"fmt"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/schemadiff"
	"github.com/providermux/providermux/mux"
)

// A Pair is the old and the new schema of a type.
type Pair struct {
	mux.Migration
	Old, New *block.Node
}

// Incomparable returns a *mux.Conflict if the old implementation cannot be asked
// about a change to the new one, which leaves the replacement guard blind.
func (p Pair) Incomparable() error {
	return p.conflict(schemadiff.Differences(p.incomparable()))
}

func (p Pair) incomparable() (changes []schemadiff.Change) {
	for _, c := range p.changes() {
		if dropped(c) || c.Structural() {
			c.Hint = "Stored states and configurations would no longer fit. " +
				"Keep the attribute as it was until the old implementation is deleted."
			changes = append(changes, c)
		}
	}
	return changes
}

// changes counts an attribute of object type and a nested attribute as the same,
// since a port often turns the one into the other.
func (p Pair) changes() []schemadiff.Change {
	return schemadiff.Compare(p.Old.Expanded(), p.New.Expanded())
}

// Breaking returns a *mux.Conflict if the new schema, or the new version of the
// identity, would break existing configurations or states.
func (p Pair) Breaking(oldIdentity, newIdentity int64) error {
	var changes []schemadiff.Change
	for _, c := range p.changes() {
		if c.Hint = breaks(c); c.Hint != "" {
			c.Warning = false
			if c.A == nil {
				c.Values[1] = "required"
			}
			changes = append(changes, c)
		}
	}
	differences := schemadiff.Differences(changes)
	if newIdentity < oldIdentity {
		differences = append(differences, mux.Difference{
			Field:  "identity_version",
			Values: [2]string{identityVersion(oldIdentity), identityVersion(newIdentity)},
			Hint:   "Give the new implementation an identity of at least the old version.",
		})
	}
	return p.conflict(differences)
}

// NoIdentity is the identity version of a resource that has none.
const NoIdentity = -1

func identityVersion(version int64) string {
	if version == NoIdentity {
		return "none"
	}
	return fmt.Sprint(version)
}

// breaks says how a change hurts users, or returns "" if it does not.
func breaks(c schemadiff.Change) string {
	switch {
	case c.Field == "version" && c.B.Schema.Version < c.A.Schema.Version:
		return "The CLI would tell users that their state comes from a newer provider. Carry the schema version over."
	case dropped(c) && c.Path == "id":
		return "SDKv2 gives every resource an id. Declare it, as computed."
	case dropped(c):
		return "Configurations that use it would fail, and its stored value would be lost. Keep it."
	case c.Structural():
		return "Existing configurations and states would no longer fit. Keep the type and the nesting."
	case c.A == nil && (c.B.Attribute.Required || c.B.Nested.MinItems > 0), c.Field == "required" && c.B.Attribute.Required:
		return "Configurations that leave it out would fail. Make it Optional."
	case c.Field == "sensitive" && c.A.Attribute.Sensitive:
		return "Its value would show in plans and logs. Add Sensitive."
	}
	return ""
}

func dropped(c schemadiff.Change) bool { return c.B == nil }

func (p Pair) conflict(differences []mux.Difference) error {
	if len(differences) == 0 {
		return nil
	}
	return &mux.Conflict{
		Subject: mux.MigratedType, Kind: p.Kind, Name: p.Name,
		Members:     [2]string{p.From, p.To},
		Differences: differences,
	}
}
