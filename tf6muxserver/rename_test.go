package tf6muxserver_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fake6"
	"github.com/providermux/providermux/mux"
)

type (
	moveRequest  = tfprotov6.MoveResourceStateRequest
	moveResponse = tfprotov6.MoveResourceStateResponse
)

var renames = mux.Options{Renames: map[string]string{"files_old": "files_new"}}

// upgrading returns a member that cannot move state, and whose upgrades show what
// they were given.
func upgrading() *fake6.Server {
	fake := fake6.New(fake6.Types{mux.Resource: {"files_new", "files_other"}})
	fake.Capabilities.MoveResourceState = false
	fake.On.UpgradeResourceState = func(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
		return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: text(req.TypeName, req.Version, string(req.RawState.JSON))}, nil
	}
	fake.On.UpgradeResourceIdentity = func(_ context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
		identity := text(req.TypeName, req.Version, string(req.RawIdentity.JSON))
		return &tfprotov6.UpgradeResourceIdentityResponse{UpgradedIdentity: &tfprotov6.ResourceIdentityData{IdentityData: identity}}, nil
	}
	return fake
}

func text(name string, version int64, content string) *tfprotov6.DynamicValue {
	return &tfprotov6.DynamicValue{JSON: fmt.Appendf(nil, "%s %d %s", name, version, content)}
}

func newMove() *moveRequest {
	return &moveRequest{
		SourceProviderAddress: "example.com/acme/files", SourceTypeName: "files_old", TargetTypeName: "files_new",
		SourceState: &tfprotov6.RawState{JSON: []byte("state")}, SourceSchemaVersion: 2, SourcePrivate: []byte("private"),
		SourceIdentity: &tfprotov6.RawState{JSON: []byte("identity")}, SourceIdentitySchemaVersion: 3,
	}
}

func TestRenameKeepsEverything(t *testing.T) {
	s := newMux(t, renames, upgrading())
	want := &moveResponse{
		TargetState: text("files_new", 2, "state"), TargetPrivate: []byte("private"),
		TargetIdentity: &tfprotov6.ResourceIdentityData{IdentityData: text("files_new", 3, "identity")},
	}
	req := newMove()
	wantEqual(t, "with an identity", must(s.MoveResourceState(t.Context(), req)), want)
	req.SourceIdentity, want.TargetIdentity = &tfprotov6.RawState{}, nil
	wantEqual(t, "without one", must(s.MoveResourceState(t.Context(), req)), want)
	wantEqual(t, "Validate", s.Validate(t.Context()), nil)
}

func TestRenameMovesAllOrNothing(t *testing.T) {
	for want, spoil := range map[string]func(*moveRequest, *fake6.Handlers){
		`take over the state of "files_older"`: func(req *moveRequest, _ *fake6.Handlers) { req.SourceTypeName = "files_older" },
		`resource "files_other" in "a" cannot`: func(req *moveRequest, _ *fake6.Handlers) { req.TargetTypeName = "files_other" },
		"only accepted within this provider":   func(req *moveRequest, _ *fake6.Handlers) { req.SourceProviderAddress = "example.com/acme/other" },
		"has no source state":                  func(req *moveRequest, _ *fake6.Handlers) { req.SourceState = nil },
		"UpgradeResourceState of":              func(_ *moveRequest, on *fake6.Handlers) { on.UpgradeResourceState = nil },
		"UpgradeResourceIdentity of":           func(_ *moveRequest, on *fake6.Handlers) { on.UpgradeResourceIdentity = nil },
		"bad state": func(_ *moveRequest, on *fake6.Handlers) {
			on.UpgradeResourceState = reporting("UpgradeResourceState", failure("bad state")).On.UpgradeResourceState
		},
		"bad identity": func(_ *moveRequest, on *fake6.Handlers) {
			on.UpgradeResourceIdentity = reporting("UpgradeResourceIdentity", failure("bad identity")).On.UpgradeResourceIdentity
		},
	} {
		fake, req := upgrading(), newMove()
		spoil(req, &fake.On)
		resp := must(newMux(t, renames, fake).MoveResourceState(t.Context(), req))
		wantEqual(t, want, resp, &moveResponse{Diagnostics: resp.Diagnostics})
		wantText(t, resp.Diagnostics[0].Summary+resp.Diagnostics[0].Detail, want)
	}
}

func TestRenameFromAHigherVersionLosesNothing(t *testing.T) {
	for state, lost := range map[string]string{`{"kept": "a", "unset": null}`: "", `{"kept": "a", "size": "secret"}`: "would be lost: size."} {
		fake, req := upgrading(), newMove()
		fake.Schemas, req.SourceState.JSON = map[string]*tfprotov6.Schema{"files_new": schemaOf(optional("kept"))}, []byte(state)
		resp := must(newMux(t, renames, fake).MoveResourceState(t.Context(), req))
		if wantEqual(t, "moved", resp.TargetState != nil, lost == ""); lost != "" {
			wantText(t, resp.Diagnostics[0].Detail, lost)
		}
	}
}

func TestTargetWithItsOwnMoveSupportIsLeftToIt(t *testing.T) {
	for _, own := range []*moveResponse{{TargetState: text("own", 0, "")}, {Diagnostics: []*tfprotov6.Diagnostic{failure("own")}}} {
		fake := upgrading()
		fake.Capabilities.MoveResourceState = true
		fake.On.MoveResourceState = func(context.Context, *moveRequest) (*moveResponse, error) { return own, nil }
		wantEqual(t, "response", must(newMux(t, renames, fake).MoveResourceState(t.Context(), newMove())), own)
	}
}

func TestRenameToATypeThatIsNotServed(t *testing.T) {
	wantError(t, newMux(t, renames, fake6.New(nil)).Validate(t.Context()), `from "files_old" to "files_new", but no member serves`)
}
