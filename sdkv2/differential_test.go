package sdkv2_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// requestFor fills in a request of any RPC, by the names of its fields.
func requestFor(typ reflect.Type, name string, schemas *tfprotov5.GetProviderSchemaResponse) reflect.Value {
	s := schemas.ResourceSchemas[name]
	if strings.Contains(typ.String(), "DataSource") {
		s = schemas.DataSourceSchemas[name]
	}
	if s == nil || strings.Contains(typ.String(), "Provider") {
		s = schemas.Provider
	}
	before, after := object(s, map[string]string{"id": "it", "name": "before"}), object(s, map[string]string{"id": "it", "name": "after"})
	config := object(s, map[string]string{"name": "after"})

	req := reflect.New(typ.Elem())
	for field, value := range map[string]any{
		"TypeName": name, "TargetTypeName": name, "ActionType": name, "Name": name, "ID": "it",
		"Config": config, "State": before, "CurrentState": before, "PriorState": before, "ProposedNewState": after, "PlannedState": after,
		"ProviderMeta": object(schemas.ProviderMeta, map[string]string{"module": "shop"}),
		"RawState":     &tfprotov5.RawState{JSON: []byte(`{"id": "it"}`)}, "RawIdentity": &tfprotov5.RawState{JSON: []byte(`{"key": "it"}`)},
	} {
		if f := req.Elem().FieldByName(field); f.IsValid() {
			f.Set(reflect.ValueOf(value))
		}
	}
	return req
}

// outcome returns a call's response, a stream's items, or the panic.
func outcome(ctx context.Context, server tfprotov5.ProviderServer, rpc string, req reflect.Value) (result any) {
	defer func() {
		if value := recover(); value != nil {
			result = fmt.Sprint("panic: ", value)
		}
	}()
	switch resp := reflect.ValueOf(server).MethodByName(rpc).Call([]reflect.Value{reflect.ValueOf(ctx), req})[0].Interface().(type) {
	case *tfprotov5.ListResourceServerStream:
		return slices.Collect(resp.Results)
	case *tfprotov5.InvokeActionServerStream:
		return slices.Collect(resp.Events)
	default:
		return resp
	}
}

var sameResponse = []cmp.Option{
	cmp.Comparer(func(a, b tftypes.Type) bool { return a == nil && b == nil || a != nil && b != nil && a.Equal(b) }),
	cmpopts.SortSlices(func(a, b tfprotov5.ResourceMetadata) bool { return a.TypeName < b.TypeName }),
	cmpopts.SortSlices(func(a, b tfprotov5.DataSourceMetadata) bool { return a.TypeName < b.TypeName }),
}

// compareEveryCall makes every RPC that leaves the provider as it is, about each type, all at once.
func compareEveryCall(t *testing.T, plain, lazy tfprotov5.ProviderServer) {
	t.Helper()
	schemas, typ := schemasOf(t, plain), reflect.TypeOf(plain)
	var calls sync.WaitGroup
	count := 0
	for i := range typ.NumMethod() {
		method := typ.Method(i)
		if method.Type.NumIn() != 3 || method.Name == "ConfigureProvider" || method.Name == "StopProvider" {
			continue
		}
		count++
		for _, name := range []string{"t_thing", "t_part", "t_legacy", "t_own", "t_unknown"} {
			calls.Go(func() {
				call := func(server tfprotov5.ProviderServer) any {
					return outcome(t.Context(), server, method.Name, requestFor(method.Type.In(2), name, schemas))
				}
				if diff := cmp.Diff(call(plain), call(lazy), sameResponse...); diff != "" {
					t.Errorf("%s of %s (-SDKv2 +ours):\n%s", method.Name, name, diff)
				}
			})
		}
	}
	if calls.Wait(); count != 26 {
		t.Errorf("compared %d RPCs, want all 28 but two", count)
	}
}

