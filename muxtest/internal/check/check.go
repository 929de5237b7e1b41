// Package check is behind muxtest.Check. To the audit that Validate makes, it adds the checks
// that a provider can load without passing, and those that run its code.
package check

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/audit"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/providerblock"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/probe"
)

// A checker adds to the findings of an audit.
type checker struct{ *audit.Audit }

// Run returns the findings of an audit, and what comes of validating the provider and
// probing each migration. It never configures a member.
func Run(ctx context.Context, members neutral.Members) mux.Findings {
	c := checker{Audit: audit.Run(ctx, members)}
	if c.Schemas == nil {
		return c.Findings
	}
	for _, m := range c.Router.Members {
		c.checkMetadata(m)
		c.checkValidation(ctx, m)
	}
	if c.Identities != nil {
		c.checkIdentities()
		c.checkListResources()
	}
	for _, m := range c.Options.Migrations {
		key := router.Key{Kind: m.Kind, Name: m.Name}
		c.Findings = append(c.Findings, probe.Run(ctx, members, key)...)
	}
	return c.Findings
}

// checkMetadata requires a member's metadata and its schema to list the same types. A member
// that lacks GetMetadata passes, and one that lists a resource in its schema alone does not.
func (c checker) checkMetadata(m *router.Member) {
	if c.Metadata == nil {
		return
	}
	metadata := c.Metadata[m.Index]
	if metadata.Err != nil || metadata.Unimplemented {
		return
	}
	var lines []string
	for kind, inSchema := range c.Schemas[m.Index].Names {
		listed := metadata.Names[kind]
		for _, name := range missing(inSchema, listed) {
			lines = append(lines, fmt.Sprintf("%s %s: in the schema, but not in the metadata", mux.Kind(kind), name))
		}
		for _, name := range missing(listed, inSchema) {
			lines = append(lines, fmt.Sprintf("%s %s: in the metadata, but not in the schema", mux.Kind(kind), name))
		}
	}
	heading := fmt.Sprintf("GetMetadata and GetProviderSchema of %q disagree. Make them list the same types.", m.Name)
	c.list(mux.CodeMetadata, m.Name, heading, lines)
}

// checkValidation has a member validate the provider configuration. That makes SDKv2
// check its schemas, and shows a WithoutConfig member that looks for arguments.
//
// A member that reads the provider block passes, unless it is WithoutConfig and so fails. One with
// an argument that is both Required and Optional does not.
func (c checker) checkValidation(ctx context.Context, m *router.Member) {
	// With every argument unknown nothing is missing, and no default is looked up.
	schema, _ := c.Table.Schema(m, router.ProviderBlock)
	if schema == nil {
		schema = &tree.Node{}
	}
	shape := value.ShapeOf(schema)
	unknown := value.KeyedOf(map[string]value.Value{})
	for name := range shape.Attributes {
		unknown.Fields[name] = value.Value{Kind: value.Unknown}
	}
	req := neutral.Request{Step: neutral.Validate, Config: shape.Encode(unknown)}
	answer := c.Of(m, router.Key{}).Send(router.ValidateEveryType(ctx), req)
	c.Add(m.Name, answer.Err)

	var complaints, others []string
	for _, message := range answer.Messages {
		if sdktext.SchemaComplaint(message) {
			complaints = append(complaints, sdktext.Complaints(message)...)
		} else if !message.Warning {
			others = append(others, message.Summary+": "+message.Detail)
		}
	}
	slices.Sort(complaints) // SDKv2 lists them in map order
	rejects := fmt.Sprintf("SDKv2's InternalValidate rejects the schemas of %q.", m.Name)
	c.list(mux.CodeInvalidSchema, m.Name, rejects, complaints)
	if m.WithoutConfig {
		heading := "Validating the provider fails, and so would every plan. " + providerblock.ReadsNoConfig(m.Name)
		c.list(mux.CodeWithoutConfig, m.Name, heading, others)
	}
}

// checkIdentities requires each identity to be in a member that has its resource.
//
// A port that declares both passes. One that declares only the identity does not.
func (c checker) checkIdentities() {
	for i, m := range c.Router.Members {
		var lines []string
		declared := slices.Collect(maps.Keys(c.Identities[i].Identities))
		for _, name := range missing(declared, c.Schemas[i].Names[mux.Resource]) {
			line := fmt.Sprintf("%s: the identity is in %q", name, m.Name)
			if owner := c.FinalOwner(name); owner != nil {
				line += fmt.Sprintf(", the resource in %q", owner.Name)
			}
			lines = append(lines, line)
		}
		const heading = "An identity is declared by a member that lacks its resource. Keep the two together."
		c.list(mux.CodeMisplacedIdentity, m.Name, heading, lines)
	}
}

// checkListResources requires a resource with an identity for each list resource. That resource
// may be in another member.
//
// A framework list of an SDKv2 resource passes if that has an identity, and not otherwise.
func (c checker) checkListResources() {
	for i, m := range c.Router.Members {
		var lines []string
		for _, name := range slices.Sorted(slices.Values(c.Schemas[i].Names[mux.ListResource])) {
			owner := c.FinalOwner(name)
			if owner == nil {
				lines = append(lines, name+": no member has a resource of that name")
			} else if c.Identities[owner.Index].Identities[name] == nil {
				lines = append(lines, fmt.Sprintf("%s: the resource in %q has no identity", name, owner.Name))
			}
		}
		const heading = "A list resource needs a managed resource of the same name that has an identity."
		c.list(mux.CodeMisplacedIdentity, m.Name, heading, lines)
	}
}

// list makes a finding of a heading and its lines, if there are any.
func (c checker) list(code mux.Code, member, heading string, lines []string) {
	if len(lines) == 0 {
		return
	}
	detail := heading + "\n\n" + fault.Indent(strings.Join(lines, "\n"))
	problem := fault.CodedCombination(code, member, detail)
	if code == mux.CodeInvalidSchema {
		problem.Summary = "Invalid Provider Schema"
	}
	c.Add(member, problem)
}

// missing returns, sorted, the names that are not among others.
func missing(names, others []string) []string {
	sorted := slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
}
