package main

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/providermux/providermux/examples/files/folder"
	"github.com/providermux/providermux/examples/files/fwprovider"
	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/tf5to6server/translate"
)

// listing is a framework half that lists files_file.
type listing struct{ *fwprovider.Provider }

func (listing) ListResources(context.Context) []func() list.ListResource {
	return []func() list.ListResource{func() list.ListResource { return &fileList{} }}
}

// The resource stays in SDKv2, so the framework has to be told its schemas.
type fileList struct{ folder *folder.Folder }

func (l *fileList) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	l.folder, _ = req.ProviderData.(*folder.Folder)
}

func failed(diagnostics *diag.Diagnostics, err error) bool {
	if err != nil {
		diagnostics.AddError("Listing Failed", err.Error())
	}
	return diagnostics.HasError()
}

func (*fileList) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "files_file"
}

func (*fileList) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{"pattern": schema.StringAttribute{Required: true}}}
}

func (*fileList) RawV5Schemas(ctx context.Context, _ list.RawV5SchemaRequest, resp *list.RawV5SchemaResponse) {
	file := sdkprovider.File()
	resp.ProtoV5Schema, resp.ProtoV5IdentitySchema = file.ProtoSchema(ctx)(), file.ProtoIdentitySchema(ctx)()
}

func (*fileList) RawV6Schemas(ctx context.Context, _ list.RawV6SchemaRequest, resp *list.RawV6SchemaResponse) {
	file := sdkprovider.File()
	resp.ProtoV6Schema = translate.Schema(file.ProtoSchema(ctx)())
	resp.ProtoV6IdentitySchema = translate.ResourceIdentitySchema(file.ProtoIdentitySchema(ctx)())
}

func (l *fileList) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	var config struct {
		Pattern string `tfsdk:"pattern"`
	}
	diagnostics := req.Config.Get(ctx, &config)
	paths, err := l.folder.Glob(config.Pattern)
	if failed(&diagnostics, err) {
		stream.Results = list.ListResultsStreamDiagnostics(diagnostics)
		return
	}
	stream.Results = func(yield func(list.ListResult) bool) {
		for _, path := range paths[:min(int64(len(paths)), req.Limit)] {
			result := req.NewListResult(ctx)
			result.DisplayName = path
			if result.Diagnostics = l.fill(ctx, &result, path, req.IncludeResource); !yield(result) {
				return
			}
		}
	}
}

func (l *fileList) fill(ctx context.Context, result *list.ListResult, path string, includeResource bool) (diagnostics diag.Diagnostics) {
	file := sdkprovider.File()
	d := file.Data(nil)
	d.SetId(path)
	for _, problem := range file.ReadContext(ctx, d, l.folder) {
		diagnostics.AddError(problem.Summary, problem.Detail)
	}
	identity, identityErr := d.TfTypeIdentityState()
	state, stateErr := d.TfTypeResourceState()
	if failed(&diagnostics, errors.Join(identityErr, stateErr)) {
		return diagnostics
	}
	diagnostics.Append(result.Identity.Set(ctx, *identity)...)
	if includeResource {
		diagnostics.Append(result.Resource.Set(ctx, *state)...)
	}
	return diagnostics
}
