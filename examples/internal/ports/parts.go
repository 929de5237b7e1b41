package ports

// What the ports are made of.

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/providermux/providermux/sdkcompat"
)

var replace = []planmodifier.String{stringplanmodifier.RequiresReplace()}

func stable() schema.StringAttribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
}

// carefulString is an optional string that treats "" and null alike.
func carefulString(more ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: append([]planmodifier.String{sdkcompat.KeepEmpty()}, more...)}
}

func forceNewAttribute() schema.StringAttribute { return carefulString(sdkcompat.ForceNew()) }

// planNull makes a faulty port plan null for the topic that SDKv2 stored as "".
func planNull(p *Port, faulty bool) {
	if faulty {
		p.Attributes["topic"] = schema.StringAttribute{Optional: true, PlanModifiers: replace}
	}
}

// planString is a plan modifier made of a function.
type planString func(planmodifier.StringRequest, *planmodifier.StringResponse)

func (planString) Description(context.Context) string         { return "" }
func (planString) MarkdownDescription(context.Context) string { return "" }

func (f planString) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	f(req, resp)
}

// keyAttribute is the port of a hashed argument. A faulty one compares the text with its digest.
func keyAttribute(faulty bool) schema.StringAttribute {
	keepDigest := planString(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if !faulty && req.StateValue.ValueString() == digest(req.ConfigValue.ValueString()) {
			resp.PlanValue = req.StateValue
		}
	})
	key := carefulString(keepDigest, sdkcompat.ForceNew())
	key.Sensitive = true
	return key
}

// keepersAttribute is the port of a map that forces a replacement. A faulty one counts null entries.
func keepersAttribute(faulty bool) schema.MapAttribute {
	if faulty {
		return schema.MapAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{mapplanmodifier.RequiresReplace()}}
	}
	return schema.MapAttribute{Optional: true, Computed: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{forceNewEntries{}}}
}

// forceNewEntries skips null entries, as SDKv2 does.
type forceNewEntries struct{ planString }

func (forceNewEntries) PlanModifyMap(_ context.Context, req planmodifier.MapRequest, resp *planmodifier.MapResponse) {
	entries := func(m types.Map) map[string]attr.Value {
		set := m.Elements()
		maps.DeleteFunc(set, func(_ string, v attr.Value) bool { return v.IsNull() })
		return set
	}
	resp.PlanValue = req.ConfigValue
	resp.RequiresReplace = req.ConfigValue.IsUnknown() || !maps.EqualFunc(entries(req.StateValue), entries(req.ConfigValue), attr.Value.Equal)
	if !resp.RequiresReplace && !req.StateValue.IsNull() {
		resp.PlanValue = req.StateValue
	}
}

// raiseVersion adds an upgrader from the port's version so far, which forgets some strings.
func raiseVersion(p *Port, forgets ...string) {
	prior := p.Schema
	p.Upgraders = map[int64]resource.StateUpgrader{p.Version: {
		PriorSchema: &prior,
		StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			resp.State.Raw = req.State.Raw
			for _, name := range forgets {
				resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name), types.StringNull())...)
			}
		},
	}}
	p.Version++
}

// storing makes the port's Read store a value in an attribute that is null.
func storing(p *Port, name, value string) {
	p.OnRead = func(ctx context.Context, _ *Backend, _ resource.ReadRequest, resp *resource.ReadResponse) {
		if !resp.State.Raw.IsNull() && get(ctx, &resp.State, name).IsNull() {
			resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name), value)...)
		}
	}
}

// optionalStrings returns a block's attributes.
func optionalStrings(names ...string) map[string]schema.Attribute {
	attributes := map[string]schema.Attribute{}
	for _, name := range names {
		attributes[name] = schema.StringAttribute{Optional: true}
	}
	return attributes
}
