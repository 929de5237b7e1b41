package tf6muxserver_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
)

type (
	moveRequest  = tfprotov6.MoveResourceStateRequest
	moveResponse = tfprotov6.MoveResourceStateResponse
)

var renames = mux.Options{Renames: map[string]string{"files_old": "files_new"}}

func identity(version int64, name string) *tfprotov6.ResourceIdentitySchema {
	return &tfprotov6.ResourceIdentitySchema{Version: version, IdentityAttributes: []*tfprotov6.ResourceIdentitySchemaAttribute{{Name: name}}}
}

// renamed returns a member that cannot move state. Its resources have an identity, whose
// upgrade shows the version that it started from.
func renamed(schema *tfprotov6.Schema, names ...string) *fake6.Server {
	fake := replacing(schema, "x")
	fake.Types[mux.Resource], fake.Identities, fake.Capabilities.MoveResourceState = names, map[string]*tfprotov6.ResourceIdentitySchema{}, false
	for _, name := range names {
		fake.Schemas[name], fake.Identities[name] = schema, identity(0, "key")
	}
	fake.On.UpgradeResourceIdentity = func(_ context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
		upgraded := &tfprotov6.DynamicValue{JSON: fmt.Appendf(nil, `{"key":"upgraded from %d"}`, req.Version)}
		return &tfprotov6.UpgradeResourceIdentityResponse{UpgradedIdentity: &tfprotov6.ResourceIdentityData{IdentityData: upgraded}}, nil
	}
	return fake
}

func newMove() *moveRequest {
	return &moveRequest{
		SourceProviderAddress: "example.com/acme/files", SourceTypeName: "files_old", TargetTypeName: "files_new",
		SourceState: &tfprotov6.RawState{JSON: []byte(`{"x":"secret"}`)}, SourcePrivate: []byte(`{"own":1}`),
		SourceIdentity: &tfprotov6.RawState{JSON: []byte(`{"key":"stored"}`)},
	}
}

func TestRenameKeepsEverything(t *testing.T) {
	s, req := newMux(t, renames, renamed(xy, "files_new")), newMove()
	want := &moveResponse{
		TargetState: object(xy, arguments{"x": "secret"}), TargetPrivate: req.SourcePrivate,
		TargetIdentity: &tfprotov6.ResourceIdentityData{IdentityData: &tfprotov6.DynamicValue{JSON: req.SourceIdentity.JSON}},
	}
	wantEqual(t, "with an identity", must(s.MoveResourceState(t.Context(), req)), want)
	req.SourceIdentity, want.TargetIdentity = &tfprotov6.RawState{}, nil
	wantEqual(t, "without one", must(s.MoveResourceState(t.Context(), req)), want)
	wantEqual(t, "Validate", s.Validate(t.Context()), nil)
}

func TestRenameMovesAllOrNothing(t *testing.T) {
	for want, spoil := range map[string]func(*moveRequest, *fake6.Server){
		`take over the state of "files_older"`: func(req *moveRequest, _ *fake6.Server) { req.SourceTypeName = "files_older" },
		`resource "files_other" in "a" cannot`: func(req *moveRequest, _ *fake6.Server) { req.TargetTypeName = "files_other" },
		"has no source state":                  func(req *moveRequest, _ *fake6.Server) { req.SourceState = nil },
		"UpgradeResourceState of":              func(_ *moveRequest, fake *fake6.Server) { fake.On.UpgradeResourceState = nil },
		"It has no identity":                   func(_ *moveRequest, fake *fake6.Server) { fake.Identities = nil },
		"identity has other attributes":        func(_ *moveRequest, fake *fake6.Server) { fake.Identities["files_new"] = identity(0, "other") },
		"UpgradeResourceIdentity of": func(_ *moveRequest, fake *fake6.Server) {
			fake.Identities["files_new"], fake.On.UpgradeResourceIdentity = identity(1, "other"), nil
		},
		"bad state": func(_ *moveRequest, fake *fake6.Server) {
			fake.On.UpgradeResourceState = reporting("UpgradeResourceState", failure("bad state")).On.UpgradeResourceState
		},
	} {
		fake, req := renamed(xy, "files_new", "files_other"), newMove()
		spoil(req, fake)
		resp := must(newMux(t, renames, fake).MoveResourceState(t.Context(), req))
		wantEqual(t, want, resp, &moveResponse{Diagnostics: resp.Diagnostics})
		wantText(t, proto6.ErrorText(resp.Diagnostics), want)
	}
}

