package ports

// Faults that the tidy configuration of an acceptance test does not show.

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/sdkcompat"
)

var untidy = map[string]Case{
	"updates where a block is removed": {Config: `part { body = "a" }`, Old: withParts(sdk.TypeList), Port: func(p *Port, faulty bool) {
		block := schema.ListNestedBlock{NestedObject: partObject()}
		if !faulty {
			block.PlanModifiers = []planmodifier.List{sdkcompat.ForceNew()}
		}
		p.Blocks["part"] = block
	}},
	"updates where a set loses a block": {Config: `part { body = "a" }`, Old: withParts(sdk.TypeSet), Port: func(p *Port, faulty bool) {
		block := schema.SetNestedBlock{NestedObject: partObject()}
		if !faulty {
			block.PlanModifiers = []planmodifier.Set{sdkcompat.ForceNew()}
		}
		p.Blocks["part"] = block
	}},

	"rejects an empty string": {Port: func(p *Port, faulty bool) {
		rejecting(p, func(config stringsOf) bool { return faulty && config("text").Equal(types.StringValue("")) })
	}},
	"drops an empty entry":          echoing(dropsEmptyEntries, `{ a = "1" }`),
	"fails on a null entry":         echoing(failsOnNull, `{ a = "1" }`),
	"returns null for an empty map": echoing(returnsNullForEmpty, `{ a = "1" }`),

	"replaces for an empty list": {Old: adding("excludes", forceNewList), Port: func(p *Port, faulty bool) {
		excludes := schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()}}
		if !faulty {
			excludes.Computed = true
			excludes.PlanModifiers = []planmodifier.List{sdkcompat.KeepEmpty(), sdkcompat.ForceNew()}
		}
		p.Attributes["excludes"] = excludes
	}},
	"reads null for an empty string": {Port: func(p *Port, faulty bool) {
		p.OnRead = func(ctx context.Context, _ *Backend, req resource.ReadRequest, resp *resource.ReadResponse) {
			if resp.State.Raw.IsNull() {
				return
			}
			if get(ctx, &resp.State, "text").ValueString() == "" {
				resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("text"), types.StringNull())...)
			}
			if !faulty {
				sdkcompat.RestoreEmpty(ctx, req.State, &resp.State)
			}
		}
	}},
	"updates for a null entry": {Config: `tags = { a = "1" }`, Old: adding("tags", optionalMap), Port: func(p *Port, faulty bool) {
		tags := schema.MapAttribute{Optional: true, ElementType: types.StringType}
		if !faulty {
			tags.Computed = true
			tags.PlanModifiers = []planmodifier.Map{sdkcompat.KeepEmpty()}
		}
		p.Attributes["tags"] = tags
	}},
	"updates for an unset number in a block": {Config: "probe {\n path = \"up\"\n tries = 3\n}", Old: withProbe, Port: func(p *Port, faulty bool) {
		tries := schema.Int64Attribute{Optional: true}
		if !faulty {
			tries.Computed = true
			tries.PlanModifiers = []planmodifier.Int64{sdkcompat.KeepEmpty()}
		}
		p.Blocks["probe"] = schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
			"path":  schema.StringAttribute{Required: true},
			"tries": tries,
		}}}
	}},

	// The old Create would fail for a hot tier without a text.
	"takes unknown for missing": {Config: "tier = \"hot\"\n text = \"a\"", Edit: "tier = \"hot\"\n text = \"b\"", Old: adding("tier", requiredTier), Port: func(p *Port, faulty bool) {
		p.Attributes["tier"] = schema.StringAttribute{Required: true}
		rejecting(p, func(config stringsOf) bool {
			missing := config("text").IsNull()
			if faulty {
				missing = missing || config("text").IsUnknown()
			}
			return isNoTier(config("tier")) || (config("tier").ValueString() == "hot" && missing)
		})
	}},
	"is case-sensitive in a validator": {Config: `tier = "hot"`, Old: adding("tier", tierInAnyCase), Port: func(p *Port, faulty bool) {
		p.Attributes["tier"] = schema.StringAttribute{Required: true}
		rejecting(p, func(config stringsOf) bool {
			tier := config("tier")
			if !faulty && !tier.IsUnknown() {
				tier = types.StringValue(strings.ToLower(tier.ValueString()))
			}
			return isNoTier(tier)
		})
	}},

	"reads no identity of what is gone": {Port: func(p *Port, faulty bool) {
		p.HasIdentity = true
		p.OnRead = func(ctx context.Context, _ *Backend, req resource.ReadRequest, resp *resource.ReadResponse) {
			if !faulty || !resp.State.Raw.IsNull() {
				resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), get(ctx, &req.State, "id"))...)
			}
		}
	}},

	// In these two the rule is no fault, but it stands in the way of finding the lost ForceNew.
	"wants one of several arguments": {Config: `topic = "a"`, Port: func(p *Port, faulty bool) {
		faultily("topic", carefulString())(p, faulty)
		rejecting(p, func(config stringsOf) bool { return config("topic").IsNull() && config("text").IsNull() })
	}},
	"rejects the first value on its own": {Config: "tier = \"cold\"\n topic = \"a\"", Old: adding("tier", requiredTier), Port: func(p *Port, faulty bool) {
		faultily("topic", carefulString())(p, faulty)
		p.Attributes["tier"] = schema.StringAttribute{Required: true}
		rejecting(p, func(config stringsOf) bool {
			return isNoTier(config("tier")) || (config("tier").ValueString() == "hot" && config("text").IsNull())
		})
	}},

	"has a computed set in a set": {Config: `disk { label = "a" }`, Old: withDisks, Port: func(p *Port, faulty bool) {
		block := schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
			"label": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{sdkcompat.ForceNew()}},
			"links": schema.SetAttribute{Computed: true, ElementType: types.StringType},
		}}}
		block.PlanModifiers = []planmodifier.Set{setplanmodifier.RequiresReplace()}
		if !faulty {
			block.PlanModifiers = []planmodifier.Set{sdkcompat.ForceNew()}
			restoringComputed(p)
		}
		p.Blocks["disk"] = block
	}},

	// The old Create stores false, and neither import does.
	"plans false after an import": {Old: withFlag, Port: func(p *Port, faulty bool) {
		p.Attributes["flag"] = schema.BoolAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.Bool{sdkcompat.KeepEmpty()}}
		if faulty {
			p.Attributes["flag"] = schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(false)}
		}
	}},
}

