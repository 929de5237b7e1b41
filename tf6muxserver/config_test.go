package tf6muxserver_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

var configRPCs = []string{"ValidateProviderConfig", "ConfigureProvider"}

// sendWith makes an RPC with one field of its request set.
func sendWith(t *testing.T, s *tf6muxserver.Server, rpc, name, field string, value *tfprotov6.DynamicValue) rpctest.Outcome {
	t.Helper()
	req := rpctest.NewRequest(s, rpc, name)
	req.Elem().FieldByName(field).Set(reflect.ValueOf(value))
	o := rpctest.Send(t.Context(), s, rpc, req)
	wantEqual(t, "the caller's request", req.Elem().FieldByName(field).Interface().(*tfprotov6.DynamicValue), value)
	return o
}

// record adds one field of each request that the fakes receive to a list.
func record(rpc, field string, fakes ...*fake6.Server) *[]*tfprotov6.DynamicValue {
	var received []*tfprotov6.DynamicValue
	for _, fake := range fakes {
		rpctest.Script(&fake.On, rpc, func(req, resp reflect.Value) reflect.Value {
			received = append(received, req.Elem().FieldByName(field).Interface().(*tfprotov6.DynamicValue))
			return resp
		})
	}
	return &received
}

func TestProviderSchemaMismatch(t *testing.T) {
	a, b := twoFakes()
	a.Provider, b.Provider = schemaOf(optional("x")), schemaOf(optional("x"))
	b.Provider.Block.Attributes[0].Description = "Text."
	s := newMux(t, mux.Options{}, a, b)

	o := rpctest.Call(t.Context(), s, "GetProviderSchema", "")
	wantSuccess(t, o)
	wantEqual(t, "warnings", len(o.Warnings), 1)
	wantEqual(t, "served description", o.Fields["Provider.Block.Attributes[0].Description"], "Text.")
	wantEqual(t, "the first member's schema", a.Provider, schemaOf(optional("x")))
	wantError(t, s.Validate(t.Context()), "x: description")

	b.Provider.Block.Attributes[0].Sensitive = true
	wantReported(t, rpctest.Call(t.Context(), s, "GetProviderSchema", ""), "Invalid Provider Server Combination", `x: not sensitive in "a", sensitive in "b"`)
	var conflict *mux.Conflict
	if err := s.Validate(t.Context()); !errors.As(err, &conflict) {
		t.Fatalf("got %v, want a conflict", err)
	}
	wantEqual(t, "members", conflict.Members, [2]string{"a", "b"})
	wantEqual(t, "fields", []string{conflict.Differences[0].Field, conflict.Differences[1].Field}, []string{"sensitive", "description"})
}

func TestIdenticalProviderSchemaIsServedAsItIs(t *testing.T) {
	a, b := twoFakes()
	a.Provider, b.Provider = schemaOf(optional("y"), optional("x")), schemaOf(optional("x"), optional("y"))
	none := fake6.New(nil)
	none.Provider = nil
	resp := must(newMux(t, mux.Options{}, none, a, b).GetProviderSchema(t.Context(), nil))
	if resp.Provider != a.Provider || len(resp.Diagnostics) > 0 {
		t.Errorf("got %+v, want the first schema given and no diagnostics", resp)
	}
}

func TestWithoutConfig(t *testing.T) {
	eachRPC(t, configRPCs, func(t *testing.T, rpc string) {
		borrower, owner := twoFakes()
		owner.Provider = schemaOf(optional("x"), optional("y"))
		received := record(rpc, "Config", borrower, owner)
		s := must(tf6muxserver.New(mux.Options{}, tf6muxserver.V6("borrower", borrower.Factory).WithoutConfig(), tf6muxserver.V6("owner", owner.Factory)))

		config := object(owner.Provider, map[string]string{"x": "1"})
		wantSuccess(t, sendWith(t, s, rpc, "", "Config", config))
		wantEqual(t, "configurations, in order", *received, []*tfprotov6.DynamicValue{config, object(schemaOf(), nil)})
		wantSuccess(t, sendWith(t, s, "ReadResource", "t_a", "ProviderMeta", null))
		wantEqual(t, "schema calls", borrower.Count("GetProviderSchema")+owner.Count("GetProviderSchema"), 0)

		wantEqual(t, "Validate", s.Validate(t.Context()), nil)
		wantEqual(t, "served", must(s.GetProviderSchema(t.Context(), nil)).Provider, owner.Provider)
		borrower.Provider = schemaOf(optional("token"), optional("region"))
		wantReported(t, rpctest.Call(t.Context(), s, "GetProviderSchema", ""), `"borrower" is marked WithoutConfig, but declares provider arguments: region, token`)
	})
}

func TestPreparedConfigIsTheRequests(t *testing.T) {
	a, b := twoFakes()
	a.On.ValidateProviderConfig = func(context.Context, *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
		return &tfprotov6.ValidateProviderConfigResponse{PreparedConfig: null}, nil
	}
	req := &tfprotov6.ValidateProviderConfigRequest{Config: object(schemaOf(), nil)}
	wantEqual(t, "prepared", must(newMux(t, mux.Options{}, a, b).ValidateProviderConfig(t.Context(), req)).PreparedConfig, req.Config)
}

