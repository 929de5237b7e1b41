package tf6muxserver_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/providermux/providermux/internal/testing/fake5"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

// wantSafeAnswer checks that a routed call's response holds its error and no more.
func wantSafeAnswer(t *testing.T, o rpctest.Outcome) {
	t.Helper()
	wantEqual(t, "number of errors", len(o.Errors), 1)
	for path := range o.Fields {
		if !strings.Contains(path, "Diagnostics") && path != "Error.Text" && path != "Events[0].Type" && !strings.HasPrefix(path, "Capabilities") {
			t.Errorf("%s is set beside the error", path)
		}
	}
}

func TestPanicInAnyRPC(t *testing.T) {
	eachRPC(t, allRPCs, func(t *testing.T, rpc string) {
		a, b := twoFakes()
		b.Before = on(rpc, explode)
		s := must(tf6muxserver.NewMuxServer(t.Context(), a.Factory, b.Factory))

		o := rpctest.Call(t.Context(), s, rpc, "t_b")
		wantReported(t, o, "Provider Panic", rpc, `"*fake6.Server #2"`, "kaboom", "tf6muxserver_test.explode")
		for _, noise := range []string{"panic:", "runtime.", "internal/router", "testing.tRunner"} {
			if strings.Contains(o.Failure(), noise) {
				t.Errorf("the stack shows %s:\n%s", noise, o.Failure())
			}
		}
		if rpctest.KindOf(rpc) != 0 {
			wantText(t, o.Failure(), `"t_b"`)
			wantSafeAnswer(t, o)
			wantSuccess(t, rpctest.Call(t.Context(), s, rpc, "t_a"))
		}
	})
}

func TestNilResponseFromAnyRPC(t *testing.T) {
	eachRPC(t, allRPCs, func(t *testing.T, rpc string) {
		a, b := twoFakes()
		b.Silent = []string{rpc}
		o := rpctest.Call(t.Context(), started(t, a, b), rpc, "t_b")
		if rpc == "ValidateProviderConfig" { // which is no objection
			wantSuccess(t, o)
			return
		}
		wantReported(t, o, rpc, `in "b" returned no response`)
		if rpctest.KindOf(rpc) != 0 {
			wantSafeAnswer(t, o)
		}
	})
}

func TestGoErrorFromAnyRPC(t *testing.T) {
	cause := status.Error(codes.Unavailable, "out to lunch")
	eachRPC(t, allRPCs, func(t *testing.T, rpc string) {
		a, b := twoFakes()
		b.Before = on(rpc, func(context.Context) error { return cause })
		o := rpctest.Call(t.Context(), started(t, a, b), rpc, "t_b")
		wantText(t, o.Failure(), rpc, `in "b"`, "out to lunch")
		switch {
		case rpc == "ApplyResourceChange":
			wantSafeAnswer(t, o)
		case rpctest.KindOf(rpc) == 0:
			wantReported(t, o)
		case !errors.Is(o.Err, cause) || status.Code(o.Err) != codes.Unavailable:
			t.Errorf("got %v, want the member's error and status", o.Err)
		}
	})
}

func TestNilRequestToAnyRPC(t *testing.T) {
	eachRPC(t, allRPCs, func(t *testing.T, rpc string) {
		a, b := twoFakes()
		s := newMux(t, mux.Options{}, a, b)
		typ := rpctest.NewRequest(s, rpc, "").Type()
		if o := rpctest.Send(t.Context(), s, rpc, reflect.Zero(typ)); typ.Elem().NumField() == 0 {
			wantSuccess(t, o)
		} else {
			wantReported(t, o, rpc+" request is nil")
		}
	})
}

func TestNilDiagnosticsAreDropped(t *testing.T) {
	eachRPC(t, allRPCs, func(t *testing.T, rpc string) {
		a, b := twoFakes()
		if _, ok := reflect.ValueOf(b).MethodByName(rpc).Type().Out(0).Elem().FieldByName("Diagnostics"); !ok {
			return // a stream, a function or a stop
		}
		given := []*tfprotov6.Diagnostic{nil, warning("careful"), nil}
		rpctest.Script(&b.On, rpc, func(_, resp reflect.Value) reflect.Value {
			resp.Elem().FieldByName("Diagnostics").Set(reflect.ValueOf(given))
			return resp
		})
		o := rpctest.Call(t.Context(), newMux(t, mux.Options{}, a, b), rpc, "t_b")
		wantEqual(t, "diagnostics", o.Resp.Elem().FieldByName("Diagnostics").Interface().([]*tfprotov6.Diagnostic), given[1:2])
		wantEqual(t, "the member's slice", given, []*tfprotov6.Diagnostic{nil, warning("careful"), nil})
	})
}

func TestBrokenApplySaysWhatIsLeft(t *testing.T) {
	a, b := twoFakes()
	b.Before = on("ApplyResourceChange", explode)
	s := newMux(t, mux.Options{}, a, b)
	apply := func(name string, prior *tfprotov6.DynamicValue) string {
		return must(s.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{TypeName: name, PriorState: prior})).Diagnostics[0].Detail
	}
	wantText(t, apply("t_b", null), "may exist untracked")
	wantText(t, apply("t_b", &tfprotov6.DynamicValue{JSON: []byte(" null")}), "may exist untracked")
	wantText(t, apply("t_b", object(schemaOf(), nil)), "The state is kept as it was")
	if text := apply("unknown", null); strings.Contains(text, "untracked") {
		t.Errorf("no member was called, yet: %s", text)
	}
}

