package tf5muxserver

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/protocol/convert"
)

// V5 returns a member that speaks protocol 5, as the mux does. Its requests and responses
// pass through unconverted. For SDKv2, the factory is the provider's GRPCProvider method.
// For the framework, it is providerserver.NewProtocol5(p).
func V5(name string, factory func() tfprotov5.ProviderServer) Member {
	return newMember(name, factory)
}

// V6 returns a member that speaks protocol 6. Its calls are converted. Protocol 5 cannot
// carry nested attributes or state stores: GetProviderSchema and [Server.Validate] name
// those that the member has.
func V6(name string, factory func() tfprotov6.ProviderServer) Member {
	if factory == nil {
		return newMember(name, nil) // New reports it
	}
	return newMember(name, func() tfprotov5.ProviderServer { return convert.ToV5(name, factory()) })
}
