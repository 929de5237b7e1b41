package tf6muxserver

import (
	"context"

	"github.com/providermux/providermux/internal/audit"
	"github.com/providermux/providermux/mux"
)

// Validate fetches the members' schemas and returns every problem that they show, warnings
// included: differences in the provider and provider_meta blocks, names claimed twice,
// members that fail, and migrations or renames that would break states or configurations.
//
// The error is nil or a [mux.Findings], with the errors first. errors.As reaches the first
// [mux.Finding] or [mux.Conflict] of the highest severity. Package muxtest checks more.
func (s *Server) Validate(ctx context.Context) error {
	if findings := audit.Schemas(ctx, s.members); len(findings) > 0 {
		return findings
	}
	return nil
}

// Routes returns who serves what, sorted by kind and then by name. It fetches the
// members' schemas if need be. To print the result, convert it to a [mux.Table].
//
// A name that two members claim has no route, and is reported in the error.
func (s *Server) Routes(ctx context.Context) ([]mux.Route, error) {
	t, err := s.router.Complete(ctx)
	if err != nil {
		return nil, err
	}
	return t.Routes(), t.Conflicts()
}
