package tf6muxserver_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/fake6"
	"github.com/providermux/providermux/internal/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

type (
	planRequest  = tfprotov6.PlanResourceChangeRequest
	planResponse = tfprotov6.PlanResourceChangeResponse
	arguments    = map[string]string
)

// migrating moves the type "t" of each kind from "a" to "b".
func migrating(kinds ...mux.Kind) (opts mux.Options) {
	for _, kind := range kinds {
		opts.Migrations = append(opts.Migrations, mux.Migration{Kind: kind, Name: "t", From: "a", To: "b"})
	}
	return opts
}

func TestMigratedTypesOfEveryKind(t *testing.T) {
	kinds := rpctest.Kinds[:6]
	kinds = append(kinds[:6:6], mux.StateStore) // protocol 6 only
	for rollback, serving := range map[string]int{"": 1, "other,t_,": 1, "t": 0, " other, ,T ": 0} {
		t.Setenv("TF_MUX_ROLLBACK", rollback)
		fakes := []*fake6.Server{fake6.New(rpctest.Types("t")), fake6.New(rpctest.Types("t"))}
		for i, fake := range fakes {
			fake.Schemas = map[string]*tfprotov6.Schema{"t": {Version: int64(i + 1)}}
			fake.Identities = map[string]*tfprotov6.ResourceIdentitySchema{"t": {Version: int64(i + 1)}}
		}
		s := newMux(t, migrating(kinds...), fakes...)

		for _, rpc := range routedRPCs {
			wantSuccess(t, rpctest.Call(t.Context(), s, rpc, "t"))
			wantEqual(t, rpc+" calls", []int{fakes[serving].Count(rpc), fakes[1-serving].Count(rpc)}, []int{1, 0})
		}
		for _, rpc := range []string{"GetProviderSchema", "GetMetadata", "GetFunctions", "GetResourceIdentitySchemas"} {
			wantEqual(t, rpc, rpctest.Call(t.Context(), s, rpc, "").Fields, rpctest.Call(t.Context(), fakes[serving], rpc, "").Fields)
		}
		wantEqual(t, "Validate", s.Validate(t.Context()), nil)
	}
}

func TestMigrationThatCannotWork(t *testing.T) {
	has, lacks := fake6.New(rpctest.Types("t")), fake6.New(rpctest.Types("other"))
	for want, fakes := range map[string][]*fake6.Server{
		`is missing from "a".`:         {lacks, has},
		`is missing from "b".`:         {has, lacks},
		`is missing from "a" and "b".`: {lacks, fake6.New(nil)},
		`resource in both "a" and "c"`: {has, has, has},
	} {
		s := newMux(t, migrating(mux.Resource), fakes...)
		wantReported(t, rpctest.Call(t.Context(), s, "ReadResource", "t"), want)
		wantReported(t, rpctest.Call(t.Context(), s, "GetProviderSchema", ""), want)
		wantError(t, s.Validate(t.Context()), want)
	}
}

// replacing returns a member whose resource "t" says that the named attributes
// force a replacement, whether they change or not.
func replacing(schema *tfprotov6.Schema, names ...string) *fake6.Server {
	fake := fake6.New(fake6.Types{mux.Resource: {"t"}})
	fake.Schemas = map[string]*tfprotov6.Schema{"t": schema}
	fake.On.PlanResourceChange = func(_ context.Context, req *planRequest) (*planResponse, error) {
		resp := &planResponse{PlannedState: req.ProposedNewState}
		for _, name := range names {
			resp.RequiresReplace = append(resp.RequiresReplace, pathTo(name))
		}
		for _, value := range []*tfprotov6.DynamicValue{req.PriorState, req.Config, req.ProposedNewState} {
			if _, err := value.Unmarshal(schema.ValueType()); err != nil {
				return nil, err
			}
		}
		return resp, nil
	}
	return fake
}

func plan(t *testing.T, s *tf6muxserver.Server, prior, proposed *tfprotov6.DynamicValue) *planResponse {
	t.Helper()
	return must(s.PlanResourceChange(t.Context(), &planRequest{TypeName: "t", PriorState: prior, Config: proposed, ProposedNewState: proposed}))
}

