package tf6muxserver

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/internal/migrate/guard"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/process/tuning"
	"github.com/providermux/providermux/internal/protocol/convert"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// A Server is several provider servers acting as one. It has every RPC of the
// protocol, the optional ones included, and is safe for concurrent use.
type Server struct {
	handle
	router     *router.Router
	lister     proto6.Lister
	endpoints  []endpoint // by member
	members    neutral.Members
	hook       neutral.Hook
	configured atomic.Bool
	deferred   atomic.Bool // the WithoutConfig members have no client to borrow

	// Serve sets these.
	address   string
	startedUp func()
}

type (
	handle   = inspect.Handle
	endpoint = proto6.Endpoint
)

// New returns a mux of the members. It calls their factories once each, in
// order, no later than the first use.
//
// The error covers names and options. What is wrong with the members themselves
// reaches users as diagnostics, and authors through [Server.Validate].
func New(opts mux.Options, members ...Member) (*Server, error) {
	if len(members) == 0 {
		return nil, errors.New("a mux needs at least one member")
	}
	return newServer(opts, members)
}

// NewMuxServer returns a mux of the servers, with default options. It calls each
// factory once, in order, and makes no RPC. Members are named by their Go types,
// with their positions added where those are the same.
func NewMuxServer(_ context.Context, servers ...func() tfprotov6.ProviderServer) (*Server, error) {
	members := make([]Member, len(servers))
	uses := map[string]int{}
	for i, factory := range servers {
		server, err := contain.Build(fmt.Sprintf("server %d", i+1), factory)
		if err != nil {
			return nil, err
		}
		members[i] = V6(convert.NameOf(server), func() tfprotov6.ProviderServer { return server })
		uses[members[i].spec.Name]++
	}
	for i := range members {
		if spec := &members[i].spec; uses[spec.Name] > 1 {
			spec.Name += fmt.Sprintf(" #%d", i+1)
		}
	}
	s, err := newServer(mux.Options{}, members)
	if err != nil {
		return nil, err
	}
	s.router.BuildAll()
	return s, nil
}

func newServer(opts mux.Options, members []Member) (*Server, error) {
	specs := make([]router.Spec[tfprotov6.ProviderServer], len(members))
	for i, m := range members {
		specs[i] = m.spec
	}
	s := &Server{startedUp: func() {}}
	s.handle = s.inspect
	// The router and the lister need each other. Describe is bound to the field, which is filled below.
	var err error
	s.router, s.endpoints, err = router.New(opts, specs, s.lister.Describe)
	if err != nil {
		return nil, err
	}
	s.lister = proto6.Lister{Router: s.router, Endpoints: s.endpoints, ToTree: toTree}
	s.members = neutral.Members{Router: s.router, Send: s.sendStep}
	s.hook = guard.New(s.members)
	return s, nil
}

// ProviderServer returns s. It has the signature that tf6server.Serve takes.
func (s *Server) ProviderServer() tfprotov6.ProviderServer { return s }

// Serve runs s as a plugin, and returns when the CLI has finished with it. Call it last in
// main, while nothing else is using s. The address is the provider's source address, such as
// "example.com/acme/files". The options are those of [tf6server.Serve]: for a debugger, pass
// [tf6server.WithManagedDebug].
//
// When a CLI launched the process, Serve also makes plans quicker, unless
// [mux.Options.WithoutTuning] is set:
//
//   - It builds the members during the handshake.
//   - It keeps the garbage collector off a small heap, unless GOGC or GOMEMLIMIT is set.
//   - The SDKs log only warnings and errors, unless a variable asks for logs. The provider's
//     own lines all stay.
func (s *Server) Serve(address string, opts ...tf6server.ServeOpt) error {
	s.address = address
	s.router.Logging, s.startedUp = tuning.Apply(s.router, tuning.Settings{
		Logging:       s.router.Logging,
		WithoutTuning: s.router.Options.WithoutTuning,
	})
	return tf6server.Serve(address, s.ProviderServer, opts...)
}

func (s *Server) inspect() inspect.View {
	return inspect.View{
		Members: s.members,
		Hook:    &s.hook,
		Server: func(m *router.Member) reflect.Value {
			server, _ := s.endpoints[m.Index].Server()
			return reflect.ValueOf(server)
		},
	}
}
