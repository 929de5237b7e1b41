package providerblock

// No response says that a provider has deferred: its SDK just puts off each later call. So the
// mux makes one such call about nothing, and sees whether that is put off.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// Deferred reports whether any of the members that were given a configuration has deferred.
// Only a client that allows deferral makes it worth asking.
func Deferred(ctx context.Context, members migrate.Members, config *value.Encoded) bool {
	t, err := members.Ready(ctx)
	return err == nil && slices.ContainsFunc(members.Members, func(m *router.Member) bool {
		if m.WithoutConfig {
			return false
		}
		name := t.FirstClaim(m, mux.Resource)
		if name == "" { // it cannot be asked, and both SDKs defer only for this reason
			decoded, _ := value.Decode(config)
			return !decoded.Known()
		}
		// SDKv2 reads a null object without running any provider code. The framework does
		// not, but it is used to planning a destroy.
		null := new(value.Shape).Encode(value.Value{})
		req := migrate.Request{Step: migrate.Read, Client: migrate.Client{DeferralAllowed: true}, Prior: null, Config: null, Proposed: null}
		if t.Capabilities(m).PlanDestroy {
			req.Step = migrate.Plan
		}
		return members.Of(m, router.ResourceKey(name)).Send(ctx, req).Deferred
	})
}
