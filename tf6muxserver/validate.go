package tf6muxserver

import (
	"context"

	"github.com/providermux/providermux/internal/audit"
	"github.com/providermux/providermux/mux"
)

// Validate fetches the members' schemas and returns every problem that they show, warnings
// included: differences in the provider and provider_meta blocks, names claimed twice,
// members that fail, migrations or renames that would break states or configurations, and
// misspelled Accept entries.
//
// The error is nil unless there is something to fix, so notes alone give nil. Otherwise it
// is a [mux.Findings], with the errors first. errors.As reaches the first [mux.Finding] or
// [mux.Conflict] of the highest severity. Package muxtest checks more, and logs the notes.
func (s *Server) Validate(ctx context.Context) error {
	findings := audit.Run(ctx, s.members).Findings
	for _, finding := range findings {
		if finding.Severity != mux.SeverityNote {
			return findings
		}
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
