package providerblock

// No response says that a provider has deferred: its SDK just defers each later call. So the
// mux makes one such call, about a null object, and sees whether that is deferred.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// Deferred reports whether any of the members that were given a configuration has deferred.
// Only a client that allows deferral makes it worth asking.
func Deferred(ctx context.Context, members neutral.Members, config *value.Encoded) bool {
	t, err := members.Ready(ctx)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(members.Members, func(m *router.Member) bool {
		if m.WithoutConfig {
			return false
		}
		name := t.FirstClaim(m, mux.Resource)
		if name == "" {
			// With no resource it cannot be asked. Both SDKs defer only for a configuration that is not known.
			decoded, _ := value.Decode(config)
			return !decoded.Known()
		}
		resource := members.Of(m, router.ResourceKey(name))
		if t.Capabilities(m).PlanDestroy {
			return providerDefersPlan(ctx, resource)
		}
		return providerDefersRead(ctx, resource)
	})
}

// providerDefersRead asks with the read of a null object, for which SDKv2 runs no provider code.
// It is true for PROVIDER_CONFIG_UNKNOWN, and false for a resource's ABSENT_PREREQ.
func providerDefersRead(ctx context.Context, resource neutral.Implementation) bool {
	req := aboutNullObject(neutral.Read)
	req.Client.DeferralAllowed = true
	answer := resource.Send(ctx, req)
	return answer.Deferred && !answer.OwnDeferral
}

// providerDefersPlan asks with the plan of a destroy. The framework would pass a null object to
// a resource's Read, which does not expect one, whereas its ModifyPlan does.
//
// ModifyPlan may defer its own resource, with any reason. So this request does not allow a
// deferral. That stops a resource, but the framework still defers for a provider that has deferred.
func providerDefersPlan(ctx context.Context, resource neutral.Implementation) bool {
	answer := resource.Send(ctx, aboutNullObject(neutral.Plan))
	if answer.OwnDeferral {
		// The resource deferred although it may not. With EnablePlanModification its reason
		// replaces the provider's, if there is one. In a read, the provider's comes first.
		return providerDefersRead(ctx, resource)
	}
	return answer.Deferred
}

func aboutNullObject(step neutral.Step) neutral.Request {
	null := new(value.Shape).Encode(value.Value{})
	return neutral.Request{Step: step, Prior: null, Config: null, Proposed: null}
}