func TestServerBehavesAsSDKv2sOwn(t *testing.T) {
	theirs, ours := newFixture(), newFixture()
	plain, lazy := theirs.eager(), ours.lazy()
	configure := func(region string) func() {
		return func() {
			req := &tfprotov5.ConfigureProviderRequest{
				TerraformVersion: "1." + region, Config: object(schemasOf(t, plain).Provider, map[string]string{"region": region}),
				ClientCapabilities: &tfprotov5.ConfigureProviderClientCapabilities{DeferralAllowed: true},
			}
			if diff := cmp.Diff(must(plain.ConfigureProvider(t.Context(), req)), must(lazy.ConfigureProvider(t.Context(), req))); diff != "" {
				t.Errorf("ConfigureProvider (-SDKv2 +ours):\n%s", diff)
			}
		}
	}

	for _, stage := range []struct {
		name  string
		enter func()
		trace string // that a read then leaves, which shows that the stage has taken effect
	}{
		{name: "unconfigured", enter: func() {}, trace: "<nil> in shop"},
		{name: "configured", enter: configure("south"), trace: "south under 1.south in shop"},
		{name: "deferred", enter: configure("later"), trace: "before"},
		{name: "configured again", enter: configure("east"), trace: "east under"},
		{name: "a failure to configure", enter: configure("nowhere"), trace: "east under"},
		{name: "a meta set by hand", enter: func() { theirs.SetMeta("by hand"); ours.SetMeta("by hand") }, trace: "by hand"},
		{name: "a new server, as in an acceptance test", enter: func() { plain, lazy = theirs.GRPCProvider(), ours.lazy() }, trace: "by hand"},
		{name: "that one configured", enter: configure("west"), trace: "west under"},
	} {
		t.Run(stage.name, func(t *testing.T) {
			stage.enter()
			compareEveryCall(t, plain, lazy)
			req := requestFor(reflect.TypeFor[*tfprotov5.ReadResourceRequest](), "t_thing", schemasOf(t, plain))
			if resp := outcome(t.Context(), lazy, "ReadResource", req).(*tfprotov5.ReadResourceResponse); !strings.Contains(string(resp.NewState.MsgPack), stage.trace) {
				t.Errorf("a read gave %q, want %q in it", resp.NewState.MsgPack, stage.trace)
			}
		})
	}

	if ours.stopped.Err() != nil {
		t.Error("the stop context has ended before any stop")
	}
	if diff := cmp.Diff(must(plain.StopProvider(t.Context(), nil)), must(lazy.StopProvider(t.Context(), nil))); diff != "" {
		t.Errorf("StopProvider (-SDKv2 +ours):\n%s", diff)
	}
	<-ours.stopped.Done()
	compareEveryCall(t, plain, lazy)
}

func TestImportReturnsOtherTypesThatWereNotBuilt(t *testing.T) {
	for _, name := range []string{"t_thing", "t_legacy"} {
		resp := must(newFixture().lazy().ImportResourceState(t.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: name, ID: "it"}))
		if len(resp.ImportedResources) != 2 || resp.ImportedResources[1].TypeName != "t_part" {
			t.Errorf("%s: got %v and %s", name, resp.ImportedResources, errorText(resp.Diagnostics))
		}
	}
}

// With SDKv2's own server, validation reads nothing that ConfigureProvider writes.
func TestValidationDoesNotRaceWithConfigure(t *testing.T) {
	server := newFixture().lazy()
	schemas := schemasOf(t, server)
	var calls sync.WaitGroup
	for _, rpc := range []string{"ConfigureProvider", "ValidateResourceTypeConfig", "ValidateDataSourceConfig", "PrepareProviderConfig", "GetMetadata"} {
		calls.Go(func() {
			req := requestFor(reflect.ValueOf(server).MethodByName(rpc).Type().In(1), "t_thing", schemas)
			if diagnostics := reflect.ValueOf(outcome(t.Context(), server, rpc, req)).Elem().FieldByName("Diagnostics"); diagnostics.Len() > 0 {
				t.Errorf("%s: %s", rpc, errorText(diagnostics.Interface().([]*tfprotov5.Diagnostic)))
			}
		})
	}
	calls.Wait()
}
