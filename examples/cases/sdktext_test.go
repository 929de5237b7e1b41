package cases

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/examples/internal/ports"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
)

type diagnostics = []*tfprotov5.Diagnostic

func encoded(value any) *tfprotov5.DynamicValue {
	return &tfprotov5.DynamicValue{MsgPack: must(msgpack.Marshal(value))}
}

// halvesOf returns the two implementations of a faulty port, with no mux around them.
func halvesOf(kind string) (old, port tfprotov5.ProviderServer) {
	pair := ports.Cases[kind].Pair("", true)
	pair.SDK.ResourcesMap[ports.Type].Importer = nil
	return pair.SDK.GRPCProvider(), providerserver.NewProtocol5(pair.Framework)()
}

func portOf(kind string) tfprotov5.ProviderServer {
	_, port := halvesOf(kind)
	return port
}

func oldOf(kind string) tfprotov5.ProviderServer {
	old, _ := halvesOf(kind)
	return old
}

// Each match is held to what the real SDK says, and to say nothing of the other messages.
func TestMatchesOnTheSDKsText(t *testing.T) {
	ctx := context.Background()
	upgrade := func(s tfprotov5.ProviderServer, state string) diagnostics {
		return must(s.UpgradeResourceState(ctx, &tfprotov5.UpgradeResourceStateRequest{TypeName: ports.Type, RawState: &tfprotov5.RawState{JSON: []byte(state)}})).Diagnostics
	}
	importing := func(s tfprotov5.ProviderServer) diagnostics {
		return must(s.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: ports.Type, ID: "it"})).Diagnostics
	}
	prepare := func(s tfprotov5.ProviderServer, config object) diagnostics {
		return must(s.PrepareProviderConfig(ctx, &tfprotov5.PrepareProviderConfigRequest{Config: encoded(config)})).Diagnostics
	}
	validate := func(s tfprotov5.ProviderServer, name string, value any) diagnostics {
		config := object{"id": nil, "arn": nil, "name": "it", "topic": nil, "text": nil, name: value}
		return must(s.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: ports.Type, Config: encoded(config)})).Diagnostics
	}
	move := &tfprotov5.MoveResourceStateRequest{SourceTypeName: "files_other", TargetTypeName: ports.Type, SourceState: &tfprotov5.RawState{JSON: []byte("{}")}}
	deprecated := halves.Framework{Block: schema.Schema{Attributes: attributes{"old": schema.StringAttribute{Optional: true, DeprecationMessage: "Use new."}}}}
	sdkDeprecated := &sdk.Provider{Schema: arguments{"old": textWith(func(s *sdk.Schema) { s.Deprecated = "Use new." })}}

	pairOf := func(change func(*sdk.Schema)) tfprotov5.ProviderServer {
		return (&sdk.Provider{Schema: arguments{"a": textWith(change), "b": text()}}).GRPCProvider()
	}
	both := object{"a": "1", "b": "2"}

	matches := map[string]func(fault.Message) bool{
		"DeclinesMove": sdktext.DeclinesMove, "LacksUpgrader": sdktext.LacksUpgrader, "RejectsStoredState": sdktext.RejectsStoredState,
		"SchemaComplaint": sdktext.SchemaComplaint, "Deprecation": sdktext.Deprecation, "LacksImport": sdktext.LacksImport,
		"Clash": sdktext.Clash, "MisreadsValue": sdktext.MisreadsValue,
		"Complaints": func(m fault.Message) bool {
			return strings.HasPrefix(sdktext.Complaints(m)[0], "resource files_map: entries")
		},
		"Suggestions": func(m fault.Message) bool { return slices.Contains(sdktext.Suggestions(m), "archive") },
	}
	for name, test := range map[string]struct {
		said diagnostics
		want string
	}{
		"no state mover":          {said: must(portOf("").MoveResourceState(ctx, move)).Diagnostics, want: "DeclinesMove"},
		"no upgrader":             {said: upgrade(portOf("lacks an upgrader"), "{}"), want: "LacksUpgrader RejectsStoredState"},
		"a state that is unfit":   {said: upgrade(portOf(""), `{"name": []}`), want: "RejectsStoredState"},
		"no import on SDKv2":      {said: importing(oldOf("")), want: "LacksImport"},
		"no ImportState":          {said: importing(portOf("has no import")), want: "LacksImport"},
		"a schema SDKv2 rejects":  {said: prepare(mapOfResources().SDK.GRPCProvider(), object{}), want: "SchemaComplaint Complaints"},
		"deprecated on SDKv2":     {said: prepare(sdkDeprecated.GRPCProvider(), object{"old": "a"}), want: "Deprecation"},
		"a DeprecationMessage":    {said: prepare(providerserver.NewProtocol5(deprecated)(), object{"old": "a"}), want: "Deprecation"},
		"a path not in a schema":  {said: prepare(providerserver.NewProtocol5(leftover{})(), object{}), want: "MisreadsValue"},
		"unknown into a Go slice": {said: validate(portOf("decodes blocks into a slice"), "settings", msgpack.RawMessage{0xd4, 0, 0}), want: "MisreadsValue"},
		"a value not in a list":   {said: validate(oldOf("forgot an allowed value"), "tier", "gold"), want: "Suggestions"},
		"ConflictsWith":           {said: prepare(pairOf(func(s *sdk.Schema) { s.ConflictsWith = []string{"b"} }), both), want: "Clash"},
		"ExactlyOneOf":            {said: prepare(pairOf(func(s *sdk.Schema) { s.ExactlyOneOf = []string{"a", "b"} }), both), want: "Clash"},
	} {
		d := test.said[0]
		message := fault.Message{Warning: d.Severity == tfprotov5.DiagnosticSeverityWarning, Summary: d.Summary, Detail: d.Detail, Path: d.Attribute}
		for match, matches := range matches {
			if want := slices.Contains(strings.Fields(test.want), match); matches(message) != want {
				t.Errorf("%s: %s is not %t for %+v", name, match, want, message)
			}
		}
	}
}
