package halves

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf6muxserver"
)

// A Pair is the two halves of a provider, and the way to put them together.
type Pair struct {
	SDK            *sdk.Provider
	Framework      provider.Provider
	Options        mux.Options
	Borrower       string // the member that is WithoutConfig, if any
	FrameworkFirst bool
}

// V5 returns the pair on protocol 5.
func (p Pair) V5() (*tf5muxserver.Server, error) {
	return tf5muxserver.New(p.Options, arrange(p,
		tf5muxserver.V5("sdkv2", p.SDK.GRPCProvider),
		tf5muxserver.V5("framework", providerserver.NewProtocol5(p.Framework)))...)
}

// V6 returns the pair on protocol 6.
func (p Pair) V6() (*tf6muxserver.Server, error) {
	return tf6muxserver.New(p.Options, arrange(p,
		tf6muxserver.V5("sdkv2", p.SDK.GRPCProvider),
		tf6muxserver.V6("framework", providerserver.NewProtocol6(p.Framework)))...)
}

func arrange[M interface{ WithoutConfig() M }](p Pair, members ...M) []M {
	if i := slices.Index([]string{"sdkv2", "framework"}, p.Borrower); i >= 0 {
		members[i] = members[i].WithoutConfig()
	}
	if p.FrameworkFirst {
		slices.Reverse(members)
	}
	return members
}
