package ports

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/sdkcompat"
)

// beforeRelease holds the cases that only muxtest can catch.
var beforeRelease = map[string]Case{
	"lacks an upgrader": {Old: atVersion1, Port: func(p *Port, faulty bool) {
		if raiseVersion(p); faulty {
			p.Upgraders = nil
		}
	}},
	"leaves a stable value unknown": {Port: faultily("arn", schema.StringAttribute{Computed: true})},
	"lost a ForceNew":               {Config: `topic = "a"`, Edit: `topic = "b"`, Port: faultily("topic", carefulString())},
	"gained a RequiresReplace":      {Port: faultily("text", forceNewAttribute())},
	"made an argument read-only":    {Port: faultily("text", stable())},
	"made an argument write-only":   {Port: faultily("text", schema.StringAttribute{Optional: true, WriteOnly: true})},
	"keeps a removed argument": {Config: `text = "a"`, Edit: " ", Port: faultily("text", schema.StringAttribute{
		Optional: true, Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
	})},
	"stores an empty string against null": {Port: func(p *Port, faulty bool) {
		if faulty {
			p.Attributes["text"] = schema.StringAttribute{Optional: true}
			storing(p, "text", "")
		}
	}},
	"has a plain block for a computed one": {Old: withComputedSettings, Port: func(p *Port, faulty bool) {
		if faulty {
			p.Blocks["settings"] = listBlock("mode")
			return
		}
		p.Attributes["settings"] = schema.ListAttribute{
			Optional: true, Computed: true, PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
			ElementType: types.ObjectType{AttrTypes: map[string]attr.Type{"mode": types.StringType}},
		}
		p.OnRead = func(ctx context.Context, _ *Backend, _ resource.ReadRequest, resp *resource.ReadResponse) {
			var stored types.List
			if resp.State.GetAttribute(ctx, path.Root("settings"), &stored); !resp.State.Raw.IsNull() && stored.IsNull() {
				resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("settings").AtListIndex(0).AtName("mode"), "safe")...)
			}
		}
	}},
	"has a single block for a list": {Config: `settings { mode = "fast" }`, Old: adding("settings", settings), Port: func(p *Port, faulty bool) {
		if p.Blocks["settings"] = listBlock("mode"); faulty {
			p.Blocks["settings"] = schema.SingleNestedBlock{Attributes: optionalStrings("mode")}
		}
	}},
	"lacks the default timeout": {Old: withTimeouts, Port: func(p *Port, faulty bool) {
		if p.Blocks["timeouts"] = (schema.SingleNestedBlock{Attributes: optionalStrings("default", "delete")}); faulty {
			p.Blocks["timeouts"] = schema.SingleNestedBlock{Attributes: optionalStrings("delete")}
		}
	}},
	"decodes blocks into a slice": {Config: `settings { mode = "fast" }`, Old: adding("settings", settings), Port: func(p *Port, faulty bool) {
		if p.Blocks["settings"] = listBlock("mode"); faulty {
			p.OnValidate = func(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
				var blocks []types.Object
				resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("settings"), &blocks)...)
			}
		}
	}},
	"fails to plan a destroy": {Port: func(p *Port, faulty bool) {
		p.OnPlan = func(ctx context.Context, _ *Backend, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			var model struct {
				ID    types.String `tfsdk:"id"`
				ARN   types.String `tfsdk:"arn"`
				Name  types.String `tfsdk:"name"`
				Topic types.String `tfsdk:"topic"`
				Text  types.String `tfsdk:"text"`
			}
			if faulty || !req.Plan.Raw.IsNull() {
				resp.Diagnostics.Append(req.Plan.Get(ctx, &model)...)
			}
		}
	}},
	"has no import": {Port: func(p *Port, faulty bool) { p.NoImport = faulty }},
	"blanks the id of a missing object": {Port: onMissing(func(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
		resp.State = req.State
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), "")...)
	})},
	"fails on a missing object": {Port: onMissing(func(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
		resp.Diagnostics.AddError("Not Found", "The backend has no such thing.")
	})},
	"passes a null entry on as empty": echoing(passesNullAsEmpty, `{ a = "1", b = null }`),
	"lost a DiffSuppressFunc": {Config: `zone = "North"`, Edit: `zone = "NORTH"`, Old: adding("zone", caseBlind), Port: func(p *Port, faulty bool) {
		p.Attributes["zone"] = carefulString(sdkcompat.Suppress(strings.EqualFold))
		if faulty {
			p.Attributes["zone"] = carefulString()
		}
	}},
	"keeps a value that an update changes": {
		Old: func(o *Old) {
			o.Schema["size"] = &sdk.Schema{Type: sdk.TypeString, Computed: true}
			o.OnRead = func(d *sdk.ResourceData, backend *Backend) error {
				r, err := backend.Get(d.Id())
				return errors.Join(err, d.Set("size", fmt.Sprint(len(r.Text))))
			}
		},
		Port: func(p *Port, faulty bool) {
			if p.Attributes["size"] = (schema.StringAttribute{Computed: true}); faulty {
				p.Attributes["size"] = stable()
			}
			p.OnRead = func(ctx context.Context, _ *Backend, _ resource.ReadRequest, resp *resource.ReadResponse) {
				if !resp.State.Raw.IsNull() {
					resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("size"), fmt.Sprint(len(get(ctx, &resp.State, "text").ValueString())))...)
				}
			}
		},
	},
	"plans null in a new block": {
		Config: "rule {\n port = \"1\"\n}", Edit: "rule {\n port = \"1\"\n}\nrule {\n port = \"2\"\n}", Old: withNumberedRules,
		Port: func(p *Port, faulty bool) {
			keep := map[bool]planmodifier.String{true: stringplanmodifier.UseStateForUnknown(), false: stringplanmodifier.UseNonNullStateForUnknown()}[faulty]
			p.Blocks["rule"] = schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
				"port": schema.StringAttribute{Required: true}, "id": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{keep}},
			}}}
		},
	},
	"narrowed a range": {Old: adding("port", aPort), Port: allowingPorts(map[bool]int64{true: 1023, false: 65535})},
	"lost a validator": {Old: adding("port", aPort), Port: allowingPorts(map[bool]int64{true: math.MaxInt64, false: 65535})},
	"forgot an allowed value": {Old: adding("tier", oneOfTheTiers), Port: func(p *Port, faulty bool) {
		p.Attributes["tier"] = schema.StringAttribute{Optional: true}
		p.OnValidate = func(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
			var tier types.String
			req.Config.GetAttribute(ctx, path.Root("tier"), &tier)
			if name := tier.ValueString(); !tier.IsNull() && !tier.IsUnknown() && !slices.Contains(tiers, name) || faulty && name == "archive" {
				resp.Diagnostics.AddAttributeError(path.Root("tier"), "Invalid Tier", "There is no such tier.")
			}
		}
	}},
}

