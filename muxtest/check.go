package muxtest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/audit"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/check"
)

// A Server is a *tf5muxserver.Server or a *tf6muxserver.Server.
type Server interface {
	Validate(ctx context.Context) error
	Routes(ctx context.Context) ([]mux.Route, error)
}

// Check fails t with every problem that it finds in the mux, all at once. It needs no CLI
// and no backend, and never configures the provider. It reports:
//
//   - whatever Validate does, differences in documentation included;
//   - SDKv2's complaints about its own schemas, and panics in schema code;
//   - a provider argument that is Required with a DefaultFunc, and has a copy;
//   - a WithoutConfig member whose validation still reads the provider block;
//   - metadata that disagrees with a member's schema;
//   - an identity that is not with its resource, or a list resource without one;
//   - each way in which a port differs from the old implementation on configurations and
//     states that Check makes up: in validation, upgrades, import and plans;
//   - a migrating resource of which no plan could be compared, unless its Accept has "not-tried".
//
// What is only worth knowing, and what it could not try, goes to t.Logf.
//
// Name any environment variables that change the provider's schemas. Check then builds a
// fresh server with all of them unset, with each one set, and with all set, whatever the
// test's own environment holds. A variable is set to "1" unless it is given as
// "NAME=value". A test that names any cannot be parallel.
func Check[S Server](t testing.TB, newServer func() (S, error), envVars ...string) {
	t.Helper()
	variables := parseVariables(envVars)
	environments := environments(variables)

	var findings mux.Findings
	foundIn := map[string][]string{}
	for _, set := range environments {
		restore := setEnvironment(t, variables, set)
		for _, f := range examine(t, newServer) {
			if foundIn[f.Summary+f.Detail] == nil {
				findings = append(findings, f)
			}
			foundIn[f.Summary+f.Detail] = append(foundIn[f.Summary+f.Detail], describeEnvironment(variables, set))
		}
		restore()
	}

	slices.SortStableFunc(findings, func(a, b *mux.Finding) int { return int(a.Severity - b.Severity) })
	for _, f := range findings {
		switch {
		case f.Code == mux.CodeDefaultFunc && showsAsConflict(findings, f.Path):
		case len(foundIn[f.Summary+f.Detail]) < len(environments):
			report(t, f, "With "+strings.Join(foundIn[f.Summary+f.Detail], ", or with ")+":\n")
		default:
			report(t, f, "")
		}
	}
}

func examine[S Server](t testing.TB, newServer func() (S, error)) mux.Findings {
	_, view, err := build(newServer)
	if err != nil {
		return mux.Findings{audit.FindingOf(err)}
	}
	findings := check.Run(t.Context(), view.Members)
	return append(findings, check.DefaultFuncs(t.Context(), view, func(f func()) bool { return withoutVariables(t, f) })...)
}

func showsAsConflict(findings mux.Findings, path string) bool {
	return slices.ContainsFunc(findings, func(f *mux.Finding) bool {
		return f.Code == mux.CodeProviderBlock &&
			slices.ContainsFunc(f.Conflict.Differences, func(d mux.Difference) bool { return d.Path == path && d.Field == mux.FieldRequired })
	})
}

func report(t testing.TB, f *mux.Finding, preamble string) {
	t.Helper()
	if f.Severity == mux.SeverityNote {
		t.Logf("%s%s\n\n%s", preamble, f.Summary, f.Detail)
	} else {
		t.Errorf("%s%s\n\n%s", preamble, f.Summary, f.Detail)
	}
}

// open looks inside a server, which from then on ignores the user's TF_MUX_TYPES.
func open[S Server](server S) (inspect.View, error) {
	view, err := inspect.Open(server)
	if err == nil {
		view.ServeEveryType()
	}
	return view, err
}

func build[S Server](newServer func() (S, error)) (server S, view inspect.View, err error) {
	err = contain.Call(func() string { return "Building the server" }, func() (err error) {
		switch server, err = newServer(); {
		case err == nil && contain.IsNil(server):
			err = errors.New("the function that builds the server returned nil")
		case err == nil:
			view, err = open(server)
		}
		return err
	})
	return server, view, err
}
