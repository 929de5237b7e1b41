// Package inspect lets muxtest look inside a mux without adding to its API.
package inspect

import (
	"errors"
	"reflect"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/router"
)

// A View is the inside of a mux of either protocol.
type View struct {
	neutral.Members
	// Hook may be replaced before the mux's first call.
	Hook *neutral.Hook
	// Server returns a member's own server, for what no RPC tells.
	Server func(*router.Member) reflect.Value
}

// A Handle lets Open see into the struct that embeds it.
type Handle func() View

func (h Handle) view() View { return h() }

// Open returns the view of a mux.
func Open[S any](server S) (View, error) {
	if mux, ok := any(server).(interface{ view() View }); ok {
		return mux.view(), nil
	}
	return View{}, errors.New("the server is neither a *tf5muxserver.Server nor a *tf6muxserver.Server")
}
