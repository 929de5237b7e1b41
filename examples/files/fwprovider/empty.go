package fwprovider

// SDKv2 does not tell "" from null, so states that it wrote hold either for an argument
// that is not set. These two plan modifiers treat them alike, as it did.

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// ForceNew is RequiresReplace, except between "" and null.
func ForceNew() planmodifier.String {
	const description = "A change replaces the resource."
	return stringplanmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = req.PlanValue.IsUnknown() || req.PlanValue.ValueString() != req.StateValue.ValueString()
	}, description, description)
}

// KeepEmpty plans no change for an unset argument whose state is "" or null. The
// attribute must be Optional and Computed.
type KeepEmpty struct{}

// PlanModifyString implements planmodifier.String.
func (KeepEmpty) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	switch {
	case !req.ConfigValue.IsNull():
	case req.StateValue.ValueString() == "":
		resp.PlanValue = req.StateValue
	default:
		resp.PlanValue = types.StringNull()
	}
}

// Description implements planmodifier.String.
func (KeepEmpty) Description(context.Context) string { return "An empty value counts as unset." }

// MarkdownDescription implements planmodifier.String.
func (k KeepEmpty) MarkdownDescription(ctx context.Context) string { return k.Description(ctx) }
