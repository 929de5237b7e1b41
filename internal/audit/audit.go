// Package audit makes every finding about a mux. It has two depths: [Schemas] is what
// Validate returns, and [Everything] is what muxtest.Check reports.
package audit

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/providerblock"
	"github.com/providermux/providermux/mux"
)

// The summaries of findings with which the provider still loads. fault.InvalidCombination is
// what users read when it does not.
const (
	summaryHarmless     = "Harmless Provider Schema Difference"
	summarySchemaChange = "Breaking Schema Change"
	summarySlowStart    = "Slow Provider Start"
	summaryDefaultFunc  = "A note on a DefaultFunc"
	summaryMisspelled   = "Misspelled Accept Entry"
)

// An audit collects the findings about one mux. A check that needs a listing runs only if every
// member has given it, so that one failure is not reported again as missing types.
type audit struct {
	migrate.Members
	table *router.Table
	// These are by member, and nil unless every member gave its schemas.
	schemas, metadata, identities []router.Reply
	findings                      mux.Findings
}

// Schemas returns what is wrong with a mux as far as the members' listings show. It runs
// no provider code but theirs.
func Schemas(ctx context.Context, members migrate.Members) mux.Findings {
	a := &audit{Members: members}
	a.checkSchemas(ctx)
	return a.sorted()
}

func (a *audit) checkSchemas(ctx context.Context) {
	schemas, answered := a.askAll(ctx, router.Schema)
	if a.table == nil {
		return
	}
	if answered {
		// A CLI's later processes learn their routes from the metadata.
		a.schemas = schemas
		a.metadata, _ = a.askAll(ctx, router.Metadata)
		a.askAll(ctx, router.Functions)
	}
	for _, key := range []router.Key{router.ProviderBlock, router.MetaBlock} {
		_, err := providerblock.Reconcile(a.Router, a.table, key)
		a.add("", err)
	}
	a.add("", a.table.Conflicts())
	if !answered {
		return
	}

	for i, m := range a.Router.Members {
		a.add(m.Name, schemas[i].CheckDepth())
	}
	identities, answered := a.askAll(ctx, router.Identities)
	if answered {
		a.identities = identities
		_, err := a.IdentityOwners(identities)
		a.add("", err)
	}
	a.checkMigrations()
	a.checkRenames()
	a.checkRenameAccept()
}

// askAll asks every member, and reports whether they all answered.
func (a *audit) askAll(ctx context.Context, source router.Source) ([]router.Reply, bool) {
	t, replies, err := a.ListAll(router.ListEveryType(ctx), source, nil)
	a.table = cmp.Or(t, a.table)
	a.add("", err)
	for i, reply := range replies {
		failure := reply.Err
		if reply.Recovered {
			failure = slowStart(reply.Err)
		}
		a.add(a.Router.Members[i].Name, failure)
	}
	answered := err == nil && router.Failures(replies) == nil
	return replies, answered
}

// slowStart turns a failure of GetMetadata into a warning, since the mux works without it.
func slowStart(err error) *fault.Problem {
	return &fault.Problem{
		Code:    mux.CodeMetadata,
		Warning: true,
		Summary: summarySlowStart,
		Detail:  FindingOf(err).Detail + "\n\nThe mux fetches that member's whole schema instead, in every process.",
		Cause:   err,
	}
}

// add makes a finding of each of the errors joined in err, unless it has been made.
func (a *audit) add(member string, err error) {
	for _, err := range fault.Split(err) {
		f := FindingOf(err)
		f.Member = cmp.Or(f.Member, member)
		if !slices.ContainsFunc(a.findings, func(made *mux.Finding) bool { return made.Detail == f.Detail }) {
			a.findings = append(a.findings, f)
		}
	}
}

// FindingOf returns one of the mux's own errors as a finding.
func FindingOf(err error) *mux.Finding {
	var conflict *mux.Conflict
	if errors.As(err, &conflict) {
		return findingOfConflict(conflict)
	}
	problem := fault.AsProblem(err)
	f := &mux.Finding{
		Code:     cmp.Or(problem.Code, mux.CodeMemberFailed),
		Severity: mux.SeverityError,
		Member:   problem.Member,
		Summary:  problem.Summary,
		Detail:   problem.Detail,
		Cause:    problem.Cause,
	}
	if problem.Warning {
		f.Severity = mux.SeverityWarning
	}
	return f
}

func findingOfConflict(c *mux.Conflict) *mux.Finding {
	f := &mux.Finding{
		Code:     mux.CodeProviderBlock,
		Severity: mux.SeverityError,
		Member:   c.Members[1],
		Kind:     c.Kind,
		Name:     c.Name,
		Summary:  fault.InvalidCombination,
		Detail:   c.FullText(),
		Conflict: c,
	}
	switch {
	case c.Subject == mux.TypeNames:
		f.Code = mux.CodeDuplicateType
	case c.Subject == mux.MigratedType:
		f.Code = mux.CodeSchemaChange
		f.Summary = summarySchemaChange
	case c.Warning():
		f.Summary = summaryHarmless
		f.Severity = mux.SeverityNote
		if slices.ContainsFunc(c.Differences, fixable) {
			f.Severity = mux.SeverityWarning
		}
	}
	return f
}

// fixable reports whether the author can remove a harmless difference. If not, a test
// that failed on it could never pass.
//
// An argument's description can be copied, and a schema's version can be left at 0. But
// SDKv2 has no way to describe or deprecate the provider block itself.
func fixable(d mux.Difference) bool {
	return d.Path != "" || d.Field == "version"
}

// sorted returns the findings with the errors first, and otherwise in the order of the checks.
func (a *audit) sorted() mux.Findings {
	slices.SortStableFunc(a.findings, func(x, y *mux.Finding) int { return cmp.Compare(x.Severity, y.Severity) })
	return a.findings
}
