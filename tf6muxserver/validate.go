package tf6muxserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// Validate fetches the members' schemas and joins every problem that it finds,
// warnings included: differences in the provider and provider_meta blocks, names
// claimed twice, members that fail, and migrations or renames that cannot work.
//
// errors.As reaches the first [mux.Conflict]. Package muxtest checks more.
func (s *Server) Validate(ctx context.Context) error {
	all := schemaQuestion.survey(ctx, s, nil)
	if all.table == nil {
		return errors.Join(all.errs...)
	}
	answered := len(all.errs) == 0
	if answered {
		// A CLI's later processes learn their routes from the metadata.
		metadata, functions := metadataQuestion.survey(ctx, s, nil), functionsQuestion.survey(ctx, s, nil)
		all.errs = slices.Concat(metadata.errs, functions.errs)
		all.table = cmp.Or(functions.table, all.table)
	}
	s.reconcile(all)
	if answered {
		s.identities(ctx, &all.report, &tfprotov6.GetResourceIdentitySchemasRequest{})
		for i, answer := range all.answers {
			all.fail(proto6.CheckDepth(s.router.Members[i].Name, answer))
		}
		all.fail(s.checkMigrations(all.table))
		all.fail(s.checkRenames(all.table))
	}
	return errors.Join(all.errs...)
}

// checkMigrations finds the resources on which the replacement guard is blind.
func (s *Server) checkMigrations(t *router.Table) error {
	var errs []error
	for _, listed := range s.router.Options.Migrations {
		m := s.router.Migration(router.Key{Kind: listed.Kind, Name: listed.Name})
		pair := migrate.Pair{Migration: listed}
		pair.Old, _ = t.Schema(m.Old, router.ResourceKey(m.Name))
		pair.New, _ = t.Schema(m.New, router.ResourceKey(m.Name))
		if m.Kind == mux.Resource && pair.Old != nil && pair.New != nil {
			errs = append(errs, pair.Incomparable())
		}
	}
	return errors.Join(errs...)
}

func (s *Server) checkRenames(t *router.Table) error {
	var errs []error
	renames := s.router.Options.Renames
	for _, from := range slices.Sorted(maps.Keys(renames)) {
		if t.Owner(router.Key{Kind: mux.Resource, Name: renames[from]}) == nil {
			errs = append(errs, fault.Combination(fmt.Sprintf(
				"mux.Options.Renames leads from %q to %q, but no member serves a resource of that name.", from, renames[from])))
		}
	}
	return errors.Join(errs...)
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
