package muxtest

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/mux"
)

// A Server is a *tf5muxserver.Server or a *tf6muxserver.Server.
type Server interface {
	inspect.Mux
	Validate(ctx context.Context) error
	Routes(ctx context.Context) ([]mux.Route, error)
}

// Check fails t with every problem that it finds in the mux, all at once:
//
//   - whatever Validate reports, differences in documentation included;
//   - SDKv2's complaints about its own schemas, and panics in schema code;
//   - metadata that disagrees with a member's schema;
//   - an identity that is not with its resource's owner;
//   - a list resource without a managed resource that has an identity;
//   - a migration that lowers a version, drops an attribute, changes its type or
//     nesting, newly requires it or stops hiding it;
//   - a rename that would lose part of the state, while its source type exists.
//
// Name the environment variables that the provider reads. Check then builds a
// fresh server with all of them unset, with each one set, and with all set,
// whatever the test's own environment holds. A variable is set to "1" unless it
// is given as "NAME=value". A test that names any cannot be parallel.
func Check[S Server](t testing.TB, newServer func() (S, error), envVars ...string) {
	t.Helper()
	variables := parseVariables(envVars)
	environments := environments(variables)

	var texts []string
	foundIn := map[string][]string{}
	for _, set := range environments {
		restore := setEnvironment(t, variables, set)
		for _, text := range problems(t.Context(), newServer) {
			if foundIn[text] == nil {
				texts = append(texts, text)
			}
			foundIn[text] = append(foundIn[text], describeEnvironment(variables, set))
		}
		restore()
	}

	for _, text := range texts {
		if len(foundIn[text]) < len(environments) {
			text = "With " + strings.Join(foundIn[text], ", or with ") + ":\n" + text
		}
		t.Errorf("%s", text)
	}
}

// problems builds a server and returns what is wrong with it, each thing once.
func problems[S Server](ctx context.Context, newServer func() (S, error)) (texts []string) {
	server, err := build(newServer)
	if err == nil {
		err = errors.Join(withoutMigrations(server.Validate(ctx)), audit(ctx, inspect.Open(server)))
	}
	for _, d := range proto6.Diagnostics(inFull(err)) {
		if text := d.Summary + "\n\n" + d.Detail; !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// withoutMigrations drops what Validate says of migrated schemas, which the audit
// says again with more.
func withoutMigrations(err error) error {
	return errors.Join(slices.DeleteFunc(fault.Split(err), func(err error) bool {
		var conflict *mux.Conflict
		return errors.As(err, &conflict) && conflict.Subject == mux.MigratedType
	})...)
}

// inFull splits the conflicts in err into parts that are short enough to be listed
// whole.
func inFull(err error) error {
	const listed = 20
	var parts []error
	for _, err := range fault.Split(err) {
		var conflict *mux.Conflict
		if !errors.As(err, &conflict) {
			parts = append(parts, err)
			continue
		}
		for differences := range slices.Chunk(conflict.Differences, listed) {
			part := *conflict
			part.Differences = differences
			parts = append(parts, &part)
		}
	}
	return errors.Join(parts...)
}

func build[S Server](newServer func() (S, error)) (server S, err error) {
	err = fault.Contain(func() string { return "Building the server" }, func() (err error) {
		if server, err = newServer(); err == nil && fault.IsNil(server) {
			return errors.New("the function that builds the server returned nil")
		}
		return err
	})
	return server, err
}

type variable struct {
	name, value string
}

func parseVariables(entries []string) (variables []variable) {
	for _, entry := range entries {
		name, value, given := strings.Cut(entry, "=")
		if !given {
			value = "1" // a valid string, number and bool
		}
		if name = strings.TrimSpace(name); name != "" {
			variables = append(variables, variable{name, value})
		}
	}
	return variables
}

// environments returns the variables to set in each round.
func environments(variables []variable) [][]variable {
	rounds := [][]variable{nil}
	for _, v := range variables {
		rounds = append(rounds, []variable{v})
	}
	if len(variables) > 1 {
		rounds = append(rounds, variables)
	}
	return rounds
}

// setEnvironment sets some of the variables and unsets the others.
func setEnvironment(t testing.TB, variables, set []variable) (restore func()) {
	var original []variable
	for _, v := range variables {
		if value, present := os.LookupEnv(v.name); present {
			original = append(original, variable{v.name, value})
		}
	}
	apply := func(set []variable) {
		for _, v := range variables {
			t.Setenv(v.name, "") // refuses a parallel test, which would race
			if err := os.Unsetenv(v.name); err != nil {
				t.Errorf("cannot unset %s: %v", v.name, err)
			}
		}
		for _, v := range set {
			t.Setenv(v.name, v.value)
		}
	}
	apply(set)
	return func() { apply(original) }
}

func describeEnvironment(variables, set []variable) string {
	state := " set"
	if set == nil {
		set, state = variables, " unset"
	}
	names := make([]string, len(set))
	for i, v := range set {
		names[i] = v.name
	}
	return strings.Join(names, " and ") + state
}