// stringsOf returns a string argument of a configuration.
type stringsOf func(name string) types.String

// rejecting gives the port a validator, whose message names no argument.
func rejecting(p *Port, invalid func(stringsOf) bool) {
	p.OnValidate = func(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
		config := func(name string) (text types.String) {
			resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root(name), &text)...)
			return text
		}
		if invalid(config) {
			resp.Diagnostics.AddError("Invalid Configuration", "The backend would not take this.")
		}
	}
}

func restoringComputed(p *Port) {
	p.OnPlan = func(ctx context.Context, _ *Backend, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		sdkcompat.RestoreComputed(ctx, req, resp)
	}
}

func isNoTier(tier types.String) bool {
	return !tier.IsUnknown() && !slices.Contains(tiers, tier.ValueString())
}

func requiredTier() *sdk.Schema {
	return &sdk.Schema{Type: sdk.TypeString, Required: true, ValidateFunc: validation.StringInSlice(tiers, false)}
}

func tierInAnyCase() *sdk.Schema {
	return &sdk.Schema{Type: sdk.TypeString, Required: true, ValidateFunc: validation.StringInSlice(tiers, true)}
}

func forceNewList() *sdk.Schema {
	argument := forceNew(sdk.TypeList)
	argument.Elem = &sdk.Schema{Type: sdk.TypeString}
	return argument
}

func optionalMap() *sdk.Schema {
	return &sdk.Schema{Type: sdk.TypeMap, Optional: true, Elem: &sdk.Schema{Type: sdk.TypeString}}
}

func withParts(collection sdk.ValueType) func(*Old) {
	return func(o *Old) {
		o.Schema["part"] = &sdk.Schema{Type: collection, Required: true, ForceNew: true, Elem: &sdk.Resource{Schema: halves.Arguments{
			"body": {Type: sdk.TypeString, Required: true, ForceNew: true},
		}}}
	}
}

func partObject() schema.NestedBlockObject {
	return schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
		"body": schema.StringAttribute{Required: true, PlanModifiers: replace},
	}}
}

func withProbe(o *Old) {
	o.Schema["probe"] = halves.ListBlock(halves.Arguments{
		"path":  {Type: sdk.TypeString, Required: true},
		"tries": {Type: sdk.TypeInt, Optional: true},
	})
}

func withDisks(o *Old) {
	o.Schema["disk"] = forceNew(sdk.TypeSet)
	o.Schema["disk"].Elem = &sdk.Resource{Schema: halves.Arguments{
		"label": {Type: sdk.TypeString, Required: true, ForceNew: true},
		"links": {Type: sdk.TypeSet, Computed: true, Elem: &sdk.Schema{Type: sdk.TypeString}},
	}}
	o.OnRead = func(d *sdk.ResourceData, _ *Backend) error {
		disks := d.Get("disk").(*sdk.Set).List()
		for _, disk := range disks {
			disk.(map[string]any)["links"] = []string{"first"}
		}
		return d.Set("disk", disks)
	}
}

func withFlag(o *Old) {
	o.Schema["flag"] = &sdk.Schema{Type: sdk.TypeBool, Optional: true}
	o.OnRead = func(d *sdk.ResourceData, _ *Backend) error {
		if d.IsNewResource() {
			return d.Set("flag", d.Get("flag"))
		}
		return nil
	}
}
