package fake6

import (
	"cmp"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/mux"
)

func (s *Server) listTypes() {
	schema := func(name string) *tfprotov6.Schema {
		return cmp.Or(s.Schemas[name], &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}})
	}
	action := func(name string) *tfprotov6.ActionSchema { return &tfprotov6.ActionSchema{Schema: schema(name)} }
	function := func(string) *tfprotov6.Function {
		return &tfprotov6.Function{Return: &tfprotov6.FunctionReturn{Type: tftypes.String}}
	}

	s.On.GetProviderSchema = func(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
		return &tfprotov6.GetProviderSchemaResponse{
			ServerCapabilities:       s.Capabilities,
			Provider:                 s.Provider,
			ProviderMeta:             s.ProviderMeta,
			ResourceSchemas:          byName(s.Types[mux.Resource], schema),
			DataSourceSchemas:        byName(s.Types[mux.DataSource], schema),
			EphemeralResourceSchemas: byName(s.Types[mux.EphemeralResource], schema),
			ListResourceSchemas:      byName(s.Types[mux.ListResource], schema),
			Functions:                byName(s.Types[mux.Function], function),
			ActionSchemas:            byName(s.Types[mux.Action], action),
			StateStoreSchemas:        byName(s.Types[mux.StateStore], schema), // protocol 6 only
		}, nil
	}
	s.On.GetMetadata = func(context.Context, *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
		resp := &tfprotov6.GetMetadataResponse{
			ServerCapabilities: s.Capabilities,
			Resources:          metadata[tfprotov6.ResourceMetadata](s.Types[mux.Resource]),
			DataSources:        metadata[tfprotov6.DataSourceMetadata](s.Types[mux.DataSource]),
			EphemeralResources: metadata[tfprotov6.EphemeralResourceMetadata](s.Types[mux.EphemeralResource]),
			ListResources:      metadata[tfprotov6.ListResourceMetadata](s.Types[mux.ListResource]),
			Actions:            metadata[tfprotov6.ActionMetadata](s.Types[mux.Action]),
			StateStores:        metadata[tfprotov6.StateStoreMetadata](s.Types[mux.StateStore]), // protocol 6 only
		}
		for _, name := range s.Types[mux.Function] {
			resp.Functions = append(resp.Functions, tfprotov6.FunctionMetadata{Name: name})
		}
		return resp, nil
	}
	s.On.GetFunctions = func(context.Context, *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
		return &tfprotov6.GetFunctionsResponse{Functions: byName(s.Types[mux.Function], function)}, nil
	}
	s.On.GetResourceIdentitySchemas = func(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
		return &tfprotov6.GetResourceIdentitySchemasResponse{IdentitySchemas: s.Identities}, nil
	}
}

func (s *Server) echoResources() {
	s.On.ReadResource = func(_ context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
		return &tfprotov6.ReadResourceResponse{NewState: req.CurrentState, Private: req.Private, NewIdentity: req.CurrentIdentity}, nil
	}
	s.On.PlanResourceChange = func(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
		return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: req.PriorPrivate, PlannedIdentity: req.PriorIdentity}, nil
	}
	s.On.ApplyResourceChange = func(_ context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
		return &tfprotov6.ApplyResourceChangeResponse{NewState: req.PlannedState, Private: req.PlannedPrivate, NewIdentity: req.PlannedIdentity}, nil
	}
}

func (s *Server) answerStreams() {
	s.On.ListResource = func(context.Context, *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
		return &tfprotov6.ListResourceServerStream{Results: slices.Values([]tfprotov6.ListResourceResult{{DisplayName: "fake"}})}, nil
	}
	s.On.InvokeAction = func(context.Context, *tfprotov6.InvokeActionRequest) (*tfprotov6.InvokeActionServerStream, error) {
		events := []tfprotov6.InvokeActionEvent{{Type: tfprotov6.CompletedInvokeActionEventType{}}}
		return &tfprotov6.InvokeActionServerStream{Events: slices.Values(events)}, nil
	}
}

func byName[V any](names []string, value func(string) V) map[string]V {
	values := make(map[string]V, len(names))
	for _, name := range names {
		values[name] = value(name)
	}
	return values
}

func metadata[M ~struct{ TypeName string }](names []string) []M {
	entries := make([]M, len(names))
	for i, name := range names {
		entries[i] = M{TypeName: name}
	}
	return entries
}
