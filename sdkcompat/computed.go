package sdkcompat

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// RestoreComputed finishes the work of the plan modifiers. Call it at the start of
// ModifyPlan, before anything that was in CustomizeDiff.
//
// The framework decides whether computed values are unknown before any modifier has run.
// When modifiers have removed the only change, RestoreComputed makes those values known
// again, so the plan is empty. When they have made the only change, as [KeepEmpty] does for
// an argument that is removed, it makes the computed values unknown that have no modifier
// to keep them, so Update may change them.
//
// No modifier runs for a block that is removed. If such a block had a [ForceNew] argument
// set, RestoreComputed replaces the object, as SDKv2 does.
func RestoreComputed(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	// Do nothing on a destroy.
	if resp.Plan.Raw.IsNull() {
		return
	}

	root := resourceField(ctx, req.State)
	if root.onlyMarkedUnknown(req.Config.Raw, resp.Plan.Raw, req.State.Raw) {
		resp.Plan.Raw = req.State.Raw.Copy()
		return
	}

	resp.Plan.Raw = root.markUnknown(req.Config.Raw, resp.Plan.Raw, req.State.Raw)
	for _, p := range root.pairs(req.State.Raw, req.Config.Raw, nil) {
		if p.field.losesForceNew(p.other, p.value) {
			resp.RequiresReplace.Append(path.Root(p.key))
		}
	}
}

// onlyMarkedUnknown reports whether a plan differs from the prior state in nothing but the
// computed values that the framework has marked unknown.
func (f *field) onlyMarkedUnknown(config, plan, prior tftypes.Value) bool {
	// An unknown value that is configured is a possible change.
	if prior.IsNull() || !f.isKnown(config) {
		return false
	}

	// If the framework saw no change, a value is unknown because its own modifier says so.
	sawChange := !f.proposes(config, prior)

	var covers relation
	covers = func(f *field, plan, prior tftypes.Value) bool {
		if !plan.IsKnown() {
			return sawChange || !f.otherModifiers
		}
		// In a set element that it has given a Default, the framework leaves null for unknown.
		if plan.IsNull() && f.computedByAPI() && !f.otherModifiers {
			return true
		}
		if plan.IsNull() || prior.IsNull() {
			return plan.IsNull() == prior.IsNull()
		}
		return f.sameParts(plan, prior, covers)
	}
	return covers(f, plan, prior)
}

// markUnknown does for a plan what the framework does when it sees a change itself.
func (f *field) markUnknown(config, plan, prior tftypes.Value) tftypes.Value {
	if config.IsNull() {
		// Another modifier, such as UseStateForUnknown, has had its say.
		if !f.computedByAPI() || f.otherModifiers {
			return plan
		}
		if f.dynamic {
			return tftypes.NewValue(tftypes.DynamicPseudoType, tftypes.UnknownValue)
		}
		return unknownLike(plan)
	}
	if !f.isNested() {
		return plan
	}

	pairs := f.pairs(plan, config, func(f *field, plan, config tftypes.Value) bool { return f.mayEqual(config, plan) })
	stored := f.pairs(plan, prior, func(_ *field, plan, prior tftypes.Value) bool { return identical(plan, prior) })
	_, isSet := plan.Type().(tftypes.Set)
	for i, p := range pairs {
		// An element of a set that stays as it is keeps its computed values.
		if isSet && !stored[i].other.IsNull() {
			continue
		}
		pairs[i].value = p.field.markUnknown(p.other, p.value, stored[i].other)
	}
	return withParts(plan, pairs)
}
