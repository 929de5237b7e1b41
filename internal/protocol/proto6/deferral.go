package proto6

// What both SDKs answer once their provider has deferred.

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/schema/value"
)

func configUnknown() *tfprotov6.Deferred {
	return &tfprotov6.Deferred{Reason: tfprotov6.DeferredReasonProviderConfigUnknown}
}

// isOwnDeferral reports whether a call was deferred for a reason that only a resource can give.
// ABSENT_PREREQ is one. PROVIDER_CONFIG_UNKNOWN is not, and nor is a reason that was left unset.
func isOwnDeferral(deferred *tfprotov6.Deferred) bool {
	reason := OrEmpty(deferred).Reason
	return reason == tfprotov6.DeferredReasonResourceConfigUnknown || reason == tfprotov6.DeferredReasonAbsentPrereq
}

func unknown() *tfprotov6.DynamicValue {
	return FromValue(new(value.Shape).Encode(value.Value{Kind: value.Unknown}))
}

func deferRead(req *tfprotov6.ReadResourceRequest) *tfprotov6.ReadResourceResponse {
	return &tfprotov6.ReadResourceResponse{
		NewState:    req.CurrentState,
		NewIdentity: req.CurrentIdentity,
		Private:     req.Private,
		Deferred:    configUnknown(),
	}
}

func deferPlan(req *tfprotov6.PlanResourceChangeRequest) *tfprotov6.PlanResourceChangeResponse {
	return &tfprotov6.PlanResourceChangeResponse{
		PlannedState:    req.ProposedNewState,
		PlannedIdentity: req.PriorIdentity,
		PlannedPrivate:  req.PriorPrivate,
		Deferred:        configUnknown(),
	}
}

func deferImport(req *tfprotov6.ImportResourceStateRequest) *tfprotov6.ImportResourceStateResponse {
	imported := &tfprotov6.ImportedResource{TypeName: req.TypeName, State: unknown()}
	return &tfprotov6.ImportResourceStateResponse{
		ImportedResources: []*tfprotov6.ImportedResource{imported},
		Deferred:          configUnknown(),
	}
}

func deferDataSource(*tfprotov6.ReadDataSourceRequest) *tfprotov6.ReadDataSourceResponse {
	return &tfprotov6.ReadDataSourceResponse{State: unknown(), Deferred: configUnknown()}
}

var rulesOfOpenEphemeralResource = rules[*tfprotov6.OpenEphemeralResourceRequest, *tfprotov6.OpenEphemeralResourceResponse]{
	deferred: func(*tfprotov6.OpenEphemeralResourceRequest) *tfprotov6.OpenEphemeralResourceResponse {
		return &tfprotov6.OpenEphemeralResourceResponse{Result: unknown(), Deferred: configUnknown()}
	},
}

var rulesOfPlanAction = rules[*tfprotov6.PlanActionRequest, *tfprotov6.PlanActionResponse]{
	deferred: func(*tfprotov6.PlanActionRequest) *tfprotov6.PlanActionResponse {
		return &tfprotov6.PlanActionResponse{Deferred: configUnknown()}
	},
}
