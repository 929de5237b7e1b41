package proto6

// The four RPCs in which members list their types.

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
)

// A Lister has the members of one mux list their types.
type Lister struct {
	Router    *router.Router
	Endpoints []Endpoint // by member
	// ToTree comes from the server, which may have to convert the schema first.
	ToTree func(*tfprotov6.Schema) (*tree.Node, bool)
}

// A Listing is one of those RPCs.
type Listing[Req, Resp any] struct {
	source   router.Source
	rpc      *RPC[Req, Resp]
	describe func(l *Lister, member string, resp Resp) router.Description
}

// The listings.
var (
	MetadataListing = &Listing[*tfprotov6.GetMetadataRequest, *tfprotov6.GetMetadataResponse]{
		source:   router.Metadata,
		rpc:      GetMetadata,
		describe: describeMetadata,
	}
	SchemaListing = &Listing[*tfprotov6.GetProviderSchemaRequest, *tfprotov6.GetProviderSchemaResponse]{
		source:   router.Schema,
		rpc:      GetProviderSchema,
		describe: describeSchema,
	}
	FunctionsListing = &Listing[*tfprotov6.GetFunctionsRequest, *tfprotov6.GetFunctionsResponse]{
		source:   router.Functions,
		rpc:      GetFunctions,
		describe: describeFunctions,
	}
	IdentitiesListing = &Listing[*tfprotov6.GetResourceIdentitySchemasRequest, *tfprotov6.GetResourceIdentitySchemasResponse]{
		source:   router.Identities,
		rpc:      GetResourceIdentitySchemas,
		describe: describeIdentities,
	}
)

// of gets the listing of one member. The response is nil if it has not answered.
func (q *Listing[Req, Resp]) of(ctx context.Context, l *Lister, r *Report, m *router.Member, req Req) (Resp, router.Description, error) {
	if isNil(req) {
		req = copyOf(req) // a member gets an empty request, and never nil
	}
	resp, err := Collect(ctx, r, l.Endpoints[m.Index], q.rpc, req)
	if err == nil {
		return resp, q.describe(l, m.Name, resp), nil
	}
	// An older server may lack any listing but the schema.
	if status.Code(err) == codes.Unimplemented && q.source != router.Schema {
		return resp, router.Description{Unimplemented: true}, nil
	}
	return resp, router.Description{}, err
}

// Answers are every member's listing. If the caller gave up, only the Report is set.
type Answers[Resp any] struct {
	Report
	Responses []Resp // by member; nil for one that failed
	Replies   []router.Reply
	Table     *router.Table // nil if the caller gave up
}

// Gather gets the listing of every member, for the client.
func (q *Listing[Req, Resp]) Gather(ctx context.Context, l *Lister, req Req) *Answers[Resp] {
	// Each member has a report of its own, because they may be asked at once.
	responses := make([]Resp, len(l.Endpoints))
	reports := make([]Report, len(l.Endpoints))
	describe := func(ctx context.Context, m *router.Member, _ router.Source) (d router.Description, err error) {
		responses[m.Index], d, err = q.of(ctx, l, &reports[m.Index], m, req)
		return d, err
	}

	all := &Answers[Resp]{}
	t, replies, err := l.Router.ListAll(ctx, q.source, describe)
	if err != nil {
		// The members may still be answering, so their responses must not be read.
		all.Fail(err)
		return all
	}
	all.Table = t
	all.Replies = replies
	all.Responses = responses
	for i, m := range l.Router.Members {
		all.merge(m, &reports[i])
	}
	all.Fail(router.Failures(replies))
	return all
}

// Describe gets one member's listing for the router. It is a router.Describer.
func (l *Lister) Describe(ctx context.Context, m *router.Member, source router.Source) (d router.Description, err error) {
	switch source {
	case router.Metadata:
		_, d, err = MetadataListing.of(ctx, l, new(Report), m, nil)
	case router.Schema:
		_, d, err = SchemaListing.of(ctx, l, new(Report), m, nil)
	case router.Functions:
		_, d, err = FunctionsListing.of(ctx, l, new(Report), m, nil)
	case router.Identities:
		_, d, err = IdentitiesListing.of(ctx, l, new(Report), m, nil)
	}
	return d, err
}
