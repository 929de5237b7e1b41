// Package audit finds what is wrong with a mux as far as its members' listings show. That is
// what Validate returns, and where muxtest.Check starts from.
package audit

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/providerblock"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// The summaries of findings with which the provider still loads. fault.InvalidCombination is
// what users read when it does not.
const (
	summaryHarmless     = "Harmless Provider Schema Difference"
	summarySchemaChange = "Breaking Schema Change"
	summarySlowStart    = "Slow Provider Start"
	summaryMisspelled   = "Misspelled Accept Entry"
)

// An Audit collects the findings about one mux. A check that needs a listing runs only if every
// member has given it, so that one failure is not reported again as missing types.
type Audit struct {
	neutral.Members
	Table *router.Table
	// These are by member. Each is nil unless every member gave its schemas, and that listing.
	Schemas, Metadata, Identities []router.Reply
	Findings                      mux.Findings
}

// Run audits a mux, and sorts the findings by severity. It runs no provider code but the listings.
func Run(ctx context.Context, members neutral.Members) *Audit {
	a := &Audit{Members: members}
	a.checkSchemas(ctx)
	slices.SortStableFunc(a.Findings, func(x, y *mux.Finding) int { return cmp.Compare(x.Severity, y.Severity) })
	return a
}

func (a *Audit) checkSchemas(ctx context.Context) {
	schemas, answered := a.askAll(ctx, router.Schema)
	if a.Table == nil {
		return
	}
	if answered {
		// A CLI's later processes learn their routes from the metadata.
		a.Schemas = schemas
		a.Metadata, _ = a.askAll(ctx, router.Metadata)
		a.askAll(ctx, router.Functions)
	}
	for _, key := range []router.Key{router.ProviderBlock, router.MetaBlock} {
		_, err := providerblock.Reconcile(a.Router, a.Table, key)
		a.Add("", err)
	}
	a.Add("", a.Table.Conflicts())
	if !answered {
		return
	}

	for i, m := range a.Router.Members {
		a.Add(m.Name, schemas[i].CheckDepth())
	}
	identities, answered := a.askAll(ctx, router.Identities)
	if answered {
		a.Identities = identities
		_, err := a.IdentityOwners(identities)
		a.Add("", err)
	}
	a.checkMigrations()
	a.checkRenames()
	a.checkRenameAccept()
}

// askAll asks every member, and reports whether they all answered.
func (a *Audit) askAll(ctx context.Context, source router.Source) ([]router.Reply, bool) {
	t, replies, err := a.ListAll(router.ListEveryType(ctx), source, nil)
	a.Table = cmp.Or(t, a.Table)
	a.Add("", err)
	for i, reply := range replies {
		failure := reply.Err
		if reply.Recovered {
			failure = slowStart(reply.Err)
		}
		a.Add(a.Router.Members[i].Name, failure)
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

// Add makes a finding of each of the errors joined in err, unless it has been made.
func (a *Audit) Add(member string, err error) {
	for _, err := range fault.Split(err) {
		f := FindingOf(err)
		f.Member = cmp.Or(f.Member, member)
		if !slices.ContainsFunc(a.Findings, func(made *mux.Finding) bool { return made.Detail == f.Detail }) {
			a.Findings = append(a.Findings, f)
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
	return d.Path != "" || d.Field == mux.FieldVersion
}

// sorted returns the findings with the errors first, and otherwise in the order of the checks.
