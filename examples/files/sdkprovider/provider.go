// Package sdkprovider is the SDKv2 half of the provider. It owns the provider
// block, and opens the client that both halves use.
package sdkprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/files/folder"
	"github.com/providermux/providermux/sdkv2"
)

// Types holds the constructors of the SDKv2 half's types.
var Types = sdkv2.Types{
	Resources: map[string]func() *schema.Resource{
		"files_file": File,
		"files_text": File, // its former name
		"files_note": note,
	},
	DataSources:   map[string]func() *schema.Resource{"files_file": fileDataSource},
	ListResources: map[string]func() *sdkv2.List{"files_file": listFiles},
}

// New returns the SDKv2 half with every type built, for tests, sweepers and embedders.
func New() *schema.Provider {
	return sdkv2.Full(WithoutTypes(), Types)
}

// WithoutTypes returns the SDKv2 half for sdkv2.Server. Once it is configured, its Meta is
// a *folder.Folder.
func WithoutTypes() *schema.Provider {
	return &schema.Provider{
		Schema: map[string]*schema.Schema{
			"directory": {
				Type:        schema.TypeString,
				Required:    true,
				DefaultFunc: schema.EnvDefaultFunc("FILES_DIRECTORY", nil),
				Description: "The directory that holds the files.",
			},
		},
		ConfigureProvider: configure,
	}
}

func configure(_ context.Context, req schema.ConfigureProviderRequest, resp *schema.ConfigureProviderResponse) {
	// SDKv2 reads an unknown value as an unset one, which here would be the wrong folder.
	if !req.ResourceData.GetRawConfig().IsWhollyKnown() {
		if req.DeferralAllowed {
			resp.Deferred = &schema.Deferred{Reason: schema.DeferredReasonProviderConfigUnknown}
		} else {
			resp.Diagnostics = diag.Errorf("the provider's directory must be known when planning")
		}
		return
	}
	client, err := folder.Open(req.ResourceData.Get("directory").(string))
	resp.Meta, resp.Diagnostics = client, diag.FromErr(err)
}
