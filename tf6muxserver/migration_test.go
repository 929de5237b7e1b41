package tf6muxserver_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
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

func TestValidateSaysWhatAPortNoLongerFits(t *testing.T) {
	number := &tfprotov6.SchemaAttribute{Name: "x", Type: tftypes.Number, Optional: true}
	s := newMux(t, migrating(mux.Resource), replacing(schemaOf(optional("x"), optional("y"))), replacing(schemaOf(number, optional("z"))))
	wantError(t, s.Validate(t.Context()), `x: string in "a", number in "b"`, `y: declared in "a", missing in "b"`)
	wantSuccess(t, rpctest.Call(t.Context(), s, "GetProviderSchema", ""))
}

func TestErrorsOfAPortMentionRollbackWhereItWorks(t *testing.T) {
	for name, test := range map[string]struct {
		rollback    string
		portVersion int64
	}{
		"ported":           {},
		"rolled back":      {rollback: "t"},
		"a higher version": {portVersion: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_MUX_ROLLBACK", test.rollback)
			for _, rpc := range []string{"ValidateResourceConfig", "ReadResource", "ApplyResourceChange", "ReadDataSource", "OpenEphemeralResource", "CallFunction"} {
				for _, fail := range []func(context.Context) error{explode, func(context.Context) error { return errors.New("broken") }} {
					old, ported := fake6.New(rpctest.Types("t")), fake6.New(rpctest.Types("t"))
					old.Before, ported.Before = on(rpc, fail), on(rpc, fail)
					ported.Schemas = map[string]*tfprotov6.Schema{"t": {Version: test.portVersion}}
					failure := rpctest.Call(t.Context(), newMux(t, migrating(rpctest.KindOf(rpc)), old, ported), rpc, "t").Failure()
					works := test.rollback == "" && (test.portVersion == 0 || rpctest.KindOf(rpc) != mux.Resource)
					wantEqual(t, rpc+" mentions it", strings.Contains(failure, "TF_MUX_ROLLBACK=t"), works)
				}
			}
		})
	}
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
