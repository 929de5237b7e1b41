package rename

import (
	"context"
	"maps"
	"slices"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
)

// moveIdentity upgrades an identity only if it is older than the target's.
func (m Move) moveIdentity(ctx context.Context) migrate.Answer {
	stored := m.Request.Source.Identity
	target, err := m.Target.Identity(ctx)
	switch {
	case err != nil:
		return migrate.Answer{Err: err}
	case target == nil:
		return migrate.Answer{Err: m.refused("It has no identity, and the stored one would be lost. Give the target the source's identity.")}
	case stored.Version == 0 && target.Version > 0:
		if stored.Version, err = m.identityVersion(ctx, target); err != nil {
			return migrate.Answer{Err: err}
		}
	}
	switch {
	case stored.Version < target.Version:
		return m.upgrade(ctx, migrate.UpgradeIdentity, stored)
	case !fits(stored, target):
		return migrate.Answer{Err: m.refused("Its stored identity has other attributes than the target's. Give the target the source's identity, or a higher version with an upgrader.")}
	}
	return migrate.Answer{Identity: &value.Encoded{JSON: stored.JSON}}
}

// identityVersion works out what Terraform never sends. An identity is at the version of
// the first schema that it fits: the source's, while that is registered, or the target's.
func (m Move) identityVersion(ctx context.Context, target *router.Identity) (int64, error) {
	candidates := []*router.Identity{nil, target}
	if source, registered := m.Members.Registered(ctx, m.Request.Source.Name); registered {
		var err error
		if candidates[0], err = source.Identity(ctx); err != nil {
			return 0, err
		}
	}
	for _, schema := range candidates {
		if schema != nil && fits(m.Request.Source.Identity, schema) {
			return schema.Version, nil
		}
	}
	return 0, nil
}

func fits(stored migrate.Stored, schema *router.Identity) bool {
	identity, err := stored.Decode()
	return err == nil && slices.Equal(slices.Sorted(maps.Keys(identity.Fields)), slices.Sorted(slices.Values(schema.Attributes)))
}
