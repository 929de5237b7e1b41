package muxtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// A member is what one server says about itself.
type member struct {
	name       string
	server     tfprotov6.ProviderServer
	types      router.Description
	schemas    map[router.Key]*tfprotov6.Schema
	identities map[string]*tfprotov6.ResourceIdentitySchema
}

// interview returns no member if its schemas cannot be had. Validate reports why.
//
//nolint:nilerr // those errors are left to Validate
func interview(ctx context.Context, inspected inspect.Member) (*member, error) {
	server, err := inspected.Server()
	if err != nil {
		return nil, nil
	}
	m := &member{name: inspected.Name, server: server}
	schema, err := send(ctx, m, proto6.GetProviderSchema, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil || proto6.HasError(schema.Diagnostics) {
		return nil, nil
	}
	m.types, m.schemas = proto6.DescribeSchema(schema), maps.Collect(proto6.Schemas(schema))

	problems := errors.Join(m.checkMetadata(ctx), m.checkOwnSchemas(ctx, schema.Provider))
	identities, err := ask(ctx, m, proto6.GetResourceIdentitySchemas)
	if err != nil {
		return nil, errors.Join(err, problems)
	}
	m.identities = proto6.OrEmpty(identities).IdentitySchemas
	return m, problems
}

func send[Req, Resp any](ctx context.Context, m *member, rpc *proto6.RPC[Req, Resp], req *Req) (*Resp, error) {
	return router.Attempt(ctx, m.server, rpc, mux.Call{RPC: rpc.Name(), Member: m.name}, req)
}

// ask returns neither a response nor an error if the member lacks the RPC.
func ask[Req, Resp any](ctx context.Context, m *member, rpc *proto6.RPC[Req, Resp]) (*Resp, error) {
	resp, err := send(ctx, m, rpc, new(Req))
	switch {
	case status.Code(err) == codes.Unimplemented:
		return nil, nil
	case err == nil && rpc.Failed(resp):
		return nil, fault.Reported(mux.Call{RPC: rpc.Name(), Member: m.name}, proto6.ErrorText(rpc.Diagnostics(resp)))
	}
	return resp, err
}

func (m *member) checkMetadata(ctx context.Context) error {
	metadata, err := ask(ctx, m, proto6.GetMetadata)
	if metadata == nil {
		return err
	}
	listed := proto6.DescribeMetadata(metadata)
	var lines []string
	for kind, inSchema := range m.types.Names {
		for _, name := range missing(inSchema, listed.Names[kind]) {
			lines = append(lines, fmt.Sprintf("%s %s: in the schema, but not in the metadata", mux.Kind(kind), name))
		}
		for _, name := range missing(listed.Names[kind], inSchema) {
			lines = append(lines, fmt.Sprintf("%s %s: in the metadata, but not in the schema", mux.Kind(kind), name))
		}
	}
	return listing(fmt.Sprintf("GetMetadata and GetProviderSchema of %q disagree. Make them list the same types.", m.name), lines)
}

// checkOwnSchemas draws out SDKv2's verdict on its schemas, which it gives only
// while validating a configuration. Complaints about that one are beside the point.
func (m *member) checkOwnSchemas(ctx context.Context, provider *tfprotov6.Schema) error {
	config, ok := unknownConfig(provider)
	if !ok {
		return nil // Validate reports the schema
	}
	rpc := proto6.ValidateProviderConfig
	resp, err := send(ctx, m, rpc, &tfprotov6.ValidateProviderConfigRequest{Config: config})
	if err != nil {
		return err
	}
	complaints := slices.DeleteFunc(slices.Clone(resp.Diagnostics), func(d *tfprotov6.Diagnostic) bool { return d.Summary != fault.SDKSchemaComplaint })
	if len(complaints) == 0 {
		return nil
	}
	// SDKv2 lists its complaints in map order, after a preamble.
	_, list, _ := strings.Cut(proto6.ErrorText(complaints), "\n\n")
	lines := strings.Split(cmp.Or(list, proto6.ErrorText(complaints)), "\n")
	slices.Sort(lines)
	return &fault.Problem{
		Summary: "Invalid Provider Schema",
		Detail:  fmt.Sprintf("SDKv2's %s rejects the schemas of %q.\n\n%s", fault.SDKSchemaComplaint, m.name, fault.Indent(strings.Join(lines, "\n"))),
	}
}

// unknownConfig returns a configuration in which every argument is unknown, so that
// nothing is missing, and no default is looked up.
func unknownConfig(provider *tfprotov6.Schema) (*tfprotov6.DynamicValue, bool) {
	root, ok := block.FromSchema(proto6.OrEmpty(provider))
	if !ok {
		return nil, false
	}
	typ := root.ObjectType()
	values := map[string]tftypes.Value{}
	for name, argumentType := range typ.AttributeTypes {
		values[name] = tftypes.NewValue(argumentType, tftypes.UnknownValue)
	}
	config, err := tfprotov6.NewDynamicValue(typ, tftypes.NewValue(typ, values))
	return &config, err == nil
}

// missing returns, sorted, the names that are not among others.
func missing(names, others []string) []string {
	sorted := slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
}

// listing returns a heading with its lines as an error, or nil if there are none.
func listing(heading string, lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	return fault.Combination(heading + "\n\n" + fault.Indent(strings.Join(lines, "\n")))
}
