package proto6

// The calls in the life of an object, to and from the neutral form of package neutral.

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
)

var rulesOfValidateProviderConfig = rules[*tfprotov6.ValidateProviderConfigRequest, *tfprotov6.ValidateProviderConfigResponse]{
	build: func(_ string, r neutral.Request) *tfprotov6.ValidateProviderConfigRequest {
		return &tfprotov6.ValidateProviderConfigRequest{Config: FromValue(r.Config)}
	},
	allowNilResponse: true, // some hand-written servers return nil when they have nothing to report
}

var rulesOfValidateResourceConfig = rules[*tfprotov6.ValidateResourceConfigRequest, *tfprotov6.ValidateResourceConfigResponse]{
	request: func(req *tfprotov6.ValidateResourceConfigRequest) neutral.Request {
		client := neutral.Client{WriteOnlyAllowed: OrEmpty(req.ClientCapabilities).WriteOnlyAttributesAllowed}
		return neutral.Request{Step: neutral.Validate, Client: client, Config: ToValue(req.Config)}
	},
	build: func(name string, r neutral.Request) *tfprotov6.ValidateResourceConfigRequest {
		return &tfprotov6.ValidateResourceConfigRequest{
			TypeName:           name,
			Config:             FromValue(r.Config),
			ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: r.Client.WriteOnlyAllowed},
		}
	},
}

var rulesOfValidateDataResourceConfig = rules[*tfprotov6.ValidateDataResourceConfigRequest, *tfprotov6.ValidateDataResourceConfigResponse]{
	request: func(req *tfprotov6.ValidateDataResourceConfigRequest) neutral.Request {
		return neutral.Request{Step: neutral.Validate, Config: ToValue(req.Config)}
	},
	build: func(name string, r neutral.Request) *tfprotov6.ValidateDataResourceConfigRequest {
		return &tfprotov6.ValidateDataResourceConfigRequest{TypeName: name, Config: FromValue(r.Config)}
	},
}

var rulesOfUpgradeResourceState = rules[*tfprotov6.UpgradeResourceStateRequest, *tfprotov6.UpgradeResourceStateResponse]{
	request: func(req *tfprotov6.UpgradeResourceStateRequest) neutral.Request {
		return neutral.Request{Step: neutral.Upgrade, Stored: toStored(req.Version, req.RawState)}
	},
	build: func(name string, r neutral.Request) *tfprotov6.UpgradeResourceStateRequest {
		return &tfprotov6.UpgradeResourceStateRequest{
			TypeName: name,
			Version:  r.Stored.Version,
			RawState: fromStored(r.Stored),
		}
	},
	answer: func(resp *tfprotov6.UpgradeResourceStateResponse) neutral.Answer {
		return neutral.Answer{State: ToValue(resp.UpgradedState)}
	},
}

var rulesOfUpgradeResourceIdentity = rules[*tfprotov6.UpgradeResourceIdentityRequest, *tfprotov6.UpgradeResourceIdentityResponse]{
	build: func(name string, r neutral.Request) *tfprotov6.UpgradeResourceIdentityRequest {
		return &tfprotov6.UpgradeResourceIdentityRequest{
			TypeName:    name,
			Version:     r.Stored.Version,
			RawIdentity: fromStored(r.Stored),
		}
	},
	answer: func(resp *tfprotov6.UpgradeResourceIdentityResponse) neutral.Answer {
		return neutral.Answer{Identity: toIdentity(resp.UpgradedIdentity)}
	},
}

var rulesOfMoveResourceState = rules[*tfprotov6.MoveResourceStateRequest, *tfprotov6.MoveResourceStateResponse]{
	request: func(req *tfprotov6.MoveResourceStateRequest) neutral.Request {
		return neutral.Request{
			Step:    neutral.Move,
			Stored:  toStored(req.SourceSchemaVersion, req.SourceState),
			Private: req.SourcePrivate,
			Source: neutral.Source{
				Provider: req.SourceProviderAddress,
				Name:     req.SourceTypeName,
				Identity: toStored(req.SourceIdentitySchemaVersion, req.SourceIdentity),
			},
		}
	},
	build: func(name string, r neutral.Request) *tfprotov6.MoveResourceStateRequest {
		return &tfprotov6.MoveResourceStateRequest{
			TargetTypeName:              name,
			SourceProviderAddress:       r.Source.Provider,
			SourceTypeName:              r.Source.Name,
			SourceSchemaVersion:         r.Stored.Version,
			SourceState:                 fromStored(r.Stored),
			SourcePrivate:               r.Private,
			SourceIdentitySchemaVersion: r.Source.Identity.Version,
			SourceIdentity:              fromStored(r.Source.Identity),
		}
	},
	answer: func(resp *tfprotov6.MoveResourceStateResponse) neutral.Answer {
		return neutral.Answer{
			State:    ToValue(resp.TargetState),
			Private:  resp.TargetPrivate,
			Identity: toIdentity(resp.TargetIdentity),
		}
	},
}

