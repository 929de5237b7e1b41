package cases

import (
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

// port is a framework resource that is only ever planned.
type port struct {
	resource.Resource
	schema schema.Schema
}

func (port) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "files_ported"
}

func (p port) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = p.schema
}

func migratingPair(old arguments, ported schema.Schema) func() halves.Pair {
	ported.Attributes["id"] = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	return func() halves.Pair {
		r := &sdk.Resource{Schema: old, CreateContext: sdk.NoopContext, ReadContext: sdk.NoopContext, DeleteContext: sdk.NoopContext}
		if slices.ContainsFunc(slices.Collect(maps.Values(old)), func(s *sdk.Schema) bool { return s.Optional && !s.ForceNew }) {
			r.UpdateContext = sdk.NoopContext
		}
		return halves.Pair{
			SDK:       withResource("files_ported", r),
			Framework: halves.Framework{Types: []func() resource.Resource{func() resource.Resource { return port{schema: ported} }}},
			Options:   mux.Options{Migrations: []mux.Migration{{Name: "files_ported", From: "sdkv2", To: "framework"}}},
		}
	}
}

var replaces = []planmodifier.String{stringplanmodifier.RequiresReplace()}

func TestGuardOnSetBlocks(t *testing.T) {
	rule := func(name string, zone any) object { return object{"name": name, "zone": zone} }
	replacesSet := []planmodifier.Set{setplanmodifier.RequiresReplace()}

	for name, test := range map[string]struct {
		oldForcesNew, oldComputed bool
		name, zone                schema.StringAttribute
		set                       []planmodifier.Set
		prior, config             []object
		refusal                   string
	}{
		"the port forgets Computed": {
			oldForcesNew: true, oldComputed: true, set: replacesSet,
			prior: []object{rule("a", "z")}, config: []object{rule("a", nil)}, refusal: "rule.zone: a value in the state, none in the plan",
		},
		"the port adds a default, and both replace": {
			oldForcesNew: true, set: replacesSet, zone: schema.StringAttribute{Computed: true, Default: stringdefault.StaticString("")},
			prior: []object{rule("a", "z")}, config: []object{rule("a", nil)},
		},
		"the port replaces on an attribute of an element": {
			name:  schema.StringAttribute{PlanModifiers: replaces},
			prior: []object{rule("a", "z"), rule("b", "z")}, config: []object{rule("b", "z")}, refusal: "rule: its value changes",
		},
	} {
		t.Run(name, func(t *testing.T) {
			old := arguments{"rule": {Type: sdk.TypeSet, Optional: true, ForceNew: test.oldForcesNew, Elem: &sdk.Resource{Schema: arguments{
				"name": {Type: sdk.TypeString, Required: true, ForceNew: test.oldForcesNew},
				"zone": {Type: sdk.TypeString, Optional: true, ForceNew: test.oldForcesNew, Computed: test.oldComputed},
			}}}}
			test.name.Required, test.zone.Optional = true, true
			element := schema.NestedBlockObject{Attributes: map[string]schema.Attribute{"name": test.name, "zone": test.zone}}
			ported := schema.Schema{
				Attributes: map[string]schema.Attribute{},
				Blocks:     map[string]schema.Block{"rule": schema.SetNestedBlock{NestedObject: element, PlanModifiers: test.set}},
			}
			eachWay(t, "56", migratingPair(old, ported), func(t *testing.T, s server, _ bool) {
				o := send(t, s, "PlanResourceChange", "files_ported", object{
					"PriorState":       object{"id": "id", "rule": test.prior},
					"Config":           object{"id": nil, "rule": test.config},
					"ProposedNewState": object{"id": "id", "rule": test.config},
				})
				if test.refusal != "" {
					wantText(t, o.Failure(), "Unexpected Resource Replacement", test.refusal)
				} else if o.Failure() != "" || o.Warnings != nil || o.Fields["RequiresReplace[0]"] == "" {
					t.Errorf("got %v, want a plain replacement", o.Fields)
				}
			})
		})
	}
}

// SDKv2 serves a computed block as a list of objects. A nested attribute is its
// usual port, and may gain attributes.
func TestGuardAndCheckOnAComputedBlock(t *testing.T) {
	computed := schema.StringAttribute{Computed: true}
	newPair := migratingPair(
		arguments{
			"topic":  {Type: sdk.TypeString, Optional: true, ForceNew: true},
			"status": {Type: sdk.TypeList, Computed: true, Elem: &sdk.Resource{Schema: arguments{"phase": {Type: sdk.TypeString, Computed: true}}}},
		},
		schema.Schema{Attributes: map[string]schema.Attribute{
			"topic": schema.StringAttribute{Optional: true, PlanModifiers: replaces},
			"status": schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{
				Attributes: map[string]schema.Attribute{"phase": computed, "added": computed},
			}},
		}},
	)
	muxtest.Check(t, func() (*tf6muxserver.Server, error) {
		pair := newPair()
		pair.Options.Migrations[0].Accept = []string{"topic"}
		return pair.V6()
	})

	eachWay(t, "6", newPair, func(t *testing.T, s server, _ bool) {
		status := []object{{"phase": "ready", "added": "yes"}}
		o := send(t, s, "PlanResourceChange", "files_ported", object{
			"PriorState":       object{"id": "id", "topic": "", "status": status},
			"Config":           object{"id": nil, "topic": nil, "status": nil},
			"ProposedNewState": object{"id": "id", "topic": nil, "status": status},
		})
		wantText(t, o.Failure(), `topic: empty ("") in the state, null in the plan`)
	})
}