// faultily puts another attribute in the faulty port.
func faultily(name string, attribute schema.Attribute) func(*Port, bool) {
	return func(p *Port, faulty bool) {
		if faulty {
			p.Attributes[name] = attribute
		}
	}
}

// onMissing changes what the faulty port's Read does about an object that is gone.
func onMissing(mishandle func(context.Context, resource.ReadRequest, *resource.ReadResponse)) func(*Port, bool) {
	return func(p *Port, faulty bool) {
		p.OnRead = func(ctx context.Context, _ *Backend, req resource.ReadRequest, resp *resource.ReadResponse) {
			if faulty && resp.State.Raw.IsNull() {
				mishandle(ctx, req, resp)
			}
		}
	}
}

func listBlock(names ...string) schema.Block {
	return schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: optionalStrings(names...)}}
}

func atVersion1(o *Old) {
	o.SchemaVersion = 1
	o.StateUpgraders = []sdk.StateUpgrader{{
		Type:    o.CoreConfigSchema().ImpliedType(),
		Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) { return state, nil },
	}}
}

func settings() *sdk.Schema {
	block := halves.ListBlock(halves.Arguments{"mode": {Type: sdk.TypeString, Optional: true}})
	block.MaxItems = 1
	return block
}

func withComputedSettings(o *Old) {
	o.Schema["settings"] = settings()
	o.Schema["settings"].Computed = true
	o.OnRead = func(d *sdk.ResourceData, _ *Backend) error {
		if _, stored := d.GetOk("settings"); stored {
			return nil
		}
		return d.Set("settings", []map[string]string{{"mode": "safe"}})
	}
}

func caseBlind() *sdk.Schema {
	return &sdk.Schema{Type: sdk.TypeString, Optional: true, DiffSuppressFunc: func(_, before, after string, _ *sdk.ResourceData) bool {
		return strings.EqualFold(before, after)
	}}
}

// allowingPorts gives the highest port that the faulty and the corrected port take.
func allowingPorts(highest map[bool]int64) func(*Port, bool) {
	return func(p *Port, faulty bool) {
		p.Attributes["port"] = schema.Int64Attribute{Optional: true}
		p.OnValidate = func(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
			var port types.Int64
			if req.Config.GetAttribute(ctx, path.Root("port"), &port); port.ValueInt64() < 0 || port.ValueInt64() > highest[faulty] {
				resp.Diagnostics.AddAttributeError(path.Root("port"), "Invalid Port", "There is no such port.")
			}
		}
	}
}

func withNumberedRules(o *Old) {
	o.Schema["rule"] = halves.ListBlock(halves.Arguments{"port": {Type: sdk.TypeString, Required: true}, "id": {Type: sdk.TypeString, Computed: true}})
	o.OnRead = func(d *sdk.ResourceData, _ *Backend) error {
		rules := d.Get("rule").([]any)
		for i, rule := range rules {
			rule.(map[string]any)["id"] = fmt.Sprint("rule-", i)
		}
		return d.Set("rule", rules)
	}
}

func aPort() *sdk.Schema {
	return &sdk.Schema{Type: sdk.TypeInt, Optional: true, ValidateFunc: validation.IntBetween(0, 65535)}
}

var tiers = []string{"hot", "warm", "cold", "archive"}

func oneOfTheTiers() *sdk.Schema {
	return &sdk.Schema{Type: sdk.TypeString, Optional: true, ValidateFunc: validation.StringInSlice(tiers, false)}
}
