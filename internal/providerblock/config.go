package providerblock

// Who gets which part of the provider and provider_meta values.

import (
	"cmp"
	"context"
	"fmt"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/router"
)

// ConfigFor returns the part of the provider configuration that a member declares.
func ConfigFor(ctx context.Context, r *router.Router, m *router.Member, config *block.Value) (*block.Value, error) {
	if m.WithoutConfig {
		return block.EmptyObject(), nil
	}
	if !r.Options.MergeProviderSchemas {
		return config, nil
	}
	schema, err := r.Schema(ctx, m, router.ProviderBlock)
	if err != nil {
		return nil, err
	}
	return cutDown(m, schema, config)
}

// MetaFor returns the part of a provider_meta value that a member declares. Only a
// module with a provider_meta block gives it work.
func MetaFor(ctx context.Context, r *router.Router, m *router.Member, meta *block.Value) (*block.Value, error) {
	if meta == nil || block.IsNull(meta) {
		return meta, nil
	}
	schema, err := r.Schema(ctx, m, router.MetaBlock)
	switch {
	case err != nil:
		return nil, err
	case !schema.Empty() && r.Options.MergeProviderSchemas:
		return cutDown(m, schema, meta)
	case !schema.Empty():
		return meta, nil
	}
	// SDKv2 fails on a value that is meant for another member.
	for _, other := range r.Members {
		if schema, err := r.Schema(ctx, other, router.MetaBlock); err != nil || !schema.Empty() {
			return nil, err
		}
	}
	return meta, nil
}

func cutDown(m *router.Member, schema *block.Node, whole *block.Value) (*block.Value, error) {
	own, err := cmp.Or(schema, &block.Node{}).Project(whole)
	if err != nil {
		return nil, &fault.Problem{
			Summary: "Invalid Provider Request",
			Detail:  fmt.Sprintf("The configuration cannot be passed to %q: %v.", m.Name, err),
		}
	}
	return own, nil
}
