package rename

import (
	"context"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
)

// moveIdentity upgrades an identity only if it is older than the target's.
func (m Move) moveIdentity(ctx context.Context) neutral.Answer {
	stored := m.Request.Source.Identity
	target, err := m.Target.Identity(ctx)
	if err != nil {
		return neutral.Answer{Err: err}
	}
	if target == nil {
		return neutral.Answer{Err: m.refused("It has no identity, and the stored one would be lost. Give the target the source's identity.")}
	}
	if stored.Version == 0 && target.Version > 0 {
		stored.Version, err = m.identityVersion(ctx, target)
		if err != nil {
			return neutral.Answer{Err: err}
		}
	}

	if stored.Version < target.Version {
		return m.upgrade(ctx, neutral.UpgradeIdentity, stored)
	}
	if !fits(stored, target) {
		return neutral.Answer{Err: m.refused("Its stored identity has other attributes than the target's. Give the target the source's identity, or a higher version with an upgrader.")}
	}
	return neutral.Answer{Identity: &value.Encoded{JSON: stored.JSON}}
}

// identityVersion works out what Terraform never sends. An identity is at the version of
// the first schema that it fits: the source's, while that is registered, or the target's.
func (m Move) identityVersion(ctx context.Context, target *router.Identity) (int64, error) {
	stored := m.Request.Source.Identity
	if source, registered := m.Members.Registered(ctx, m.Request.Source.Name); registered {
		schema, err := source.Identity(ctx)
		if err != nil {
			return 0, err
		}
		if schema != nil && fits(stored, schema) {
			return schema.Version, nil
		}
	}
	if fits(stored, target) {
		return target.Version, nil
	}
	return 0, nil
}

// fits reports whether a stored identity has exactly the attributes of a schema.
func fits(stored neutral.Stored, schema *router.Identity) bool {
	identity, err := stored.Decode()
	if err != nil {
		return false
	}
	names := slices.Sorted(maps.Keys(identity.Fields))
	return slices.Equal(names, slices.Sorted(slices.Values(schema.Attributes)))
}
