package large

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/providermux/providermux/examples/files/folder"
	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/sdkv2"
)

func TestRegisteredTypesAreServed(t *testing.T) {
	server := sdkv2.Server(sdkprovider.WithoutTypes(), Types)()
	resp, err := server.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		t.Fatal(err)
	}
	for name, wantDeprecated := range map[string]bool{"files_file": false, "files_text": true} {
		served := resp.ResourceSchemas[name]
		if served == nil || served.Block.Deprecated != wantDeprecated {
			t.Errorf("%s: got %+v, want deprecated to be %t", name, served, wantDeprecated)
		}
	}
}

func TestEmbedderSeesEachTypeOnce(t *testing.T) {
	sdk, framework := Halves()
	if sdk.ResourcesMap["files_file"] == nil {
		t.Error("the SDKv2 half lacks files_file")
	}
	for _, newResource := range framework.Resources(t.Context()) {
		var metadata resource.MetadataResponse
		newResource().Metadata(t.Context(), resource.MetadataRequest{ProviderTypeName: "files"}, &metadata)
		if sdk.ResourcesMap[metadata.TypeName] != nil {
			t.Errorf("%s is in both halves", metadata.TypeName)
		}
	}
}

func TestEmbeddedFrameworkHalfGetsTheClient(t *testing.T) {
	sdk, framework := Halves()
	config := terraform.NewResourceConfigRaw(map[string]any{"directory": t.TempDir()})
	if diagnostics := sdk.Configure(t.Context(), config); diagnostics.HasError() {
		t.Fatal(diagnostics)
	}
	var resp provider.ConfigureResponse
	framework.Configure(t.Context(), provider.ConfigureRequest{}, &resp)
	if client, _ := resp.ResourceData.(*folder.Folder); client == nil {
		t.Errorf("got %v, want the SDKv2 half's client", resp.ResourceData)
	}
}
