package providerblock

// Who gets which part of the provider and provider_meta values.

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/rpcname"
	"github.com/providermux/providermux/internal/schema/project"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// ConfigFor returns the part of the provider configuration that a member declares.
func ConfigFor(ctx context.Context, r *router.Router, m *router.Member, config *value.Encoded) (*value.Encoded, error) {
	if m.WithoutConfig {
		return &value.Encoded{MsgPack: []byte{msgpcode.FixedMapLow}}, nil // an empty object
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
func MetaFor(ctx context.Context, r *router.Router, m *router.Member, meta *value.Encoded) (*value.Encoded, error) {
	if value.Absent(meta) {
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

	// This member declares none. SDKv2 fails on a value that is meant for another member.
	for _, other := range r.Members {
		declared, err := r.Schema(ctx, other, router.MetaBlock)
		if err != nil {
			return nil, err
		}
		if !declared.Empty() {
			return nil, nil
		}
	}
	return meta, nil
}

func cutDown(m *router.Member, schema *tree.Node, whole *value.Encoded) (*value.Encoded, error) {
	own, err := project.Onto(cmp.Or(schema, &tree.Node{}), whole)
	if err != nil {
		return nil, &fault.Problem{
			Summary: "Invalid Provider Request",
			Detail:  fmt.Sprintf("The configuration cannot be passed to %q: %v.", m.Name, err),
		}
	}
	return own, nil
}

// Detail returns the detail of a member's message about the whole provider. It adds
// who said it, and why, where the user could not tell.
func Detail(m *router.Member, rpc string, message fault.Message) string {
	if sdktext.SchemaComplaint(message) {
		return fmt.Sprintf("In %q: %s", m.Name, message.Detail)
	}
	if m.WithoutConfig && comesFromReadingConfig(rpc, message) {
		return strings.TrimLeft(message.Detail+"\n\n"+ReadsNoConfig(m.Name), "\n")
	}
	return message.Detail
}

// comesFromReadingConfig guesses whether a WithoutConfig member failed because it looked for
// arguments. Any error in validating counts, since there is nothing else to validate. In
// configuring, "Value Conversion Error" counts, and a provider's "Login Failed" does not.
func comesFromReadingConfig(rpc string, message fault.Message) bool {
	if message.Warning {
		return false
	}
	switch rpcname.Neutral(rpc) {
	case mux.RPCValidateProviderConfig:
		return true
	case mux.RPCConfigureProvider:
		return sdktext.MisreadsValue(message)
	default:
		return false
	}
}

// ReadsNoConfig explains the failure of a WithoutConfig member that looks for arguments.
func ReadsNoConfig(member string) string {
	return fmt.Sprintf("This comes from %q, which is marked WithoutConfig and so is given an empty configuration. "+
		"Its ValidateConfig, ConfigValidators or Configure probably still read the provider block. %s", member, fault.ReportIt)
}