func TestRenameComesFromThisProvider(t *testing.T) {
	defer func(name string) { os.Args[0] = name }(os.Args[0])
	os.Args[0] = "mirror/terraform-provider-files-fork_v1.0.0"
	for source, accepted := range map[string]bool{
		"files": true, "Mirror.Example.org/Other/Files ": true, "example.org/fork/files-fork": true,
		"example.com/acme/other": false, "example.com/acme/file": false, "": false,
	} {
		req := newMove()
		req.SourceProviderAddress = source
		said := proto6.ErrorText(must(newMux(t, renames, renamed(xy, "files_new")).MoveResourceState(t.Context(), req)).Diagnostics)
		wantEqual(t, "refused from "+source, strings.Contains(said, "only accepted within this provider"), !accepted)
	}
}

// storingInY returns an upgrade that sets y to what it makes of the stored attribute "gone".
func storingInY(y func(gone string) (string, error)) func(context.Context, *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return func(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
		var stored struct{ Gone json.RawMessage }
		if err := json.Unmarshal(req.RawState.JSON, &stored); err != nil {
			return nil, err
		}
		text, err := y(strings.Trim(string(stored.Gone), `"`))
		return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: object(xy, arguments{"y": text})}, err
	}
}

func TestRenameLosesNoValue(t *testing.T) {
	moves := func(gone string) (string, error) { return gone, nil }
	setsTrue := func(string) (string, error) { return "true", nil }
	parses := func(gone string) (string, error) {
		parsed, err := strconv.ParseBool(gone)
		return strconv.FormatBool(parsed), err
	}
	parsesAndDrops := func(gone string) (string, error) {
		_, err := strconv.ParseBool(gone)
		return "", err
	}
	for name, test := range map[string]struct {
		state          string
		stored, target int64
		upgraded       arguments
		y              func(gone string) (string, error)
		movesList      bool
		accept         []string
		lost           string
	}{
		"nothing in the attribute":       {state: `{"gone": ""}`},
		"the same version":               {state: `{"gone": "secret"}`, lost: "gone"},
		"a higher version":               {state: `{"gone": "secret"}`, stored: 1, lost: "gone"},
		"a lower version":                {state: `{"gone": "secret"}`, target: 1, lost: "gone"},
		"an upgrader that moves it":      {state: `{"gone": "secret"}`, target: 1, y: moves},
		"one that moves a bool":          {state: `{"gone": true}`, target: 1, y: moves},
		"one that moves a zero":          {state: `{"gone": 0}`, target: 1, y: moves},
		"one that moves true and false":  {state: `{"gone": [true, false]}`, target: 1, movesList: true},
		"one that parses it":             {state: `{"gone": "true"}`, target: 1, y: parses},
		"one that parses and drops it":   {state: `{"gone": "true"}`, target: 1, y: parsesAndDrops, lost: "gone"},
		"one that sets the same":         {state: `{"gone": "true"}`, target: 1, y: setsTrue, lost: "gone"},
		"the same as a bool":             {state: `{"gone": true}`, target: 1, y: setsTrue, lost: "gone"},
		"an upgrader that clears it":     {state: `{"x": "secret"}`, target: 1, upgraded: arguments{"x": ""}, lost: "x"},
		"an id that is also a name":      {state: `{"id": "a", "x": "a"}`, upgraded: arguments{"id": ""}},
		"an id that something is set to": {state: `{"id": "1"}`, target: 1, upgraded: arguments{"id": "", "y": "1"}, lost: "id"},
		"accepted":                       {state: `{"gone": "secret"}`, accept: []string{"gone"}},
	} {
		t.Run(name, func(t *testing.T) {
			target := upgradingWith(renamed(thing(test.target, "x", "y"), "files_new"), test.upgraded)
			if test.y != nil {
				target.On.UpgradeResourceState = storingInY(test.y)
			}
			if test.movesList {
				target.On.UpgradeResourceState = func(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
					moved := strings.Replace(string(req.RawState.JSON), "gone", "list", 1)
					return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: &tfprotov6.DynamicValue{JSON: []byte(moved)}}, nil
				}
			}
			opts := mux.Options{Renames: renames.Renames, RenameAccept: map[string][]string{"files_old": test.accept}}
			req := newMove()
			req.SourceState.JSON = []byte(test.state)
			req.SourceSchemaVersion = test.stored

			resp := must(newMux(t, opts, target).MoveResourceState(t.Context(), req))
			wantEqual(t, "moved", resp.TargetState != nil, test.lost == "")
			if test.lost != "" {
				wantText(t, proto6.ErrorText(resp.Diagnostics), "would be lost: "+test.lost+".")
			}
		})
	}
}

