package tf6muxserver

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/mux"
)

// A declaration is all that the mux keeps of a member's schema, besides names.
type declaration struct {
	provider, meta *block.Node
	resources      map[string]*block.Node // those that are migrating, or are the target of a rename
}

func (s *Server) keepDeclaration(m *member, resp *tfprotov6.GetProviderSchemaResponse) (err error) {
	tree := func(place proto6.Place, schema *tfprotov6.Schema) *block.Node {
		root, ok := toTree(schema)
		if !ok {
			err = fault.TooDeep(m.Name, place.String())
		}
		return root
	}
	declared := &declaration{
		provider:  tree(proto6.Place{Name: "provider"}, resp.Provider),
		meta:      tree(proto6.Place{Name: "provider_meta"}, resp.ProviderMeta),
		resources: map[string]*block.Node{},
	}
	keep := func(name string) {
		declared.resources[name] = tree(proto6.Place{Kind: mux.Resource, Name: name}, resp.ResourceSchemas[name])
	}
	for _, migration := range s.router.Options.Migrations {
		if migration.Kind == mux.Resource {
			keep(migration.Name)
		}
	}
	for _, target := range s.router.Options.Renames {
		keep(target)
	}
	if err == nil {
		s.declared[m.Index].Store(declared)
	}
	return err
}

// declaration fetches a member's schema if this process has not seen it.
func (s *Server) declaration(ctx context.Context, m *member) (*declaration, error) {
	if _, err := s.router.RequireSchemas(ctx, m); err != nil {
		return nil, err
	}
	return s.declared[m.Index].Load(), nil
}

// ownConfig returns the part of the provider configuration that a member declares.
func (s *Server) ownConfig(ctx context.Context, m *member, config *tfprotov6.DynamicValue) (*tfprotov6.DynamicValue, error) {
	if m.WithoutConfig {
		return fromValue(block.EmptyObject()), nil
	}
	if !s.router.Options.MergeProviderSchemas {
		return config, nil
	}
	declared, err := s.declaration(ctx, m)
	if err != nil {
		return nil, err
	}
	return project(m, declared.provider, config)
}

// withOwnMeta returns req, or a copy with the part of its provider_meta value
// that a member declares. Only a module with a provider_meta block gives it work.
func withOwnMeta[Req, Resp any](ctx context.Context, s *Server, m *member, rpc *proto6.RPC[Req, Resp], req *Req) (*Req, error) {
	meta := rpc.Meta(req)
	if meta == nil || *meta == nil || isNull(*meta) {
		return req, nil
	}
	own, err := s.ownMeta(ctx, m, *meta)
	if err != nil || own == *meta {
		return req, err
	}
	changed := *req
	*rpc.Meta(&changed) = own
	return &changed, nil
}

func (s *Server) ownMeta(ctx context.Context, m *member, meta *tfprotov6.DynamicValue) (*tfprotov6.DynamicValue, error) {
	declared, err := s.declaration(ctx, m)
	switch {
	case err != nil:
		return nil, err
	case !declared.meta.Empty() && s.router.Options.MergeProviderSchemas:
		return project(m, declared.meta, meta)
	case !declared.meta.Empty():
		return meta, nil
	}
	// SDKv2 fails on a value that is meant for another member.
	for _, other := range s.router.Members {
		if declared, err := s.declaration(ctx, other); err != nil || !declared.meta.Empty() {
			return nil, err
		}
	}
	return meta, nil
}

func project(m *member, shape *block.Node, value *tfprotov6.DynamicValue) (*tfprotov6.DynamicValue, error) {
	if shape == nil {
		shape = &block.Node{}
	}
	own, err := shape.Project(toValue(value))
	if err != nil {
		return nil, &fault.Problem{
			Summary: "Invalid Provider Request",
			Detail:  fmt.Sprintf("The configuration cannot be passed to %q: %v.", m.Name, err),
		}
	}
	return fromValue(own), nil
}
