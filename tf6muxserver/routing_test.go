package tf6muxserver_test

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

func TestEveryRPCReachesItsOwnerWhole(t *testing.T) {
	eachRPC(t, routedRPCs, func(t *testing.T, rpc string) {
		// One name, which "b" has in this RPC's namespace and "a" in every other.
		kind := rpctest.KindOf(rpc)
		a, b := fake6.New(rpctest.Types("t")), fake6.New(fake6.Types{kind: {"t"}})
		delete(a.Types, kind)
		s := newMux(t, mux.Options{}, a, b)

		var received, answered reflect.Value
		rpctest.Script(&b.On, rpc, func(req, resp reflect.Value) reflect.Value {
			received, answered = req, rpctest.Fill(resp, 2, 0)
			return answered
		})
		req := rpctest.Fill(rpctest.NewRequest(s, rpc, ""), 1, 0)
		rpctest.Aim(req, "t")
		if move, ok := req.Interface().(*tfprotov6.MoveResourceStateRequest); ok {
			move.SourceTypeName = "unknown_to_us"
		}
		o := rpctest.Send(t.Context(), s, rpc, req)

		wantEqual(t, "calls to the owner", b.Count(rpc), 1)
		wantEqual(t, "calls to the other", a.Count(rpc), 0)
		wantEqual(t, "response", o.Fields, rpctest.Flatten(answered))
		// Passing by pointer is what carries the fields of a newer plugin-go.
		if !strings.HasSuffix(req.Type().String(), "Stream") && received.Pointer() != req.Pointer() {
			t.Error("the request was copied")
		}
		if !strings.HasSuffix(answered.Type().String(), "Stream") && o.Resp.Pointer() != answered.Pointer() {
			t.Error("the response was copied")
		}
	})
}

func TestUnknownType(t *testing.T) {
	summaries := map[mux.Kind]string{
		mux.Resource: "Resource", mux.DataSource: "Data Source", mux.EphemeralResource: "Ephemeral Resource", mux.ListResource: "List Resource",
		mux.Function: "Function", mux.Action: "Action", mux.StateStore: "State Store",
	}
	eachRPC(t, routedRPCs, func(t *testing.T, rpc string) {
		a, b := twoFakes()
		o := rpctest.Call(t.Context(), newMux(t, mux.Options{}, a, b), rpc, "nothing_like_it")
		kind := rpctest.KindOf(rpc)
		wantEqual(t, "errors", o.Errors, []string{summaries[kind] + " Not Implemented: This provider has no " + kind.String() + ` named "nothing_like_it".`})
	})
}

func TestUnknownTypeHints(t *testing.T) {
	s := newMux(t, mux.Options{}, fake6.New(fake6.Types{
		mux.Resource:   {"files_file", "files_files", "files_note"},
		mux.DataSource: {"files_index"}, mux.Action: {"files_index"},
	}))
	for typed, hint := range map[string]string{
		"files_index":  "It has that name as another kind: data source, action.",
		"files_fiel":   `Did you mean "files_file"?`,
		"files_filess": `Did you mean "files_files"?`,
		" Files_Note":  `Did you mean "files_note"?`,
	} {
		wantReported(t, rpctest.Call(t.Context(), s, "ReadResource", typed), hint)
	}
}

func TestEveryCapabilityIsAnnouncedWhateverTheMembersLack(t *testing.T) {
	a, b := twoFakes()
	b.Capabilities = nil
	want := &tfprotov6.ServerCapabilities{GetProviderSchemaOptional: true, MoveResourceState: true, PlanDestroy: true, GenerateResourceConfig: true}
	wantEqual(t, "with the schema", must(newMux(t, mux.Options{}, a, b).GetProviderSchema(t.Context(), nil)).ServerCapabilities, want)
	wantEqual(t, "with the metadata", must(newMux(t, mux.Options{}, a, b).GetMetadata(t.Context(), nil)).ServerCapabilities, want)
}

func TestFallbacksForMissingCapabilities(t *testing.T) {
	a, b := twoFakes()
	b.Capabilities = &tfprotov6.ServerCapabilities{GetProviderSchemaOptional: true}
	s := newMux(t, mux.Options{}, a, b)

	for _, name := range []string{"t_a", "t_b"} {
		req := &tfprotov6.PlanResourceChangeRequest{TypeName: name, ProposedNewState: null, PriorPrivate: []byte("private")}
		wantEqual(t, "destroy plan", must(s.PlanResourceChange(t.Context(), req)), &tfprotov6.PlanResourceChangeResponse{PlannedState: null, PlannedPrivate: []byte("private")})
	}
	wantEqual(t, "destroy plans by member", []int{a.Count("PlanResourceChange"), b.Count("PlanResourceChange")}, []int{1, 0})

	wantReported(t, rpctest.Call(t.Context(), s, "MoveResourceState", "t_b"), "Move Resource State Not Supported", `"t_b" in "b"`)
	wantEqual(t, "moves", b.Count("MoveResourceState"), 0)
}

func TestSchemaComesFirstWhereItIsNotOptional(t *testing.T) {
	eachRPC(t, allRPCs, func(t *testing.T, rpc string) {
		a, b := twoFakes()
		b.Capabilities.GetProviderSchemaOptional = false
		b.Before = func(_ context.Context, call fake6.Call) error {
			if call.RPC != "GetMetadata" && call.RPC != "StopProvider" && b.Count("GetProviderSchema") == 0 {
				t.Errorf("%s came before the schema", call.RPC)
			}
			return nil
		}
		s := newMux(t, mux.Options{}, a, b)
		wantSuccess(t, rpctest.Call(t.Context(), s, rpc, "t_b"))
		wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b"))
		wantEqual(t, "schema calls", b.Count("GetProviderSchema"), 1)
	})
}

// echo is a member that allocates nothing in ReadResource.
type echo struct {
	*fake6.Server
	resp tfprotov6.ReadResourceResponse
}

func (e *echo) ReadResource(context.Context, *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return &e.resp, nil
}

func TestRoutedCallAllocatesOnlyItsLogFields(t *testing.T) {
	withoutLogVariables(t)
	member := &echo{Server: fake6.New(rpctest.Types("t"))}
	s := must(tf6muxserver.NewMuxServer(t.Context(), func() tfprotov6.ProviderServer { return member }))
	req, name := &tfprotov6.ReadResourceRequest{TypeName: "t", ProviderMeta: null}, t.Name()

	var tagged context.Context
	fields := testing.AllocsPerRun(100, func() { tagged = tfsdklog.SetField(tflog.SetField(t.Context(), "field", name), "field", name) })
	if call := testing.AllocsPerRun(100, func() { must(s.ReadResource(t.Context(), req)) }); call > fields || tagged == nil {
		t.Errorf("a routed call makes %v allocations, and the two log fields alone %v", call, fields)
	}
}
