package migrate

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/block"
)

// propose returns the new state that the CLI would propose under a schema: the
// configuration, with each unset computed attribute at its prior value.
//
// The proposal in a request cannot be reused for the old implementation, because a
// port may change which attributes are computed.
func propose(schema *block.Node, prior, config tftypes.Value) tftypes.Value {
	configured, priors := contents[map[string]tftypes.Value](config), contents[map[string]tftypes.Value](prior)
	if len(configured) == 0 || len(priors) == 0 {
		return config
	}
	proposed := make(map[string]tftypes.Value, len(configured))
	for _, child := range schema.Children {
		proposed[child.Name] = proposeArgument(child, priors[child.Name], configured[child.Name])
	}
	return tftypes.NewValue(config.Type(), proposed)
}

func proposeArgument(n *block.Node, prior, config tftypes.Value) tftypes.Value {
	switch {
	case n.Attribute.Computed && config.IsNull():
		return prior
	case n.Form == block.Attribute || config.IsNull() || !config.IsKnown():
		return config
	}

	switch n.Nesting() {
	case "map":
		proposed, priors := map[string]tftypes.Value{}, contents[map[string]tftypes.Value](prior)
		for key, element := range contents[map[string]tftypes.Value](config) {
			proposed[key] = propose(n, priors[key], element)
		}
		return tftypes.NewValue(config.Type(), proposed)
	case "list":
		proposed, priors := slices.Clone(contents[[]tftypes.Value](config)), contents[[]tftypes.Value](prior)
		for i := range min(len(proposed), len(priors)) {
			proposed[i] = propose(n, priors[i], proposed[i])
		}
		return tftypes.NewValue(config.Type(), proposed)
	case "set":
		// An element has no name. It takes a prior one that it could have given rise to.
		proposed, priors := slices.Clone(contents[[]tftypes.Value](config)), slices.Clone(contents[[]tftypes.Value](prior))
		for i, element := range proposed {
			if j := slices.IndexFunc(priors, func(p tftypes.Value) bool { return propose(n, p, element).Equal(p) }); j >= 0 {
				proposed[i] = priors[j]
				priors = slices.Delete(priors, j, j+1)
			}
		}
		return tftypes.NewValue(config.Type(), proposed)
	}
	return propose(n, prior, config)
}

// contents returns what a collection or an object holds, which is nothing if it is
// absent, null or unknown. The result belongs to v.
func contents[T []tftypes.Value | map[string]tftypes.Value](v tftypes.Value) (held T) {
	if v.Type() != nil {
		_ = v.As(&held) // fails for an unknown value
	}
	return held
}
