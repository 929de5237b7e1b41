package muxtest

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/audit"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/check"
)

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
	rounds := environments(variables)

	var findings mux.Findings
	foundIn := map[string][]string{} // the environments, by the text of a finding
	for _, set := range rounds {
		restore := setEnvironment(t, variables, set)
		for _, f := range checkOnce(t, newServer) {
			text := textOf(f)
			if foundIn[text] == nil {
				findings = append(findings, f)
			}
			foundIn[text] = append(foundIn[text], describeEnvironment(variables, set))
		}
		restore()
	}

	slices.SortStableFunc(findings, func(a, b *mux.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	for _, f := range findings {
		// The conflict says the same, and shows both copies.
		if f.Code == mux.CodeDefaultFunc && showsAsConflict(findings, f.Path) {
			continue
		}
		preamble := ""
		where := foundIn[textOf(f)]
		if len(where) < len(rounds) {
			preamble = "With " + strings.Join(where, ", or with ") + ":\n"
		}
		report(t, f, preamble)
	}
}

// checkOnce builds a server in the present environment, and returns all that is found in it.
func checkOnce[S Server](t testing.TB, newServer func() (S, error)) mux.Findings {
	_, view, err := build(newServer)
	if err != nil {
		return mux.Findings{audit.FindingOf(err)}
	}
	findings := check.Run(t.Context(), view.Members)
	isolate := func(f func()) bool { return withoutVariables(t, f) }
	return append(findings, check.DefaultFuncs(t.Context(), view, isolate)...)
}

// showsAsConflict reports whether the copies of a provider argument were seen to disagree on
// whether it is required. A difference in its description does not count.
func showsAsConflict(findings mux.Findings, path string) bool {
	for _, f := range findings {
		if f.Code != mux.CodeProviderBlock {
			continue
		}
		for _, d := range f.Conflict.Differences {
			if d.Path == path && d.Field == mux.FieldRequired {
				return true
			}
		}
	}
	return false
}

// report fails t for an error, and logs a note.
func report(t testing.TB, f *mux.Finding, preamble string) {
	t.Helper()
	if f.Severity == mux.SeverityNote {
		t.Logf("%s%s", preamble, textOf(f))
	} else {
		t.Errorf("%s%s", preamble, textOf(f))
	}
}

func textOf(f *mux.Finding) string {
	return f.Summary + "\n\n" + f.Detail
}