// Before Terraform 0.15, what the answer holds replaces the stored private data.
func TestFailedApplyCarriesPrivateData(t *testing.T) {
	for name, test := range map[string]struct{ typeName, planned, want string }{
		"a panic":                   {typeName: "t_b", planned: "opaque", want: "opaque"},
		"no route":                  {typeName: "unknown", planned: `{"a":1}`, want: `{"a":1}`},
		"SDKv2's configured values": {typeName: "t_b", planned: `{"_new_extra_shim":{"key":"secret"},"a":1}`, want: `{"a":1}`},
	} {
		a, b := twoFakes()
		b.Before = on("ApplyResourceChange", explode)
		resp := must(started(t, a, b).ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{TypeName: test.typeName, PlannedPrivate: []byte(test.planned)}))
		wantEqual(t, name, string(resp.Private), test.want)
	}
}

func TestPanicValueCannotPassForACrashOfTheCLI(t *testing.T) {
	a, b := twoFakes()
	b.Before = on("ReadResource", func(context.Context) error { panic("panic: again, fatal error: fault") })
	wantReported(t, rpctest.Call(t.Context(), started(t, a, b), "ReadResource", "t_b"), "panic - again, fatal error - fault")
}

func TestMemberWithoutAnOptionalInterface(t *testing.T) {
	bare := struct{ tfprotov6.ProviderServer }{fake6.New(rpctest.Types("t"))}
	s := must(tf6muxserver.New(mux.Options{}, tf6muxserver.V6("bare", func() tfprotov6.ProviderServer { return bare })))
	eachRPC(t, routedRPCs, func(t *testing.T, rpc string) {
		if o := rpctest.Call(t.Context(), s, rpc, "t"); reflect.ValueOf(bare).MethodByName(rpc).IsValid() {
			wantSuccess(t, o)
		} else {
			wantReported(t, o, rpc, `in "bare" is not implemented`)
		}
	})
}

func TestNilPartsOfAProviderSchema(t *testing.T) {
	a, b := twoFakes()
	a.Provider = schemaOf(nil, optional("x"))
	a.Provider.Block.BlockTypes = []*tfprotov6.SchemaNestedBlock{nil, {TypeName: "y"}}
	b.Provider = schemaOf(optional("x"))
	b.Provider.Block.BlockTypes = []*tfprotov6.SchemaNestedBlock{{TypeName: "y", Block: &tfprotov6.SchemaBlock{}}}
	b.ProviderMeta = &tfprotov6.Schema{}
	wantEqual(t, "Validate", newMux(t, mux.Options{}, a, b).Validate(t.Context()), nil)
}

func TestUnboundedProviderSchemasAreRefused(t *testing.T) {
	nested := func(depth int) *tfprotov6.Schema {
		block := &tfprotov6.SchemaBlock{}
		for range depth {
			block = &tfprotov6.SchemaBlock{BlockTypes: []*tfprotov6.SchemaNestedBlock{{TypeName: "inner", Block: block}}}
		}
		return &tfprotov6.Schema{Block: block}
	}
	cyclic := schemaOf()
	cyclic.Block.BlockTypes = []*tfprotov6.SchemaNestedBlock{{TypeName: "x", Block: cyclic.Block}, {TypeName: "y", Block: cyclic.Block}}
	cyclicType := tftypes.Object{AttributeTypes: map[string]tftypes.Type{}}
	cyclicType.AttributeTypes["x"], cyclicType.AttributeTypes["y"] = cyclicType, cyclicType

	call := func(schema *tfprotov6.Schema) rpctest.Outcome {
		a, b := twoFakes()
		a.Provider, b.Provider = schema, schema
		resp := must(newMux(t, mux.Options{}, a, b).GetProviderSchema(t.Context(), nil))
		var o rpctest.Outcome
		for _, d := range resp.Diagnostics {
			o.Errors = append(o.Errors, d.Detail)
		}
		return o
	}
	wantSuccess(t, call(nested(128)))
	for _, schema := range []*tfprotov6.Schema{nested(129), cyclic, schemaOf(&tfprotov6.SchemaAttribute{Name: "x", Type: cyclicType})} {
		wantReported(t, call(schema), `In "b", the schema of the provider block is cyclic or nested more than 128 levels deep`)
	}

	withResource := fake6.New(fake6.Types{mux.Resource: {"t"}})
	withResource.Schemas = map[string]*tfprotov6.Schema{"t": cyclic}
	wantError(t, newMux(t, mux.Options{}, withResource).Validate(t.Context()), `resource "t" is cyclic`)

	foreign := fake5.New(nil)
	foreign.Provider.Block.BlockTypes = []*tfprotov5.SchemaNestedBlock{{Block: foreign.Provider.Block}, {Block: foreign.Provider.Block}}
	wantError(t, must(tf6muxserver.New(mux.Options{}, tf6muxserver.V5("foreign", foreign.Factory))).Validate(t.Context()), `In "foreign"`, "cyclic")
}
