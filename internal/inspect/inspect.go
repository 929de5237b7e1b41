// Package inspect lets muxtest look inside a mux without adding to its API.
package inspect

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/mux"
)

// A View shows a mux of either protocol as one of protocol 6.
type View struct {
	Options mux.Options
	Members []Member
	// RollBack does what TF_MUX_ROLLBACK does, and reports whether the type is
	// migrating. It must come before the mux's first call.
	RollBack func(name string) bool
}

// A Member is a server behind a mux.
type Member struct {
	Name   string
	Server func() (tfprotov6.ProviderServer, error)
}

// A Handle makes the struct that embeds it a Mux.
type Handle func() View

func (h Handle) view() View { return h() }

// A Mux is a server that embeds a Handle.
type Mux interface{ view() View }

// Open returns the view of a mux.
func Open(m Mux) View { return m.view() }
