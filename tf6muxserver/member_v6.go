package tf6muxserver

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/protocol/convert"
)

// V6 returns a member that speaks protocol 6, as the mux does. Its requests and responses
// pass through unconverted. For the framework, the factory is providerserver.NewProtocol6(p).
func V6(name string, factory func() tfprotov6.ProviderServer) Member {
	return newMember(name, factory)
}

// V5 returns a member that speaks protocol 5. Its calls are converted, and protocol 6 can
// carry all of them. For SDKv2, the factory is the provider's GRPCProvider method.
func V5(name string, factory func() tfprotov5.ProviderServer) Member {
	if factory == nil {
		return newMember(name, nil) // New reports it
	}
	return newMember(name, func() tfprotov6.ProviderServer { return convert.ToV6(name, factory()) })
}
