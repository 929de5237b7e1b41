package cases

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf6muxserver"
)

// tokenInSchemaFuncs returns a pair whose token lies two blocks deep, each with a SchemaFunc.
func tokenInSchemaFuncs(fallback any) halves.Pair {
	pair := tokenPair(fallback)
	framework := pair.Framework.(halves.Framework)
	for _, name := range []string{"inner", "outer"} {
		inside := pair.SDK.Schema
		block := &sdk.Resource{SchemaFunc: func() arguments { return inside }}
		pair.SDK.Schema = arguments{name: {Type: sdk.TypeList, Optional: true, Elem: block}}

		object := schema.NestedBlockObject{Attributes: framework.Block.Attributes, Blocks: framework.Block.Blocks}
		framework.Block = schema.Schema{Blocks: map[string]schema.Block{name: schema.ListNestedBlock{NestedObject: object}}}
	}
	pair.Framework = framework
	return pair
}

// holder is a framework provider that keeps a part of the other half, to borrow its client.
type holder[T any] struct {
	halves.Framework
	held T
}

func holding[T any](pair halves.Pair, held T) halves.Pair {
	pair.Framework = &holder[T]{Framework: pair.Framework.(halves.Framework), held: held}
	return pair
}

func TestCheckReportsEachDefaultFuncOnce(t *testing.T) {
	for name, test := range map[string]struct {
		newPair func() halves.Pair
		failure string
	}{
		"in a SchemaFunc": {
			newPair: func() halves.Pair { return tokenInSchemaFuncs(nil) },
			failure: `In "sdkv2", the provider argument outer.inner.token is Required`,
		},
		"in a SchemaFunc, with a fallback": {
			newPair: func() halves.Pair { return tokenInSchemaFuncs("anonymous") },
		},
		"the framework provider holds the SDKv2 provider": {
			newPair: func() halves.Pair {
				pair := tokenInSchemaFuncs(nil)
				return holding(pair, pair.SDK)
			},
			failure: `In "sdkv2"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(halves.TokenEnv, "set")
			v5 := &recorder{TB: t}
			muxtest.Check(v5, func() (*tf5muxserver.Server, error) { return test.newPair().V5() })
			v5.want(test.failure, "")

			v6 := &recorder{TB: t}
			muxtest.Check(v6, func() (*tf6muxserver.Server, error) { return test.newPair().V6() })
			v6.want(test.failure, "")
		})
	}
}

// With the variable unset, a required copy agrees, and so looks like SDKv2's own argument.
func TestCheckDoesNotBlameAMemberThatHoldsTheSDKv2Provider(t *testing.T) {
	type handWritten struct {
		tfprotov5.ProviderServer
		primary *sdk.Provider
	}
	t.Setenv(halves.TokenEnv, "")
	pair := tokenPair(nil)
	pair.Framework = halves.Framework{Block: schema.Schema{Attributes: attributes{"token": schema.StringAttribute{Required: true}}}}
	framework := providerserver.NewProtocol5(holding(pair, pair.SDK).Framework)

	for name, other := range map[string]func() tfprotov5.ProviderServer{
		"framework":    framework,
		"holds-server": providerserver.NewProtocol5(holding(pair, pair.SDK.GRPCProvider()).Framework),
		"hand-written": func() tfprotov5.ProviderServer { return handWritten{ProviderServer: framework(), primary: pair.SDK} },
	} {
		r := &recorder{TB: t}
		muxtest.Check(r, func() (*tf5muxserver.Server, error) {
			return tf5muxserver.New(mux.Options{}, tf5muxserver.V5("sdkv2", pair.SDK.GRPCProvider), tf5muxserver.V5(name, other))
		})
		r.want(`In "sdkv2", the provider argument token is Required`, "")
	}
}
