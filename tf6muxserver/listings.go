package tf6muxserver

// The RPCs that list types. Each lists a type as the member that serves it does,
// and reports the names that two members claim.

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/process/logging"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/providerblock"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

type (
	schemaResponse = tfprotov6.GetProviderSchemaResponse
	schemaMap      = map[string]*tfprotov6.Schema
	functionMap    = map[string]*tfprotov6.Function
	actionMap      = map[string]*tfprotov6.ActionSchema
)

// GetProviderSchema merges the members' schemas, and reports how their provider
// and provider_meta blocks differ.
func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	all := proto6.SchemaListing.Gather(ctx, &s.lister, req)
	if all.Table == nil {
		return &schemaResponse{Diagnostics: all.Diagnostics}, nil
	}
	resources := func(r *schemaResponse) schemaMap { return r.ResourceSchemas }
	dataSources := func(r *schemaResponse) schemaMap { return r.DataSourceSchemas }
	ephemeralResources := func(r *schemaResponse) schemaMap { return r.EphemeralResourceSchemas }
	listResources := func(r *schemaResponse) schemaMap { return r.ListResourceSchemas }
	functions := func(r *schemaResponse) functionMap { return r.Functions }
	actions := func(r *schemaResponse) actionMap { return r.ActionSchemas }
	stateStores := func(r *schemaResponse) schemaMap { return r.StateStoreSchemas } // protocol 6 only

	resp := &schemaResponse{
		ServerCapabilities:       announced(),
		ResourceSchemas:          served(s, all, mux.Resource, resources),
		DataSourceSchemas:        served(s, all, mux.DataSource, dataSources),
		EphemeralResourceSchemas: served(s, all, mux.EphemeralResource, ephemeralResources),
		ListResourceSchemas:      served(s, all, mux.ListResource, listResources),
		Functions:                served(s, all, mux.Function, functions),
		ActionSchemas:            served(s, all, mux.Action, actions),
		StateStoreSchemas:        served(s, all, mux.StateStore, stateStores), // protocol 6 only
	}
	logging.Dropped(ctx, all.Table.NarrowingWarning())
	resp.Provider = s.reconcile(all, router.ProviderBlock)
	resp.ProviderMeta = s.reconcile(all, router.MetaBlock)
	all.Fail(all.Table.Conflicts())
	resp.Diagnostics = all.Diagnostics
	return resp, nil
}

// reconcile returns the provider or provider_meta block to serve, and reports how the members
// disagree on it.
func (s *Server) reconcile(all *proto6.Answers[*schemaResponse], key router.Key) *tfprotov6.Schema {
	block, err := providerblock.Reconcile(s.router, all.Table, key)
	all.Fail(err)
	if block.Tree == nil {
		return nil
	}
	// A member's own schema is served as it came, if the others add nothing to it.
	if block.SameAs != nil {
		if own := all.Responses[block.SameAs.Index]; own != nil {
			return proto6.Schema(own, key)
		}
	}
	return fromTree(block.Tree)
}

// GetMetadata merges the members' metadata.
func (s *Server) GetMetadata(ctx context.Context, req *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
	type response = tfprotov6.GetMetadataResponse
	all := proto6.MetadataListing.Gather(ctx, &s.lister, req)
	if all.Table == nil {
		return &response{Diagnostics: all.Diagnostics}, nil
	}
	all.Fail(all.Table.Conflicts())
	names := func(kind mux.Kind) []string { return all.Table.Served(kind, all.Replies) }
	return &response{
		ServerCapabilities: announced(),
		Diagnostics:        all.Diagnostics,
		Resources:          entries(names(mux.Resource), withTypeName[tfprotov6.ResourceMetadata]),
		DataSources:        entries(names(mux.DataSource), withTypeName[tfprotov6.DataSourceMetadata]),
		EphemeralResources: entries(names(mux.EphemeralResource), withTypeName[tfprotov6.EphemeralResourceMetadata]),
		ListResources:      entries(names(mux.ListResource), withTypeName[tfprotov6.ListResourceMetadata]),
		Functions:          entries(names(mux.Function), withFunctionName),
		Actions:            entries(names(mux.Action), withTypeName[tfprotov6.ActionMetadata]),
		StateStores:        entries(names(mux.StateStore), withTypeName[tfprotov6.StateStoreMetadata]), // protocol 6 only
	}, nil
}

// GetFunctions merges the members' functions.
func (s *Server) GetFunctions(ctx context.Context, req *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
	type response = tfprotov6.GetFunctionsResponse
	if _, err := s.router.Ready(ctx); err != nil {
		return proto6.GetFunctions.Fail(req, err), nil
	}
	all := proto6.FunctionsListing.Gather(ctx, &s.lister, req)
	if all.Table == nil {
		return &response{Diagnostics: all.Diagnostics}, nil
	}
	all.Fail(all.Table.Conflicts(mux.Function))
	return &response{
		Functions:   served(s, all, mux.Function, func(r *response) functionMap { return r.Functions }),
		Diagnostics: all.Diagnostics,
	}, nil
}

// GetResourceIdentitySchemas merges the members' identity schemas.
func (s *Server) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	if _, err := s.router.Ready(ctx); err != nil {
		return proto6.GetResourceIdentitySchemas.Fail(req, err), nil
	}
	all := proto6.IdentitiesListing.Gather(ctx, &s.lister, req)
	schemas := map[string]*tfprotov6.ResourceIdentitySchema{}
	if all.Table != nil {
		owners, err := s.router.IdentityOwners(all.Replies)
		all.Fail(err)
		for name, m := range owners {
			if !all.Table.LeftOut(router.ResourceKey(name)) {
				schemas[name] = all.Responses[m.Index].IdentitySchemas[name]
			}
		}
	}
	return &tfprotov6.GetResourceIdentitySchemasResponse{IdentitySchemas: schemas, Diagnostics: all.Diagnostics}, nil
}

// served merges one map of every answer, keeping the entries that its member serves.
func served[Resp, V any](s *Server, all *proto6.Answers[*Resp], kind mux.Kind, field func(*Resp) map[string]V) map[string]V {
	merged := make(map[string]V, all.Table.Count(kind))
	for i, answer := range all.Responses {
		if answer == nil {
			continue
		}
		for name, value := range field(answer) {
			if all.Table.Owner(router.Key{Kind: kind, Name: name}) == s.router.Members[i] {
				merged[name] = value
			}
		}
	}
	return merged
}

func entries[M any](names []string, entry func(string) M) []M {
	listed := make([]M, len(names))
	for i, name := range names {
		listed[i] = entry(name)
	}
	return listed
}

func withTypeName[M ~struct{ TypeName string }](name string) M { return M{TypeName: name} }

func withFunctionName(name string) tfprotov6.FunctionMetadata {
	return tfprotov6.FunctionMetadata{Name: name}
}

// announced returns every capability for which the mux has a fallback.
func announced() *tfprotov6.ServerCapabilities {
	return &tfprotov6.ServerCapabilities{
		GetProviderSchemaOptional: true,
		MoveResourceState:         true,
		PlanDestroy:               true,
		GenerateResourceConfig:    true,
	}
}
