// Package fakepair is a migrating type whose two implementations a test scripts, in values
// and not in RPCs.
package fakepair

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

// Name is that of the type.
const Name = "fake_thing"

// Schema is that of both implementations.
var Schema = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{
	Attributes: []*tfprotov6.SchemaAttribute{
		{Name: "id", Type: tftypes.String, Computed: true},
		{Name: "size", Type: tftypes.Number, Computed: true},
		{Name: "name", Type: tftypes.String, Required: true},
		{Name: "text", Type: tftypes.String, Optional: true},
		{Name: "zone", Type: tftypes.String, Optional: true, Computed: true},
		{Name: "secret", Type: tftypes.String, Optional: true, Sensitive: true},
		{Name: "tags", Type: tftypes.Map{ElementType: tftypes.String}, Optional: true},
	},
	BlockTypes: []*tfprotov6.SchemaNestedBlock{{
		TypeName: "rule",
		Nesting:  tfprotov6.SchemaNestedBlockNestingModeList,
		Block: &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{
			{Name: "port", Type: tftypes.Number, Required: true},
			{Name: "note", Type: tftypes.String, Optional: true},
		}},
	}},
}}

// A Call is one to an implementation. Its result starts as a success that changes nothing.
type Call struct {
	Step          neutral.Step
	Prior, Config value.Value

	State    value.Value
	Replaces []string // top-level attributes
	Error    string
}

// A Script edits the result of each call. It may be nil.
type Script func(*Call)

// New returns the members of a mux in which the type migrates from "old" to "port".
func New(t *testing.T, kind mux.Kind, old, port Script, accept ...string) (neutral.Members, router.Key) {
	t.Helper()
	member := func(name string) tf6muxserver.Member {
		server := fake6.New(fake6.Types{kind: {Name}})
		server.Schemas = map[string]*tfprotov6.Schema{Name: Schema}
		return tf6muxserver.V6(name, server.Factory)
	}
	migration := mux.Migration{Kind: kind, Name: Name, From: "old", To: "port", Accept: accept}
	options := mux.Options{Migrations: []mux.Migration{migration}}
	server, err := tf6muxserver.New(options, member("old"), member("port"))
	if err != nil {
		t.Fatal(err)
	}
	view, err := inspect.Open(server)
	if err != nil {
		t.Fatal(err)
	}

	members := view.Members
	members.Send = func(ctx context.Context, m *router.Member, key router.Key, req neutral.Request) neutral.Answer {
		shape, err := view.Of(m, key).Shape(ctx)
		if err != nil {
			return neutral.Answer{Err: err}
		}
		if m.Name == "port" {
			return port.answer(shape, req)
		}
		answer := old.answer(shape, req)
		answer.Legacy = true
		return answer
	}
	return members, router.Key{Kind: kind, Name: Name}
}

func (script Script) answer(shape *value.Shape, req neutral.Request) neutral.Answer {
	call := &Call{Step: req.Step, Prior: decoded(req.Prior), Config: decoded(req.Config)}
	switch req.Step {
	case neutral.Upgrade:
		call.State = decoded(&value.Encoded{JSON: req.Stored.JSON})
	case neutral.Import:
		call.State = value.Value{}.With("id", value.Text(req.ImportID))
	case neutral.Plan, neutral.Apply:
		call.State = decoded(req.Proposed)
	case neutral.Read:
		call.State = call.Prior
		if req.Config != nil {
			call.State = call.Config
		}
	default:
	}
	if script != nil {
		script(call)
	}

	answer := neutral.Answer{State: shape.Encode(shape.State(call.State))}
	for _, name := range call.Replaces {
		answer.RequiresReplace = append(answer.RequiresReplace, tftypes.NewAttributePath().WithAttributeName(name))
	}
	if call.Error != "" {
		answer.Messages = []fault.Message{{Summary: call.Error}}
	}
	return answer
}

func decoded(encoded *value.Encoded) value.Value {
	v, err := value.Decode(encoded)
	if err != nil {
		panic(err)
	}
	return v
}

// Value parses JSON, in which "?" stands for an unknown value. No text at all is null.
func Value(json string) value.Value {
	if json == "" {
		return value.Value{}
	}
	return withUnknowns(value.Root(nil), decoded(&value.Encoded{JSON: []byte(json)}))
}

func withUnknowns(path *value.Path, v value.Value) value.Value {
	if v.Text == "?" {
		return value.Value{Kind: value.Unknown}
	}
	return value.MapParts(path, v, withUnknowns)
}
