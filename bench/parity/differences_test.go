package parity

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
)

type fake = fake6.Server

func fails(rpc string, err error) func(a, b *fake) {
	return func(_, b *fake) {
		b.Before = func(_ context.Context, call fake6.Call) error {
			if call.RPC != rpc {
				return nil
			}
			if err == nil {
				panic("kaboom")
			}
			return err
		}
	}
}

func declare(f *fake, attribute tfprotov6.SchemaAttribute, maxItems int64) {
	attribute.Name, attribute.Type = "x", tftypes.String
	f.Provider.Block = &tfprotov6.SchemaBlock{
		Attributes: []*tfprotov6.SchemaAttribute{&attribute},
		BlockTypes: []*tfprotov6.SchemaNestedBlock{{TypeName: "y", MaxItems: maxItems, Block: &tfprotov6.SchemaBlock{}}},
	}
}

// outcome sums up a call in a word or two.
func outcome(ctx context.Context, server rpctest.Server, rpc string) (word string) {
	defer func() {
		if recover() != nil {
			word = "crash"
		}
	}()
	switch o := rpctest.Call(ctx, server, rpc, "t_b"); {
	case o.Err != nil:
		return "Go error"
	case o.Resp.IsNil():
		return "nil"
	case len(o.Errors) > 0:
		return "error"
	case len(o.Warnings) > 0:
		return fmt.Sprint(len(o.Warnings), " warning")
	}
	return "success"
}

// Each row in which the two differ is in docs/switching.md.
func TestMembersThatAreNotHealthy(t *testing.T) {
	type attribute = tfprotov6.SchemaAttribute
	broken, unimplemented := errors.New("broken"), status.Error(codes.Unimplemented, "unknown method")
	for _, test := range []struct {
		name, rpc    string
		spoil        func(a, b *fake)
		theirs, ours string
	}{
		{name: "a panic", rpc: "ReadResource", spoil: fails("ReadResource", nil), theirs: "crash", ours: "error"},
		{name: "a nil response", rpc: "ReadResource", spoil: func(_, b *fake) { b.Silent = []string{"ReadResource"} }, theirs: "nil", ours: "error"},
		{name: "a Go error from a read", rpc: "ReadResource", spoil: fails("ReadResource", broken), theirs: "Go error", ours: "Go error"},
		{name: "a Go error from an apply", rpc: "ApplyResourceChange", spoil: fails("ApplyResourceChange", broken), theirs: "Go error", ours: "error"},
		{name: "a Go error from a broadcast", rpc: "ConfigureProvider", spoil: fails("ConfigureProvider", broken), theirs: "Go error", ours: "error"},
		{name: "a Go error from a stop", rpc: "StopProvider", spoil: fails("StopProvider", broken), theirs: "Go error", ours: "error"},
		{name: "no GetMetadata", rpc: "ReadResource", spoil: fails("GetMetadata", unimplemented), theirs: "success", ours: "success"},
		{name: "a failing GetMetadata", rpc: "ReadResource", spoil: fails("GetMetadata", broken), theirs: "Go error", ours: "success"},
		{name: "no GetFunctions", rpc: "GetFunctions", spoil: fails("GetFunctions", unimplemented), theirs: "Go error", ours: "success"},
		{name: "no identities", rpc: "GetResourceIdentitySchemas", spoil: fails("GetResourceIdentitySchemas", unimplemented), theirs: "Go error", ours: "success"},
		{name: "empty metadata", rpc: "ReadResource", spoil: func(_, b *fake) { b.On.GetMetadata = nil }, theirs: "error", ours: "success"},
		{name: "no move capability", rpc: "MoveResourceState", spoil: func(_, b *fake) { b.Capabilities.MoveResourceState = false }, theirs: "success", ours: "error"},
		{name: "another type is claimed twice", rpc: "ReadResource", spoil: func(a, b *fake) { b.Types[mux.Action] = a.Types[mux.Action] }, theirs: "error", ours: "success"},
		{name: "no provider schema", rpc: "GetProviderSchema", spoil: func(a, b *fake) { declare(a, attribute{}, 0); b.Provider = nil }, theirs: "success", ours: "success"},
		{name: "a different flag", rpc: "GetProviderSchema", spoil: func(a, b *fake) { declare(a, attribute{Sensitive: true}, 0); declare(b, attribute{}, 0) }, theirs: "error", ours: "error"},
		{name: "a different description", rpc: "GetProviderSchema", spoil: func(a, b *fake) { declare(a, attribute{Description: "Text."}, 0); declare(b, attribute{}, 0) }, theirs: "error", ours: "1 warning"},
		{name: "one item limit", rpc: "GetProviderSchema", spoil: func(a, b *fake) { declare(a, attribute{}, 0); declare(b, attribute{}, 1) }, theirs: "success", ours: "success"},
		{name: "two item limits", rpc: "GetProviderSchema", spoil: func(a, b *fake) { declare(a, attribute{}, 2); declare(b, attribute{}, 1) }, theirs: "success", ours: "1 warning"},
		{name: "provider_meta in one", rpc: "GetProviderSchema", spoil: func(a, b *fake) {
			declare(b, attribute{}, 0)
			a.ProviderMeta, b.ProviderMeta, b.Provider = a.Provider, b.Provider, a.Provider
		}, theirs: "error", ours: "success"},
		{name: "the same warning twice", rpc: "ValidateProviderConfig", spoil: func(a, b *fake) {
			a.On.ValidateProviderConfig = func(context.Context, *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
				return &tfprotov6.ValidateProviderConfigResponse{Diagnostics: []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityWarning}}}, nil
			}
			b.On.ValidateProviderConfig = a.On.ValidateProviderConfig
		}, theirs: "2 warning", ours: "1 warning"},
	} {
		var got [2]string
		for i, ours := range []bool{false, true} {
			a, b, _ := members6()
			test.spoil(a, b)
			got[i] = outcome(t.Context(), mux6(t.Context(), ours, a, b), test.rpc)
		}
		if want := [2]string{test.theirs, test.ours}; got != want {
			t.Errorf("%s: theirs and ours give %q, want %q", test.name, got, want)
		}
	}
}