// Moved returns the response to a move that the mux made.
func Moved(a neutral.Answer) *tfprotov6.MoveResourceStateResponse {
	return &tfprotov6.MoveResourceStateResponse{
		TargetState:    FromValue(a.State),
		TargetPrivate:  a.Private,
		TargetIdentity: fromIdentity(a.Identity),
		Diagnostics:    append(fromMessages(a.Messages), Diagnostics(a.Err)...),
	}
}

var rulesOfImportResourceState = rules[*tfprotov6.ImportResourceStateRequest, *tfprotov6.ImportResourceStateResponse]{
	request: func(req *tfprotov6.ImportResourceStateRequest) neutral.Request {
		client := neutral.Client{DeferralAllowed: OrEmpty(req.ClientCapabilities).DeferralAllowed}
		return neutral.Request{Step: neutral.Import, Client: client, ImportID: req.ID, Identity: toIdentity(req.Identity)}
	},
	build: func(name string, r neutral.Request) *tfprotov6.ImportResourceStateRequest {
		return &tfprotov6.ImportResourceStateRequest{
			TypeName:           name,
			ID:                 r.ImportID,
			Identity:           fromIdentity(r.Identity),
			ClientCapabilities: &tfprotov6.ImportResourceStateClientCapabilities{DeferralAllowed: r.Client.DeferralAllowed},
		}
	},
	answer: func(resp *tfprotov6.ImportResourceStateResponse) neutral.Answer {
		first := &tfprotov6.ImportedResource{} // any others are related objects
		if len(resp.ImportedResources) > 0 {
			first = OrEmpty(resp.ImportedResources[0])
		}
		return neutral.Answer{
			State:    ToValue(first.State),
			Private:  first.Private,
			Identity: toIdentity(first.Identity),
			Deferred: resp.Deferred != nil,
		}
	},
	deferred: deferImport,
}

var rulesOfReadResource = rules[*tfprotov6.ReadResourceRequest, *tfprotov6.ReadResourceResponse]{
	request: func(req *tfprotov6.ReadResourceRequest) neutral.Request {
		return neutral.Request{
			Step:     neutral.Read,
			Prior:    ToValue(req.CurrentState),
			Private:  req.Private,
			Identity: toIdentity(req.CurrentIdentity),
			Client: neutral.Client{
				Meta:            ToValue(req.ProviderMeta),
				DeferralAllowed: OrEmpty(req.ClientCapabilities).DeferralAllowed,
			},
		}
	},
	build: func(name string, r neutral.Request) *tfprotov6.ReadResourceRequest {
		return &tfprotov6.ReadResourceRequest{
			TypeName:           name,
			CurrentState:       FromValue(r.Prior),
			Private:            r.Private,
			CurrentIdentity:    fromIdentity(r.Identity),
			ProviderMeta:       FromValue(r.Client.Meta),
			ClientCapabilities: &tfprotov6.ReadResourceClientCapabilities{DeferralAllowed: r.Client.DeferralAllowed},
		}
	},
	answer: func(resp *tfprotov6.ReadResourceResponse) neutral.Answer {
		return neutral.Answer{
			State:       ToValue(resp.NewState),
			Private:     resp.Private,
			Deferred:    resp.Deferred != nil,
			OwnDeferral: isOwnDeferral(resp.Deferred),
		}
	},
	privateIn:  func(req *tfprotov6.ReadResourceRequest) *[]byte { return &req.Private },
	privateOut: func(resp *tfprotov6.ReadResourceResponse) *[]byte { return &resp.Private },
	deferred:   deferRead,
}

var rulesOfReadDataSource = rules[*tfprotov6.ReadDataSourceRequest, *tfprotov6.ReadDataSourceResponse]{
	request: func(req *tfprotov6.ReadDataSourceRequest) neutral.Request {
		client := neutral.Client{
			Meta:            ToValue(req.ProviderMeta),
			DeferralAllowed: OrEmpty(req.ClientCapabilities).DeferralAllowed,
		}
		return neutral.Request{Step: neutral.Read, Client: client, Config: ToValue(req.Config)}
	},
	build: func(name string, r neutral.Request) *tfprotov6.ReadDataSourceRequest {
		return &tfprotov6.ReadDataSourceRequest{
			TypeName:           name,
			Config:             FromValue(r.Config),
			ProviderMeta:       FromValue(r.Client.Meta),
			ClientCapabilities: &tfprotov6.ReadDataSourceClientCapabilities{DeferralAllowed: r.Client.DeferralAllowed},
		}
	},
	answer: func(resp *tfprotov6.ReadDataSourceResponse) neutral.Answer {
		return neutral.Answer{State: ToValue(resp.State), Deferred: resp.Deferred != nil}
	},
	deferred: deferDataSource,
}

