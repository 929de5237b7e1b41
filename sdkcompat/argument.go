package sdkcompat

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A request holds what the framework's twelve types of request have in common.
type request struct {
	path        path.Path
	config      tfsdk.Config
	plan        tfsdk.Plan
	state       tfsdk.State
	configValue attr.Value
	stateValue  attr.Value
}

func newRequest(at path.Path, config tfsdk.Config, plan tfsdk.Plan, state tfsdk.State, configValue, stateValue attr.Value) request {
	return request{path: at, config: config, plan: plan, state: state, configValue: configValue, stateValue: stateValue}
}

// An argument is one attribute or block as a modifier sees it. Its three values belong
// together even inside a set, where the framework's own are paired by position.
type argument struct {
	field               *field
	config, plan, prior tftypes.Value

	creating  bool      // the resource has no prior state
	added     bool      // the resource or block that holds the argument has none
	set       *argument // the outermost set that the argument is in, if any
	undecided bool      // its element holds an unknown value, and may turn out to be a stored one
}

// unchanged reports whether SDKv2 would see no change.
func (a argument) unchanged() bool {
	return a.field.isKnown(a.config) && a.field.mayEqual(a.config, a.prior)
}

// mayKeepPrior reports whether the plan may hold the prior value in place of the configured one.
func (a argument) mayKeepPrior() bool {
	// What is new has no prior value, and takes its Default.
	if a.added {
		return false
	}
	// The CLI lets only a Computed attribute have a value that is not configured.
	if a.config.IsNull() {
		return a.field.computed
	}
	// It never allows null against a configured value.
	return !a.prior.IsNull()
}

// findArgument follows the request's path down from the whole resource.
func findArgument(ctx context.Context, m modifier, req request, planValue attr.Value) (argument, error) {
	a := argument{
		field:    resourceField(ctx, req.state),
		config:   req.config.Raw,
		plan:     req.plan.Raw,
		prior:    req.state.Raw,
		creating: req.state.Raw.IsNull(),
	}
	for _, step := range req.path.Steps() {
		inner, err := a.step(ctx, step)
		if err != nil {
			return argument{}, err
		}
		a = inner
	}

	// The schema does not show a modifier that another one calls.
	withModifier := *a.field
	withModifier.add(ctx, m)
	a.field = &withModifier

	config, configErr := req.configValue.ToTerraformValue(ctx)
	prior, priorErr := req.stateValue.ToTerraformValue(ctx)
	plan, planErr := planValue.ToTerraformValue(ctx)
	a.plan = plan
	if a.set == nil {
		a.config = config
		a.prior = prior
	}
	// What a set's walk did not find is a null without a type.
	if a.config.Type() == nil {
		a.config = tftypes.NewValue(config.Type(), nil)
	}
	if a.prior.Type() == nil {
		a.prior = tftypes.NewValue(prior.Type(), nil)
	}
	return a, errors.Join(configErr, priorErr, planErr)
}

func (a argument) step(ctx context.Context, step path.PathStep) (argument, error) {
	switch step := step.(type) {
	case path.PathStepAttributeName:
		a.added = a.prior.IsNull()
		return a.part(a.field.attribute(string(step)), tftypes.AttributeName(step)), nil
	case path.PathStepElementKeyInt:
		return a.part(a.elementField(), tftypes.ElementKeyInt(step)), nil
	case path.PathStepElementKeyString:
		return a.part(a.elementField(), tftypes.ElementKeyString(step)), nil
	case path.PathStepElementKeyValue:
		element, err := step.ToTerraformValue(ctx)
		return a.setElement(element), err
	}
	return a, nil
}

// elementField keeps the fact that an element is a block, for a modifier on a NestedObject.
func (a argument) elementField() *field {
	return &field{block: a.field.block, nested: a.field.nested}
}

func (a argument) part(f *field, step tftypes.AttributePathStep) argument {
	a.field = f
	a.config = partAt(a.config, step)
	a.plan = partAt(a.plan, step)
	a.prior = partAt(a.prior, step)
	return a
}

// setElement finds the configured element that a planned one came from, and the stored one
// that SDKv2 would take for the same.
func (a argument) setElement(planned tftypes.Value) argument {
	element := a
	element.field = a.elementField()
	element.plan = planned
	if a.set == nil {
		element.set = &a
	}
	f := element.field

	configured := elementsOf(a.config)
	element.config = partnerOf(planned, elementsOf(a.plan), configured, func(plan, config tftypes.Value) bool {
		return f.proposes(config, plan)
	})
	if element.config.IsNull() {
		// A modifier of the set has changed the element, so it stands for itself.
		element.config = planned
		configured = []tftypes.Value{planned}
	}

	// An element with an unknown value must not take a stored one from an element that is known.
	stored := elementsOf(a.prior)
	if !f.isKnown(element.config) {
		element.prior = tftypes.Value{}
		mayMatch := slices.ContainsFunc(stored, func(prior tftypes.Value) bool { return f.mayEqual(element.config, prior) })
		element.undecided = a.undecided || mayMatch
		return element
	}
	known := slices.DeleteFunc(slices.Clone(configured), func(config tftypes.Value) bool { return !f.isKnown(config) })
	element.prior = partnerOf(element.config, known, stored, f.mayEqual)
	return element
}

// partnerOf returns the one of others with which element is paired, or a null.
func partnerOf(element tftypes.Value, elements, others []tftypes.Value, fits func(element, other tftypes.Value) bool) tftypes.Value {
	// Pairing them all is slow when many elements have changed, and this runs for each of them.
	if !slices.ContainsFunc(others, func(other tftypes.Value) bool { return fits(element, other) }) {
		return tftypes.Value{}
	}
	i := slices.IndexFunc(elements, func(e tftypes.Value) bool { return identical(e, element) })
	if i < 0 {
		return tftypes.Value{}
	}
	return pairUp(elements, others, fits)[i]
}
