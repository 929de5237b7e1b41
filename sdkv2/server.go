package sdkv2

// SDKv2 reads a provider's maps without a lock, so types cannot be added to them while it
// serves. Each call therefore goes to a view: a copy of the provider struct, with maps of its
// own that hold just the types which that call is about.

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A server never writes to its provider's maps. Only its catalog holds the types that it builds.
type server struct {
	// The provider's own server is configured and stopped, and refuses what SDKv2 lacks.
	*schema.GRPCProviderServer
	*catalog
	provider *schema.Provider
	// snapshot is the provider as it was last configured, deferral included. Copying the
	// provider itself for each call would race with a ConfigureProvider.
	snapshot atomic.Pointer[schema.Provider]
}

type resources = map[string]*schema.Resource

func (s *server) takeSnapshot() {
	snapshot := *s.provider
	s.snapshot.Store(&snapshot)
}

// view serves calls that do not use the provider's meta.
func (s *server) view(managed, data resources) *schema.GRPCProviderServer {
	p := *s.snapshot.Load()
	p.ResourcesMap = managed
	p.DataSourcesMap = data
	return schema.NewGRPCProviderServer(&p)
}

// configuredView has the provider's meta as it is now. Tests often set that by hand.
func (s *server) configuredView(managed, data resources) *schema.GRPCProviderServer {
	p := *s.snapshot.Load()
	p.ResourcesMap = managed
	p.DataSourcesMap = data
	p.SetMeta(s.provider.Meta())
	return schema.NewGRPCProviderServer(&p)
}

// invalid reports faulty types under the summary that SDKv2 uses.
func invalid(err error) []*tfprotov5.Diagnostic {
	if err == nil {
		return nil
	}
	return []*tfprotov5.Diagnostic{{
		Severity: tfprotov5.DiagnosticSeverityError,
		Summary:  "InternalValidate",
		Detail: "The provider declares a type wrongly. " +
			"This is a bug in the provider, not in your configuration: please report it to its developers.\n\n" + err.Error(),
	}}
}

func (s *server) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.view(nil, nil).GetMetadata(ctx, req)
	if err != nil {
		return resp, err
	}
	resp.Resources = metadata[tfprotov5.ResourceMetadata](s.resources.names())
	resp.DataSources = metadata[tfprotov5.DataSourceMetadata](s.dataSources.names())
	resp.ListResources = metadata[tfprotov5.ListResourceMetadata](s.lists.names())
	return resp, nil
}

func metadata[M ~struct{ TypeName string }](names []string) []M {
	entries := make([]M, len(names))
	for i, name := range names {
		entries[i] = M{TypeName: name}
	}
	return entries
}

// PrepareProviderConfig checks no type, unless muxtest asks for that.
func (s *server) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	resp, err := s.view(nil, nil).PrepareProviderConfig(ctx, req)
	if err != nil {
		return resp, err
	}
	if validatesEveryType(ctx) {
		faults := errors.Join(s.resources.checkAll(), s.dataSources.checkAll(), s.lists.checkAll())
		resp.Diagnostics = append(resp.Diagnostics, invalid(faults)...)
	}
	return resp, nil
}

func (s *server) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	defer s.takeSnapshot()
	return s.GRPCProviderServer.ConfigureProvider(ctx, req)
}
