package tf6muxserver

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/protocol/convert"
	"github.com/providermux/providermux/internal/router"
)

// A Member is a provider server to put behind a mux. Its name appears in
// diagnostics, routes and log lines.
type Member struct {
	spec router.Spec[tfprotov6.ProviderServer]
}

// V6 returns a member that speaks protocol 6, as the mux does. Its requests and
// responses pass through unconverted.
func V6(name string, factory func() tfprotov6.ProviderServer) Member {
	return Member{spec: router.Spec[tfprotov6.ProviderServer]{Name: name, Factory: factory}}
}

// V5 returns a member that speaks protocol 5. Its calls are converted. If its
// schema cannot be, GetProviderSchema and [Server.Validate] say why.
func V5(name string, factory func() tfprotov5.ProviderServer) Member {
	if factory == nil {
		return V6(name, nil)
	}
	return V6(name, func() tfprotov6.ProviderServer { return convert.ToV6(name, factory()) })
}

// WithoutConfig returns m as a member that declares no provider block.
//
// It is validated and configured with an empty configuration, after all the
// members that have one, so it can borrow the client that they set up.
func (m Member) WithoutConfig() Member {
	m.spec.WithoutConfig = true
	return m
}
