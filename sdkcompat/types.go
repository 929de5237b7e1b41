package sdkcompat

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

// A Modifier is a plan modifier for every type of attribute and block.
type Modifier interface {
	planmodifier.Bool
	planmodifier.Dynamic
	planmodifier.Float32
	planmodifier.Float64
	planmodifier.Int32
	planmodifier.Int64
	planmodifier.List
	planmodifier.Map
	planmodifier.Number
	planmodifier.Object
	planmodifier.Set
	planmodifier.String
}

// A modifier has one rule for all types. Its other fields tell the rest of the package,
// which finds the modifier in the schema, how SDKv2 treated the attribute.
type modifier struct {
	description string
	plan        func(argument) outcome

	keepsEmpty   bool
	defaultValue attr.Value
	forcesNew    bool
	stateFunc    bool
	same         func(stored, configured string) bool
}

func (m modifier) Description(context.Context) string         { return m.description }
func (m modifier) MarkdownDescription(context.Context) string { return m.description }

// modify applies a modifier's rule to a request, and writes the outcome to the fields of a response.
func modify[V attr.Value](ctx context.Context, m modifier, req request, plan *V, replace *bool, diagnostics *diag.Diagnostics) {
	a, err := findArgument(ctx, m, req, *plan)
	if err != nil {
		diagnostics.AddAttributeError(req.path, "Unreadable Value", err.Error())
		return
	}
	result := m.plan(a)
	if result.replace {
		*replace = true
	}
	if result.needsComputed {
		diagnostics.AddAttributeWarning(req.path, "Attribute Is Not Computed",
			"The plan changes an empty value to null. To keep it, the provider must make this attribute Computed, as sdkcompat.KeepEmpty needs.")
	}
	if result.value == nil {
		return
	}
	value, err := (*plan).Type(ctx).ValueFromTerraform(ctx, *result.value)
	if err != nil {
		diagnostics.AddAttributeError(req.path, "Unreadable Value", err.Error())
		return
	}
	// The framework gives a modifier its own types, never custom ones, and each makes its own values.
	*plan = value.(V)
}

func (m modifier) PlanModifyBool(ctx context.Context, req planmodifier.BoolRequest, resp *planmodifier.BoolResponse) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyDynamic(ctx context.Context, req planmodifier.DynamicRequest, resp *planmodifier.DynamicResponse) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyFloat32(ctx context.Context, req planmodifier.Float32Request, resp *planmodifier.Float32Response) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyFloat64(ctx context.Context, req planmodifier.Float64Request, resp *planmodifier.Float64Response) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyInt32(ctx context.Context, req planmodifier.Int32Request, resp *planmodifier.Int32Response) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyInt64(ctx context.Context, req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyList(ctx context.Context, req planmodifier.ListRequest, resp *planmodifier.ListResponse) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyMap(ctx context.Context, req planmodifier.MapRequest, resp *planmodifier.MapResponse) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyNumber(ctx context.Context, req planmodifier.NumberRequest, resp *planmodifier.NumberResponse) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}

func (m modifier) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	r := newRequest(req.Path, req.Config, req.Plan, req.State, req.ConfigValue, req.StateValue)
	modify(ctx, m, r, &resp.PlanValue, &resp.RequiresReplace, &resp.Diagnostics)
}
