package tf6muxserver_test

// A resource "t" of strings, and a small stand-in for the CLI.

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

type (
	planRequest  = tfprotov6.PlanResourceChangeRequest
	planResponse = tfprotov6.PlanResourceChangeResponse
	readRequest  = tfprotov6.ReadResourceRequest
	readResponse = tfprotov6.ReadResourceResponse
	arguments    = map[string]string
)

// unknown stands for an unknown value among arguments.
const unknown = "(unknown)"

func argumentsOf(schema *tfprotov6.Schema, encoded *tfprotov6.DynamicValue) arguments {
	var values map[string]tftypes.Value
	given := arguments{}
	if err := must(encoded.Unmarshal(schema.ValueType())).As(&values); err != nil {
		panic(err)
	}
	for name, v := range values {
		text := unknown
		if _ = v.As(&text); !v.IsNull() {
			given[name] = text
		}
	}
	return given
}

// replacing returns a member whose resource "t" says that the named attributes force a
// replacement, whether they change or not.
func replacing(schema *tfprotov6.Schema, names ...string) *fake6.Server {
	fake := fake6.New(fake6.Types{mux.Resource: {"t"}})
	fake.Schemas = map[string]*tfprotov6.Schema{"t": schema}
	fake.On.PlanResourceChange = func(_ context.Context, req *planRequest) (*planResponse, error) {
		resp := &planResponse{PlannedState: req.ProposedNewState, PlannedPrivate: req.PriorPrivate}
		for _, name := range names {
			resp.RequiresReplace = append(resp.RequiresReplace, pathTo(name))
		}
		return resp, nil
	}
	return upgradingWith(fake, nil)
}

// upgradingWith makes a member's upgrade store some values, and keep the others.
func upgradingWith(fake *fake6.Server, stores arguments) *fake6.Server {
	fake.On.UpgradeResourceState = func(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
		var stored arguments
		err := json.Unmarshal(req.RawState.JSON, &stored)
		maps.Copy(stored, stores)
		return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: object(fake.Schemas[req.TypeName], stored)}, err
	}
	return fake
}

// reading makes a member's Read store some values, and keep the others.
func reading(fake *fake6.Server, stores arguments) *fake6.Server {
	fake.On.ReadResource = func(_ context.Context, req *readRequest) (*readResponse, error) {
		state := argumentsOf(fake.Schemas[req.TypeName], req.CurrentState)
		maps.Copy(state, stores)
		return &readResponse{NewState: object(fake.Schemas[req.TypeName], state), Private: req.Private}, nil
	}
	return fake
}

// planning lets edit change each plan of a member.
func planning(fake *fake6.Server, edit func(*planRequest, *planResponse)) *fake6.Server {
	usual := fake.On.PlanResourceChange
	fake.On.PlanResourceChange = func(ctx context.Context, req *planRequest) (*planResponse, error) {
		resp, err := usual(ctx, req)
		edit(req, resp)
		return resp, err
	}
	return fake
}

// An instance is what a state file holds of one object.
type instance struct {
	name    string // "t" if left out
	version int64
	state   arguments
	private []byte
}

// A run is one provider process, and the schema that it serves.
type run struct {
	*testing.T
	server *tf6muxserver.Server
	schema *tfprotov6.Schema
}

// upgrade loads an object. Like the CLI, it first takes out what the schema lacks.
func (r run) upgrade(o instance) (instance, string) {
	o.name = cmp.Or(o.name, "t")
	raw := &tfprotov6.RawState{JSON: must(json.Marshal(argumentsOf(r.schema, object(r.schema, o.state))))}
	resp := must(r.server.UpgradeResourceState(r.Context(), &tfprotov6.UpgradeResourceStateRequest{TypeName: o.name, Version: o.version, RawState: raw}))
	if resp.UpgradedState != nil {
		o.version, o.state = r.schema.Version, argumentsOf(r.schema, resp.UpgradedState)
	}
	return o, proto6.ErrorText(resp.Diagnostics)
}

func (r run) read(o instance) (instance, string) {
	resp := must(r.server.ReadResource(r.Context(), &readRequest{TypeName: o.name, CurrentState: object(r.schema, o.state), Private: o.private}))
	if resp.NewState != nil {
		o.state, o.private = argumentsOf(r.schema, resp.NewState), resp.Private
	}
	return o, proto6.ErrorText(resp.Diagnostics)
}

// refresh returns the object as a refresh would save it.
func (r run) refresh(o instance) instance {
	r.Helper()
	o, upgrading := r.upgrade(o)
	o, reading := r.read(o)
	wantEqual(r.T, "errors of the refresh", upgrading+reading, "")
	return o
}

// plan plans a change to an object that is loaded already. The id is computed.
func (r run) plan(o instance, config arguments) *planResponse {
	proposed := arguments{}
	if maps.Copy(proposed, config); o.state["id"] != "" {
		proposed["id"] = o.state["id"]
	}
	req := &planRequest{
		TypeName: cmp.Or(o.name, "t"), PriorState: null, PriorPrivate: o.private, Config: object(r.schema, config), ProposedNewState: object(r.schema, proposed),
		PriorIdentity: &tfprotov6.ResourceIdentityData{IdentityData: null},
	}
	if o.state != nil {
		req.PriorState = object(r.schema, o.state)
	}
	return must(r.server.PlanResourceChange(r.Context(), req))
}

func (r run) apply(o instance, config arguments) instance {
	r.Helper()
	plan := r.plan(o, config)
	req := &tfprotov6.ApplyResourceChangeRequest{TypeName: cmp.Or(o.name, "t"), PriorState: null, Config: object(r.schema, config), PlannedState: plan.PlannedState, PlannedPrivate: plan.PlannedPrivate}
	if o.state != nil {
		req.PriorState = object(r.schema, o.state)
	}
	resp := must(r.server.ApplyResourceChange(r.Context(), req))
	wantEqual(r.T, "errors of the apply", proto6.ErrorText(append(plan.Diagnostics, resp.Diagnostics...)), "")
	return instance{o.name, r.schema.Version, argumentsOf(r.schema, resp.NewState), resp.Private}
}