func TestReplacementGuard(t *testing.T) {
	old, wider := schemaOf(optional("x"), optional("y")), schemaOf(optional("x"), optional("y"), optional("z"))
	const refused, unchecked = "Unexpected Resource Replacement", "Unchecked Resource Replacement"
	failing := func(before func(context.Context) error) *fake6.Server {
		fake := replacing(old)
		fake.Before = on("PlanResourceChange", before)
		return fake
	}
	value := func(given arguments) *tfprotov6.DynamicValue { return object(wider, given) }
	secret, changed := value(arguments{"x": "secret1"}), value(arguments{"x": "secret2"})

	for name, test := range map[string]struct {
		old             *fake6.Server
		prior, proposed *tfprotov6.DynamicValue
		asked           int
		summary, detail string
	}{
		"create":                       {replacing(old), null, changed, 0, "", ""},
		"destroy":                      {replacing(old), secret, null, 0, "", ""},
		"update in place":              {replacing(old), secret, value(arguments{"x": "secret1", "y": "new"}), 0, "", ""},
		"both replace":                 {replacing(old, "x"), secret, changed, 1, "", ""},
		"only the new one replaces":    {replacing(old), secret, changed, 1, refused, "x: its value changes"},
		"the old one's would be void":  {replacing(old, "y"), secret, changed, 1, refused, "x: its value changes"},
		"empty against null":           {replacing(old), value(arguments{"x": ""}), value(nil), 1, refused, `x: empty ("") in the state, null in the plan`},
		"null against empty":           {replacing(old), value(nil), value(arguments{"x": ""}), 1, refused, `x: null in the state, empty ("") in the plan`},
		"an added attribute":           {replacing(old), value(nil), value(arguments{"z": "secret"}), 1, refused, "z: only the new implementation has it"},
		"the old one fails":            {failing(func(context.Context) error { return errors.New("secret") }), secret, changed, 1, unchecked, "failed to plan"},
		"the old one panics":           {failing(explode), secret, changed, 1, unchecked, "kaboom"},
		"the new one drops a field":    {replacing(schemaOf(optional("x"), optional("gone"))), secret, changed, 0, unchecked, "because of x"},
		"a value does not fit at all":  {replacing(old), &tfprotov6.DynamicValue{JSON: []byte(`{"x": ["secret"]}`)}, changed, 0, unchecked, "does not match"},
		"values that are sent as JSON": {replacing(old), &tfprotov6.DynamicValue{JSON: []byte(`{"x": "", "y": null, "z": null}`)}, value(nil), 1, refused, "x: empty"},
	} {
		t.Run(name, func(t *testing.T) {
			ported := replacing(wider, "x", "z")
			if test.detail == "does not match" {
				ported.On.PlanResourceChange = func(_ context.Context, req *planRequest) (*planResponse, error) {
					return &planResponse{PlannedState: req.ProposedNewState, RequiresReplace: []*tftypes.AttributePath{pathTo("x")}}, nil
				}
			}
			resp := plan(t, newMux(t, migrating(mux.Resource), test.old, ported), test.prior, test.proposed)

			wantEqual(t, "plans by the old one", test.old.Count("PlanResourceChange"), test.asked)
			wantEqual(t, "plan kept", resp.PlannedState != nil, test.summary != refused)
			if test.summary == "" {
				wantEqual(t, "diagnostics", resp.Diagnostics, nil)
				return
			}
			d := resp.Diagnostics[0]
			wantText(t, d.Summary+d.Detail, test.summary, test.detail, `of t ("b")`, "TF_MUX_ROLLBACK=t")
			wantEqual(t, "is a warning", d.Severity == tfprotov6.DiagnosticSeverityWarning, test.summary == unchecked)
			wantEqual(t, "shows a value", strings.Contains(d.Detail, "secret"), false)
		})
	}
}

func TestGuardMakesNoCallWithoutAReplacement(t *testing.T) {
	schema := schemaOf(optional("x"))
	old, ported := replacing(schema), replacing(schema)
	plan(t, newMux(t, migrating(mux.Resource), old, ported), object(schema, nil), object(schema, arguments{"x": "1"}))
	wantEqual(t, "calls to the old one", old.Calls(), []fake6.Call{{RPC: "GetMetadata"}})
	wantEqual(t, "calls to the new one", ported.Calls(), []fake6.Call{{RPC: "GetMetadata"}, {RPC: "PlanResourceChange", Name: "t"}})
}

func TestGuardIsOffAfterARollback(t *testing.T) {
	t.Setenv("TF_MUX_ROLLBACK", "t")
	schema := schemaOf(optional("x"))
	resp := plan(t, newMux(t, migrating(mux.Resource), replacing(schema, "x"), replacing(schema)), object(schema, nil), object(schema, arguments{"x": "1"}))
	wantEqual(t, "replaced, with diagnostics", []int{len(resp.RequiresReplace), len(resp.Diagnostics)}, []int{1, 0})
}

// The port forgot Computed, so the CLI proposes null where it would have kept x.
func TestOldImplementationGetsItsOwnProposal(t *testing.T) {
	computed, ported := schemaOf(optional("x")), schemaOf(optional("x"))
	computed.Block.Attributes[0].Computed = true
	s := newMux(t, migrating(mux.Resource), replacing(computed, "x"), replacing(ported, "x"))
	resp := plan(t, s, object(ported, arguments{"x": "assigned"}), object(ported, nil))
	wantEqual(t, "summary", resp.Diagnostics[0].Summary, "Unexpected Resource Replacement")
}

func TestValidateSaysWhereTheGuardIsBlind(t *testing.T) {
	number := &tfprotov6.SchemaAttribute{Name: "x", Type: tftypes.Number, Optional: true}
	s := newMux(t, migrating(mux.Resource), replacing(schemaOf(optional("x"), optional("y"))), replacing(schemaOf(number, optional("z"))))
	wantError(t, s.Validate(t.Context()), `x: string in "a", number in "b"`, `y: declared in "a", missing in "b"`, "cannot be compared")
	wantSuccess(t, rpctest.Call(t.Context(), s, "GetProviderSchema", ""))
}

func TestEntryThatMatchesNothingIsReportedOnce(t *testing.T) {
	t.Setenv("TF_MUX_ROLLBACK", "aws_instance")
	t.Setenv("TF_MUX_ALLOW_REPLACE", "t_nte")
	eachRPC(t, configRPCs, func(t *testing.T, rpc string) {
		types := fake6.Types{mux.Resource: {"t_note"}}
		s := newMux(t, mux.Options{Migrations: []mux.Migration{{Name: "t_note", From: "a", To: "b"}}}, fake6.New(types), fake6.New(types))
		warnings := rpctest.Call(t.Context(), s, rpc, "").Warnings
		wantEqual(t, "warnings", len(warnings), 1)
		wantText(t, warnings[0], `TF_MUX_ALLOW_REPLACE lists "t_nte"`, `The nearest is "t_note"`)
		wantEqual(t, "later warnings", rpctest.Call(t.Context(), s, "ConfigureProvider", "").Warnings, nil)
	})
}
