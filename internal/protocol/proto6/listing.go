package proto6

// The four RPCs in which members list their types.

import (
	"context"
	"errors"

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
	// ToTree comes from the shell, because a protocol 5 schema has to be converted first.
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
		router.Metadata, GetMetadata, describeMetadata,
	}
	SchemaListing = &Listing[*tfprotov6.GetProviderSchemaRequest, *tfprotov6.GetProviderSchemaResponse]{
		router.Schema, GetProviderSchema, describeSchema,
	}
	FunctionsListing = &Listing[*tfprotov6.GetFunctionsRequest, *tfprotov6.GetFunctionsResponse]{
		router.Functions, GetFunctions, describeFunctions,
	}
	IdentitiesListing = &Listing[*tfprotov6.GetResourceIdentitySchemasRequest, *tfprotov6.GetResourceIdentitySchemasResponse]{
		router.Identities, GetResourceIdentitySchemas, describeIdentities,
	}
)

// of gets the listing of one member. The response is nil if it has not answered.
func (q *Listing[Req, Resp]) of(ctx context.Context, l *Lister, r *Report, m *router.Member, req Req) (Resp, router.Description, error) {
	if isNil(req) {
		req = copyOf(req)
	}
	resp, err := Collect(ctx, r, l.Endpoints[m.Index], q.rpc, req)
	switch {
	case err == nil:
		return resp, q.describe(l, m.Name, resp), nil
	case status.Code(err) == codes.Unimplemented && q.source != router.Schema:
		return resp, router.Description{Unimplemented: true}, nil
	}
	return resp, router.Description{}, err
}

// Answers are every member's listing.
type Answers[Resp any] struct {
	Report
	Responses []Resp // by member; nil for one that failed
	Replies   []router.Reply
	Table     *router.Table // nil if the caller gave up
}

// Gather gets the listing of every member, for the client.
func (q *Listing[Req, Resp]) Gather(ctx context.Context, l *Lister, req Req) *Answers[Resp] {
	responses, reports := make([]Resp, len(l.Endpoints)), make([]Report, len(l.Endpoints))
	t, replies, err := l.Router.ListAll(ctx, q.source, func(ctx context.Context, m *router.Member, _ router.Source) (d router.Description, err error) {
		responses[m.Index], d, err = q.of(ctx, l, &reports[m.Index], m, req)
		return d, err
	})

	all := &Answers[Resp]{Table: t, Replies: replies}
	if t != nil { // or else the members may still be answering
		all.Responses = responses
		for i, m := range l.Router.Members {
			all.merge(m, &reports[i])
		}
	}
	all.Fail(errors.Join(err, router.Failures(replies)))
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