var rulesOfPlanResourceChange = rules[*tfprotov6.PlanResourceChangeRequest, *tfprotov6.PlanResourceChangeResponse]{
	request: func(req *tfprotov6.PlanResourceChangeRequest) neutral.Request {
		return neutral.Request{
			Step:     neutral.Plan,
			Prior:    ToValue(req.PriorState),
			Config:   ToValue(req.Config),
			Proposed: ToValue(req.ProposedNewState),
			Private:  req.PriorPrivate,
			Identity: toIdentity(req.PriorIdentity),
			Client: neutral.Client{
				Meta:            ToValue(req.ProviderMeta),
				DeferralAllowed: OrEmpty(req.ClientCapabilities).DeferralAllowed,
			},
		}
	},
	build: func(name string, r neutral.Request) *tfprotov6.PlanResourceChangeRequest {
		return &tfprotov6.PlanResourceChangeRequest{
			TypeName:           name,
			PriorState:         FromValue(r.Prior),
			Config:             FromValue(r.Config),
			ProposedNewState:   FromValue(r.Proposed),
			PriorPrivate:       r.Private,
			PriorIdentity:      fromIdentity(r.Identity),
			ProviderMeta:       FromValue(r.Client.Meta),
			ClientCapabilities: &tfprotov6.PlanResourceChangeClientCapabilities{DeferralAllowed: r.Client.DeferralAllowed},
		}
	},
	answer: func(resp *tfprotov6.PlanResourceChangeResponse) neutral.Answer {
		return neutral.Answer{
			State:           ToValue(resp.PlannedState),
			Private:         resp.PlannedPrivate,
			RequiresReplace: resp.RequiresReplace,
			Legacy:          resp.UnsafeToUseLegacyTypeSystem, //nolint:staticcheck // it is deprecated to keep providers from setting it
			Deferred:        resp.Deferred != nil,
			OwnDeferral:     isOwnDeferral(resp.Deferred),
		}
	},
	privateIn:  func(req *tfprotov6.PlanResourceChangeRequest) *[]byte { return &req.PriorPrivate },
	privateOut: func(resp *tfprotov6.PlanResourceChangeResponse) *[]byte { return &resp.PlannedPrivate },
	deferred:   deferPlan,
	amend: func(resp *tfprotov6.PlanResourceChangeResponse, verdict neutral.Verdict) {
		resp.PlannedState = FromValue(verdict.Planned)
	},
	// The mux announces that it plans destroys, so it does what the CLI would have done.
	fallback: func(req *tfprotov6.PlanResourceChangeRequest, member router.Capabilities) *tfprotov6.PlanResourceChangeResponse {
		// A request that lacks the proposal is malformed, and the member says so.
		isDestroy := req.ProposedNewState != nil && value.Absent(ToValue(req.ProposedNewState))
		if member.PlanDestroy || !isDestroy {
			return nil
		}
		return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: req.PriorPrivate}
	},
}

// It has no build, so that the mux cannot apply anything of its own accord.
var rulesOfApplyResourceChange = rules[*tfprotov6.ApplyResourceChangeRequest, *tfprotov6.ApplyResourceChangeResponse]{
	request: func(req *tfprotov6.ApplyResourceChangeRequest) neutral.Request {
		return neutral.Request{
			Step:     neutral.Apply,
			Prior:    ToValue(req.PriorState),
			Config:   ToValue(req.Config),
			Proposed: ToValue(req.PlannedState),
			Private:  req.PlannedPrivate,
			Identity: toIdentity(req.PlannedIdentity),
		}
	},
	answer: func(resp *tfprotov6.ApplyResourceChangeResponse) neutral.Answer {
		return neutral.Answer{State: ToValue(resp.NewState), Private: resp.Private}
	},
	privateIn:  func(req *tfprotov6.ApplyResourceChangeRequest) *[]byte { return &req.PlannedPrivate },
	privateOut: func(resp *tfprotov6.ApplyResourceChangeResponse) *[]byte { return &resp.Private },
	amend: func(resp *tfprotov6.ApplyResourceChangeResponse, verdict neutral.Verdict) {
		resp.UnsafeToUseLegacyTypeSystem = verdict.Legacy //nolint:staticcheck // the mux stands in for SDKv2 here
	},
	// Before Terraform 0.15, the private data in a failed answer replaces what is stored.
	failure: func(req *tfprotov6.ApplyResourceChangeRequest) *tfprotov6.ApplyResourceChangeResponse {
		return &tfprotov6.ApplyResourceChangeResponse{Private: private.Unplanned(req.PlannedPrivate)}
	},
	// After a Go error the CLI would erase private data and identity.
	reword: func(req *tfprotov6.ApplyResourceChangeRequest, err error) error {
		return fault.BrokenApply(err, value.Absent(ToValue(req.PriorState)))
	},
}