func TestConfigGenerationIsAlwaysAnnounced(t *testing.T) {
	for _, ours := range []bool{false, true} {
		a, b, _ := members6()
		b.Capabilities.GenerateResourceConfig = false
		resp := must(mux6(t.Context(), ours, a, b).GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
		if !resp.ServerCapabilities.GenerateResourceConfig {
			t.Errorf("ours is %t, and it is not announced", ours)
		}
	}
}

// A provider that works there must work here, whichever RPC one member mishandles.
func TestNoFaultIsWorseHere(t *testing.T) {
	rpcs := rpctest.RPCs(&fake{})
	for _, spoilt := range rpcs {
		for name, spoil := range map[string]func(a, b *fake){
			"no response": func(_, b *fake) { b.Silent = []string{spoilt} },
			"a Go error":  fails(spoilt, errors.New("broken")),
		} {
			for _, rpc := range []string{spoilt, "ReadResource"} {
				var got [2]string
				for i, ours := range []bool{false, true} {
					a, b, _ := members6()
					spoil(a, b)
					got[i] = outcome(t.Context(), mux6(t.Context(), ours, a, b), rpc)
				}
				if got[0] == "success" && got[1] != "success" {
					t.Errorf("with %s from %s, %s gives %q here", name, spoilt, rpc, got[1])
				}
			}
		}
	}
}

func TestAdaptersHaveTheSameMethods(t *testing.T) {
	for name, build := range subjects {
		theirs, _ := build(t.Context(), false)
		ours, _ := build(t.Context(), true)
		for method := range reflect.TypeOf(theirs).Methods() {
			if !reflect.ValueOf(ours).MethodByName(method.Name).IsValid() {
				t.Errorf("%s lacks %s", name, method.Name)
			}
		}
	}
}

func TestPreparedConfigIsAlwaysTheRequests(t *testing.T) {
	config := &tfprotov6.DynamicValue{JSON: []byte("{}")}
	for _, ours := range []bool{false, true} {
		a, b, _ := members6()
		resp := must(mux6(t.Context(), ours, a, b).ValidateProviderConfig(t.Context(), &tfprotov6.ValidateProviderConfigRequest{Config: config}))
		if resp.PreparedConfig != config {
			t.Errorf("ours is %t, and the prepared configuration is %v", ours, resp.PreparedConfig)
		}
	}
}

func TestDestroyIsPlannedForAMemberThatCannot(t *testing.T) {
	null := &tfprotov6.DynamicValue{MsgPack: []byte{0xc0}}
	for _, ours := range []bool{false, true} {
		a, b, _ := members6()
		b.Capabilities.PlanDestroy = false
		resp := must(mux6(t.Context(), ours, a, b).PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{TypeName: "t_b", ProposedNewState: null}))
		if resp.PlannedState != null || b.Count("PlanResourceChange") > 0 {
			t.Errorf("ours is %t, and the plan is %v after the calls %v", ours, resp.PlannedState, b.Calls())
		}
	}
}
