package servers

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/sdkcompat"
)

// argument returns the port of an optional string.
func argument(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: append([]planmodifier.String{sdkcompat.KeepEmpty()}, modifiers...)}
}

func stable() schema.StringAttribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
}

func (p *port) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	forceNew := sdkcompat.ForceNew()
	password := argument(forceNew)
	password.Sensitive = true
	tier := argument(forceNew)
	tier.Default = stringdefault.StaticString("standard")
	region := stable()
	region.Optional = true
	region.PlanModifiers = append(region.PlanModifiers, forceNew)
	token := stable()
	token.Sensitive = true

	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":       stable(),
		"name":     schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{forceNew}},
		"text":     argument(),
		"topic":    argument(forceNew),
		"class":    argument(forceNew),
		"password": password,
		"tier":     tier,
		"zone":     argument(sdkcompat.Suppress(strings.EqualFold), forceNew),
		"key":      argument(sdkcompat.StateFunc(digest), forceNew),
		"keepers":  schema.MapAttribute{Optional: true, Computed: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{sdkcompat.KeepEmpty(), forceNew}},
		"hash":     stable(),
		"region":   region,
		"token":    token,
	}
	resp.Schema.Blocks = map[string]schema.Block{"rule": p.ruleBlock(), "disk": p.diskBlock()}
	if p.Retyped {
		resp.Schema.Version = 1
		resp.Schema.Attributes["label"] = argument(forceNew)
	}
	p.spoil(resp.Schema.Attributes)
}

// spoil puts in the faults that lie in a top-level attribute.
func (p *port) spoil(attributes map[string]schema.Attribute) {
	forceNew := sdkcompat.ForceNew()
	if p.Fault == UnknownID || p.IDFollowsText {
		attributes["id"] = schema.StringAttribute{Computed: true}
	}
	switch p.Fault {
	case PlansNull:
		attributes["topic"] = schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
	case SeesNullEntries:
		attributes["keepers"] = schema.MapAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{mapplanmodifier.RequiresReplace()}}
	case ComparesDigest:
		attributes["key"] = argument(forceNew)
	case MindsCase:
		attributes["zone"] = argument(forceNew)
	case LostDefault:
		attributes["tier"] = argument(forceNew)
	case ReplacesForText:
		attributes["text"] = argument(forceNew)
	default:
	}
}

func (p *port) ruleBlock() schema.Block {
	forceNew := sdkcompat.ForceNew()
	block := schema.SetNestedBlock{
		PlanModifiers: []planmodifier.Set{forceNew},
		NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
			"port":    schema.Int64Attribute{Required: true, PlanModifiers: []planmodifier.Int64{forceNew}},
			"note":    argument(forceNew),
			"rule_id": schema.StringAttribute{Computed: true},
		}},
	}
	if p.Fault == PlansNullInSet {
		block.PlanModifiers = []planmodifier.Set{setplanmodifier.RequiresReplace()}
		block.NestedObject.Attributes["note"] = schema.StringAttribute{Optional: true}
	}
	return block
}

func (p *port) diskBlock() schema.Block {
	forceNew := sdkcompat.ForceNew()
	attributes := map[string]schema.Attribute{"size": schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{forceNew}}}
	if p.Retyped {
		return schema.SingleNestedBlock{Attributes: attributes, PlanModifiers: []planmodifier.Object{forceNew}}
	}
	block := schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes}, PlanModifiers: []planmodifier.List{forceNew}}
	if p.Fault == UpdatesDisk {
		block.PlanModifiers = nil
		attributes["size"] = schema.Int64Attribute{Optional: true}
	}
	return block
}

func (p *port) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	if !p.Retyped {
		return nil
	}
	return sdkcompat.Upgraders(nil, map[int64]sdkcompat.UpgradeFunc{0: p.upgrade})
}

func (p *port) upgrade(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	disks, _ := state["disk"].([]any)
	state["disk"] = nil
	if len(disks) > 0 {
		state["disk"] = disks[0]
	}
	if p.Fault == ForgetsPassword {
		state["password"] = nil
	}
	return state, nil
}

func (p *port) MoveState(context.Context) []resource.StateMover {
	if !p.movesState {
		return nil
	}
	return []resource.StateMover{{StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		var state map[string]any
		report(&resp.Diagnostics, json.Unmarshal(req.SourceRawState.JSON, &state))
		if p.Retyped {
			state, _ = p.upgrade(ctx, state, nil) // which cannot fail
		}
		text, err := json.Marshal(state)
		report(&resp.Diagnostics, err)
		resp.TargetState.Raw, err = tfprotov6.RawState{JSON: text}.Unmarshal(resp.TargetState.Schema.Type().TerraformType(ctx))
		report(&resp.Diagnostics, err)
	}}}
}
