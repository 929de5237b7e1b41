package tf6muxserver

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
)

// A question is an RPC in which members list their types.
type question[Req, Resp any] struct {
	source router.Source
	rpc    *proto6.RPC[Req, Resp]
	read   func(endpoint, *Resp) router.Description
}

var (
	metadataQuestion = question[tfprotov6.GetMetadataRequest, tfprotov6.GetMetadataResponse]{
		router.Metadata, proto6.GetMetadata, readMetadata,
	}
	schemaQuestion = question[tfprotov6.GetProviderSchemaRequest, tfprotov6.GetProviderSchemaResponse]{
		router.Schema, proto6.GetProviderSchema, readSchema,
	}
	functionsQuestion = question[tfprotov6.GetFunctionsRequest, tfprotov6.GetFunctionsResponse]{
		router.Functions, proto6.GetFunctions, readFunctions,
	}
	identitiesQuestion = question[tfprotov6.GetResourceIdentitySchemasRequest, tfprotov6.GetResourceIdentitySchemasResponse]{
		router.Identities, proto6.GetResourceIdentitySchemas, readIdentities,
	}
)

// put asks one member. The response is nil if it has not answered.
func (q question[Req, Resp]) put(ctx context.Context, r *report, m endpoint, req *Req) (*Resp, router.Description, error) {
	resp, err := ask(ctx, r, m, q.rpc, proto6.OrEmpty(req))
	switch {
	case err == nil:
		return resp, q.read(m, resp), nil
	case status.Code(err) == codes.Unimplemented && q.source != router.Schema:
		return nil, router.Description{Unimplemented: true}, nil
	}
	return nil, router.Description{}, err
}

// A survey is every member's answer to a question.
type survey[Resp any] struct {
	report
	answers []*Resp // by member; nil for one that failed
	replies []router.Reply
	table   *router.Table // nil if the caller gave up
}

// survey asks every member.
func (q question[Req, Resp]) survey(ctx context.Context, s *Server, req *Req) *survey[Resp] {
	answers, reports := make([]*Resp, len(s.endpoints)), make([]report, len(s.endpoints))
	t, replies, err := s.router.Survey(ctx, q.source, func(ctx context.Context, m *router.Member, _ router.Source) (d router.Description, err error) {
		answers[m.Index], d, err = q.put(ctx, &reports[m.Index], s.endpoints[m.Index], req)
		return d, err
	})

	all := &survey[Resp]{table: t, replies: replies}
	if t != nil { // or else the members may still be answering
		all.answers = answers
		for i, m := range s.router.Members {
			all.include(m, &reports[i])
		}
	}
	all.fail(errors.Join(err, router.Failures(replies)))
	return all
}

// describe is how the router asks a member for itself.
func (s *Server) describe(ctx context.Context, m *router.Member, source router.Source) (d router.Description, err error) {
	switch source {
	case router.Metadata:
		_, d, err = metadataQuestion.put(ctx, new(report), s.endpoints[m.Index], nil)
	case router.Schema:
		_, d, err = schemaQuestion.put(ctx, new(report), s.endpoints[m.Index], nil)
	case router.Functions:
		_, d, err = functionsQuestion.put(ctx, new(report), s.endpoints[m.Index], nil)
	case router.Identities:
		_, d, err = identitiesQuestion.put(ctx, new(report), s.endpoints[m.Index], nil)
	}
	return d, err
}

func readMetadata(_ endpoint, resp *tfprotov6.GetMetadataResponse) router.Description {
	return proto6.DescribeMetadata(resp)
}

func readSchema(m endpoint, resp *tfprotov6.GetProviderSchemaResponse) router.Description {
	d := proto6.DescribeSchema(resp)
	d.Tree = func(key router.Key) (*tree.Node, error) {
		if root, ok := toTree(proto6.Schema(resp, key)); ok {
			return root, nil
		}
		return nil, tree.TooDeep(m.Name, key.String())
	}
	d.CheckDepth = func() error { return proto6.CheckDepth(m.Name, resp) }
	return d
}

func readFunctions(_ endpoint, resp *tfprotov6.GetFunctionsResponse) router.Description {
	return proto6.DescribeFunctions(resp)
}

func readIdentities(_ endpoint, resp *tfprotov6.GetResourceIdentitySchemasResponse) router.Description {
	return proto6.DescribeIdentities(resp)
}
