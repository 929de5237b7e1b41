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
	view := resources{}
	for name, r := range managed {
		if view[name] = r; r.Importer == nil {
			continue
		}
		addTypes := func(objects []*schema.ResourceData, err error) ([]*schema.ResourceData, error) {
			for _, d := range objects {
				if err == nil && d != nil && d.Id() != "" {
					var others resources
					others, err = s.resources.use(d.State().Ephemeral.Type)
					maps.Copy(view, others)
				}
			}
			return objects, err
		}

		importing, own := *r, *r.Importer
		importing.Importer, view[name] = &own, &importing
		if stateContext := own.StateContext; stateContext != nil {
			own.StateContext = func(ctx context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
				return addTypes(stateContext(ctx, d, meta))
			}
		} else if state := own.State; state != nil { //nolint:staticcheck // it is deprecated, and providers use it
			own.StateContext = func(_ context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
				return addTypes(state(d, meta))
			}
		}
	}
	return view
}