func TestRenameUpgradesAnIdentityOnlyIfItIsOlder(t *testing.T) {
	for name, test := range map[string]struct {
		sent           int64
		source, target *tfprotov6.ResourceIdentitySchema
		want           string
	}{
		"both at version 1":         {source: identity(1, "key"), target: identity(1, "key"), want: "stored"},
		"the source is gone":        {target: identity(1, "key"), want: "stored"},
		"it has its old attributes": {source: identity(1, "new"), target: identity(1, "new"), want: "upgraded from 0"},
		"the target is ahead":       {source: identity(1, "key"), target: identity(2, "key"), want: "upgraded from 1"},
		"the client says":           {sent: 1, target: identity(2, "key"), want: "upgraded from 1"},
	} {
		fake, req := renamed(xy, "files_new"), newMove()
		if test.source != nil {
			fake = renamed(xy, "files_new", "files_old")
			fake.Identities["files_old"] = test.source
		}
		fake.Identities["files_new"], req.SourceIdentitySchemaVersion = test.target, test.sent
		moved := must(newMux(t, renames, fake).MoveResourceState(t.Context(), req)).TargetIdentity
		wantEqual(t, name, string(moved.IdentityData.JSON), fmt.Sprintf(`{"key":%q}`, test.want))
	}
}

func TestChainOfRenamesGoesThroughEachRegisteredName(t *testing.T) {
	opts := mux.Options{Renames: map[string]string{"files_old": "files_gone", "files_gone": "files_between", "files_between": "files_new", "files_new": "files_old"}}
	between := upgradingWith(renamed(thing(1, "x", "y"), "files_between"), arguments{"y": "added"})
	s := newMux(t, opts, between, renamed(thing(1, "x", "y"), "files_new", "files_other"))
	state := argumentsOf(xy, must(s.MoveResourceState(t.Context(), newMove())).TargetState)
	wantEqual(t, "state", []string{state["x"], state["y"]}, []string{"secret", "added"})

	astray := newMove()
	astray.TargetTypeName = "files_other"
	wantText(t, proto6.ErrorText(must(s.MoveResourceState(t.Context(), astray)).Diagnostics), "list the pair")
}

func TestPlanAfterARenameIsGuarded(t *testing.T) {
	source, target := renamed(xy, "files_old"), upgradingWith(renamed(xy, "files_new"), arguments{"x": "rewritten"})
	moved := must(newMux(t, renames, source, target).MoveResourceState(t.Context(), newMove()))
	o := instance{name: "files_new", state: argumentsOf(xy, moved.TargetState), private: moved.TargetPrivate}
	refusal := func(members ...*fake6.Server) string {
		r := run{t, newMux(t, renames, members...), xy} // Terraform plans in another process
		return proto6.ErrorText(r.plan(r.refresh(o), arguments{"x": "secret"}).Diagnostics)
	}

	wantText(t, refusal(source, target), `from which it was moved, files_old ("a")`, "x: the state upgrader", "RenameAccept")
	wantEqual(t, "once the source is gone", refusal(target), "")
	o = run{t, newMux(t, renames, source, target), xy}.apply(o, arguments{"x": "rewritten", "y": "new"})
	wantEqual(t, "private data after an apply", string(o.private), `{"own":1}`)
}

func TestUpgraderThatNeedsTheClient(t *testing.T) {
	s := newMux(t, renames, failing(renamed(xy, "files_new"), "UpgradeResourceState", explode))
	for _, configured := range []bool{false, true} {
		said := proto6.ErrorText(must(s.MoveResourceState(t.Context(), newMove())).Diagnostics)
		wantText(t, said, "kaboom")
		wantEqual(t, "blames the missing client", strings.Contains(said, "needs the provider's client"), !configured)
		wantSuccess(t, rpctest.Call(t.Context(), s, "ConfigureProvider", ""))
	}
}

func TestTargetWithItsOwnMoveSupportIsLeftToIt(t *testing.T) {
	for _, own := range []*moveResponse{{TargetState: object(xy, nil)}, {Diagnostics: []*tfprotov6.Diagnostic{failure("own")}}} {
		fake := renamed(xy, "files_new")
		fake.Capabilities.MoveResourceState = true
		fake.On.MoveResourceState = func(context.Context, *moveRequest) (*moveResponse, error) { return own, nil }
		wantEqual(t, "response", must(newMux(t, renames, fake).MoveResourceState(t.Context(), newMove())), own)
	}
}

func TestRenameToATypeThatIsNotServed(t *testing.T) {
	wantError(t, newMux(t, renames, fake6.New(nil)).Validate(t.Context()), `from "files_old" to "files_new", but no member serves`)
}
