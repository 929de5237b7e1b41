package audit

// The checks that a provider can load and run without passing, or that run its code.

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/probe"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/providerblock"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// Everything returns what Schemas does, and what comes of validating the provider and
// probing each migration. It never configures a member.
func Everything(ctx context.Context, members migrate.Members) mux.Findings {
	a := &audit{Members: members}
	a.checkSchemas(ctx)
	if a.schemas == nil {
		return a.sorted()
	}
	for _, m := range a.Router.Members {
		a.checkMetadata(m)
		a.checkValidation(ctx, m)
	}
	if a.identities != nil {
		a.checkIdentities()
		a.checkListResources()
	}
	for _, m := range a.Options.Migrations {
		a.findings = append(a.findings, probe.Run(ctx, members, router.Key{Kind: m.Kind, Name: m.Name})...)
	}
	return a.sorted()
}

// checkMetadata requires a member's metadata and its schema to list the same types. A member
// that lacks GetMetadata passes, and one that lists a resource in its schema alone does not.
func (a *audit) checkMetadata(m *router.Member) {
	if a.metadata == nil {
		return
	}
	metadata := a.metadata[m.Index]
	if metadata.Err != nil || metadata.Unimplemented {
		return
	}
	var lines []string
	for kind, inSchema := range a.schemas[m.Index].Names {
		listed := metadata.Names[kind]
		for _, name := range missing(inSchema, listed) {
			lines = append(lines, fmt.Sprintf("%s %s: in the schema, but not in the metadata", mux.Kind(kind), name))
		}
		for _, name := range missing(listed, inSchema) {
			lines = append(lines, fmt.Sprintf("%s %s: in the metadata, but not in the schema", mux.Kind(kind), name))
		}
	}
	heading := fmt.Sprintf("GetMetadata and GetProviderSchema of %q disagree. Make them list the same types.", m.Name)
	a.list(mux.CodeMetadata, m.Name, heading, lines)
}

// checkValidation has a member validate the provider configuration. That makes SDKv2
// check its schemas, and shows a WithoutConfig member that looks for arguments.
func (a *audit) checkValidation(ctx context.Context, m *router.Member) {
	// With every argument unknown nothing is missing, and no default is looked up.
	schema, _ := a.table.Schema(m, router.ProviderBlock)
	if schema == nil {
		schema = &tree.Node{}
	}
	shape := value.ShapeOf(schema)
	unknown := value.KeyedOf(map[string]value.Value{})
	for name := range shape.Attributes {
		unknown.Fields[name] = value.Value{Kind: value.Unknown}
	}
	req := migrate.Request{Step: migrate.Validate, Config: shape.Encode(unknown)}
	answer := a.Of(m, router.Key{}).Send(router.ValidateEveryType(ctx), req)
	a.add(m.Name, answer.Err)

	var complaints, others []string
	for _, message := range answer.Messages {
		if sdktext.SchemaComplaint(message) {
			complaints = append(complaints, sdktext.Complaints(message)...)
		} else if !message.Warning {
			others = append(others, message.Summary+": "+message.Detail)
		}
	}
	slices.Sort(complaints) // SDKv2 lists them in map order
	a.list(mux.CodeInvalidSchema, m.Name, fmt.Sprintf("SDKv2's InternalValidate rejects the schemas of %q.", m.Name), complaints)
	if m.WithoutConfig {
		heading := "Validating the provider fails, and so would every plan. " + providerblock.ReadsNoConfig(m.Name)
		a.list(mux.CodeWithoutConfig, m.Name, heading, others)
	}
}

// checkIdentities requires each identity to be in a member that has its resource.
func (a *audit) checkIdentities() {
	for i, m := range a.Router.Members {
		var lines []string
		declared := slices.Collect(maps.Keys(a.identities[i].Identities))
		for _, name := range missing(declared, a.schemas[i].Names[mux.Resource]) {
			line := fmt.Sprintf("%s: the identity is in %q", name, m.Name)
			if owner := a.finalOwner(name); owner != nil {
				line += fmt.Sprintf(", the resource in %q", owner.Name)
			}
			lines = append(lines, line)
		}
		const heading = "An identity is declared by a member that lacks its resource. Keep the two together."
		a.list(mux.CodeMisplacedIdentity, m.Name, heading, lines)
	}
}

// checkListResources requires a resource with an identity for each list resource. That resource
// may be in another member.
func (a *audit) checkListResources() {
	for i, m := range a.Router.Members {
		var lines []string
		for _, name := range slices.Sorted(slices.Values(a.schemas[i].Names[mux.ListResource])) {
			if owner := a.finalOwner(name); owner == nil {
				lines = append(lines, name+": no member has a resource of that name")
			} else if a.identities[owner.Index].Identities[name] == nil {
				lines = append(lines, fmt.Sprintf("%s: the resource in %q has no identity", name, owner.Name))
			}
		}
		a.list(mux.CodeMisplacedIdentity, m.Name, "A list resource needs a managed resource of the same name that has an identity.", lines)
	}
}

// list makes a finding of a heading and its lines, if there are any.
func (a *audit) list(code mux.Code, member, heading string, lines []string) {
	if len(lines) == 0 {
		return
	}
	problem := fault.CodedCombination(code, member, heading+"\n\n"+fault.Indent(strings.Join(lines, "\n")))
	if code == mux.CodeInvalidSchema {
		problem.Summary = "Invalid Provider Schema"
	}
	a.add(member, problem)
}

// missing returns, sorted, the names that are not among others.
func missing(names, others []string) []string {
	sorted := slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
}