func TestMergeProviderSchemas(t *testing.T) {
	a, b := twoFakes()
	required := &tfprotov6.SchemaAttribute{Name: "shared", Type: tftypes.String, Required: true}
	a.Provider, b.Provider = schemaOf(optional("only_a"), optional("shared")), schemaOf(required, optional("only_b"))
	union := schemaOf(optional("only_a"), optional("only_b"), required)
	given := map[string]string{"only_a": "1", "only_b": "2", "shared": "3"}
	s := newMux(t, mux.Options{MergeProviderSchemas: true}, a, b)

	for _, rpc := range configRPCs {
		received := record(rpc, "Config", a, b)
		wantSuccess(t, sendWith(t, s, rpc, "", "Config", object(union, given)))
		wantEqual(t, rpc, *received, []*tfprotov6.DynamicValue{object(a.Provider, given), object(b.Provider, given)})
		wantReported(t, sendWith(t, s, rpc, "", "Config", &tfprotov6.DynamicValue{JSON: []byte(`"secret"`)}), `cannot be passed to "a"`)
	}
	wantEqual(t, "schema calls", []int{a.Count("GetProviderSchema"), b.Count("GetProviderSchema")}, []int{1, 1})
	wantEqual(t, "served", must(s.GetProviderSchema(t.Context(), nil)).Provider, union)
	wantEqual(t, "Validate", s.Validate(t.Context()), nil)

	required.Type = tftypes.Number
	wantError(t, s.Validate(t.Context()), `shared: string in "a", number in "b"`)
}

func TestProviderMeta(t *testing.T) {
	x, y, both := schemaOf(optional("x")), schemaOf(optional("y")), schemaOf(optional("x"), optional("y"))
	given := map[string]string{"x": "1", "y": "2"}
	type values = []*tfprotov6.DynamicValue
	for name, test := range map[string]struct {
		merge        bool
		a, b, served *tfprotov6.Schema
		want         values
	}{
		"one has an empty schema": {a: schemaOf(), b: x, served: x, want: values{nil, object(x, given)}},
		"one has none":            {a: x, served: x, want: values{object(x, given), nil}},
		"both have it":            {a: x, b: x, served: x, want: values{object(x, given), object(x, given)}},
		"merged":                  {merge: true, a: x, b: y, served: both, want: values{object(x, given), object(y, given)}},
	} {
		t.Run(name, func(t *testing.T) {
			eachRPC(t, []string{"ReadResource", "PlanResourceChange", "ApplyResourceChange", "ReadDataSource"}, func(t *testing.T, rpc string) {
				a, b := twoFakes()
				a.ProviderMeta, b.ProviderMeta = test.a, test.b
				received := record(rpc, "ProviderMeta", a, b)
				s := newMux(t, mux.Options{MergeProviderSchemas: test.merge}, a, b)

				// No schema call comes first, as in all but a CLI's first process.
				wantSuccess(t, sendWith(t, s, rpc, "t_a", "ProviderMeta", object(test.served, given)))
				wantSuccess(t, sendWith(t, s, rpc, "t_b", "ProviderMeta", object(test.served, given)))
				wantEqual(t, "received", *received, test.want)
				wantEqual(t, "served", must(s.GetProviderSchema(t.Context(), nil)).ProviderMeta, test.served)
				wantEqual(t, "Validate", s.Validate(t.Context()), nil)
			})
		})
	}

	a, b := twoFakes()
	a.ProviderMeta, b.ProviderMeta = x, y
	wantError(t, newMux(t, mux.Options{}, a, b).Validate(t.Context()), "different provider_meta schemas", `x: declared in "a", missing in "b"`)
}

func TestMuxDefersForABorrowerUntilItIsConfiguredAgain(t *testing.T) {
	lender, borrower := twoFakes()
	plan := lender.On.PlanResourceChange
	lender.On.PlanResourceChange = func(context.Context, *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
		return &tfprotov6.PlanResourceChangeResponse{Deferred: &tfprotov6.Deferred{}}, nil
	}
	s := must(tf6muxserver.New(mux.Options{}, tf6muxserver.V6("a", lender.Factory), tf6muxserver.V6("b", borrower.Factory).WithoutConfig()))
	configure := func(allowed bool) {
		must(s.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{ClientCapabilities: &tfprotov6.ConfigureProviderClientCapabilities{DeferralAllowed: allowed}}))
	}
	wantDeferrals := func(want bool) {
		t.Helper()
		for _, rpc := range routedRPCs { // every one that can be deferred
			o := rpctest.Call(t.Context(), s, rpc, "t_b")
			_, deferrable := o.Resp.Elem().Type().FieldByName("Deferred")
			wantEqual(t, rpc, o.Fields["Deferred.Reason"] == "PROVIDER_CONFIG_UNKNOWN", want && deferrable)
		}
	}

	configure(false)
	wantEqual(t, "questions to a lender that may not defer", lender.Count("PlanResourceChange"), 0)
	configure(true)
	wantEqual(t, "times that the borrower was configured", borrower.Count("ConfigureProvider"), 1)
	wantDeferrals(true)
	lender.On.PlanResourceChange = plan
	configure(true)
	wantDeferrals(false)
}
