package tf6muxserver

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/router"
)

// A Member is a provider server to put behind a mux. Its name appears in
// diagnostics, routes and log lines.
type Member struct {
	spec router.Spec[tfprotov6.ProviderServer]
}

func newMember(name string, factory func() tfprotov6.ProviderServer) Member {
	return Member{spec: router.Spec[tfprotov6.ProviderServer]{Name: name, Factory: factory}}
}

// WithoutConfig returns m as a member that declares no provider block.
//
// It is validated and configured with an empty configuration, after all the
// members that have one, so it can borrow the client that they set up.
func (m Member) WithoutConfig() Member {
	m.spec.WithoutConfig = true
	return m
}
