package sdkv2

// The calls about one resource or data source.

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func (s *server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	managed, err := s.resources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.ValidateResourceTypeConfigResponse{Diagnostics: invalid(err)}, nil
	}
	return s.view(managed, nil).ValidateResourceTypeConfig(ctx, req)
}

func (s *server) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	managed, err := s.resources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.UpgradeResourceStateResponse{Diagnostics: invalid(err)}, nil
	}
	return s.configuredView(managed, nil).UpgradeResourceState(ctx, req)
}

func (s *server) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	managed, err := s.resources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.UpgradeResourceIdentityResponse{Diagnostics: invalid(err)}, nil
	}
	return s.configuredView(managed, nil).UpgradeResourceIdentity(ctx, req)
}

func (s *server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	managed, err := s.resources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.ReadResourceResponse{Diagnostics: invalid(err)}, nil
	}
	return s.configuredView(managed, nil).ReadResource(ctx, req)
}

func (s *server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	managed, err := s.resources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.PlanResourceChangeResponse{Diagnostics: invalid(err)}, nil
	}
	return s.configuredView(managed, nil).PlanResourceChange(ctx, req)
}

func (s *server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	managed, err := s.resources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.ApplyResourceChangeResponse{Diagnostics: invalid(err)}, nil
	}
	return s.configuredView(managed, nil).ApplyResourceChange(ctx, req)
}

func (s *server) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	managed, err := s.resources.use(req.TargetTypeName)
	if err != nil {
		return &tfprotov5.MoveResourceStateResponse{Diagnostics: invalid(err)}, nil
	}
	return s.view(managed, nil).MoveResourceState(ctx, req)
}

func (s *server) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	managed, err := s.resources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.GenerateResourceConfigResponse{Diagnostics: invalid(err)}, nil
	}
	return s.view(managed, nil).GenerateResourceConfig(ctx, req)
}

func (s *server) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	data, err := s.dataSources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.ValidateDataSourceConfigResponse{Diagnostics: invalid(err)}, nil
	}
	return s.view(nil, data).ValidateDataSourceConfig(ctx, req)
}

func (s *server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	data, err := s.dataSources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.ReadDataSourceResponse{Diagnostics: invalid(err)}, nil
	}
	return s.configuredView(nil, data).ReadDataSource(ctx, req)
}

func (s *server) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	managed, err := s.resources.use(req.TypeName)
	if err != nil {
		return &tfprotov5.ImportResourceStateResponse{Diagnostics: invalid(err)}, nil
	}
	return s.configuredView(s.forImport(managed), nil).ImportResourceState(ctx, req)
}

// forImport lets an importer return objects of other types. SDKv2 looks those up in the same
// map once the importer has returned, so a copy of the importer adds them to it.
func (s *server) forImport(managed resources) resources {
	view := maps.Clone(managed)
	for name, r := range managed {
		importObjects := importerOf(r)
		if importObjects == nil {
			continue
		}
		importer := *r.Importer
		importer.StateContext = func(ctx context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
			objects, err := importObjects(ctx, d, meta)
			if err != nil {
				return objects, err
			}
			return objects, s.addTypesOf(objects, view)
		}
		importing := *r
		importing.Importer = &importer
		view[name] = &importing
	}
	return view
}

// importerOf returns a resource's import function in its current form, or nil if it has none.
func importerOf(r *schema.Resource) schema.StateContextFunc {
	if r.Importer == nil {
		return nil
	}
	if r.Importer.StateContext != nil {
		return r.Importer.StateContext
	}
	state := r.Importer.State //nolint:staticcheck // it is deprecated, and providers use it
	if state == nil {
		return nil
	}
	return func(_ context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
		return state(d, meta)
	}
}

// addTypesOf adds the type of each imported object to view.
func (s *server) addTypesOf(objects []*schema.ResourceData, view resources) error {
	for _, d := range objects {
		if d == nil || d.Id() == "" {
			continue // it has no state, and SDKv2 reports that
		}
		managed, err := s.resources.use(d.State().Ephemeral.Type)
		if err != nil {
			return err
		}
		maps.Copy(view, managed)
	}
	return nil
}
