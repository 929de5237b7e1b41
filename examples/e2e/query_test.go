package e2e

import (
	"context"
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/querycheck"
	"github.com/hashicorp/terraform-plugin-testing/querycheck/queryfilter"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/sdkv2"
	"github.com/providermux/providermux/tf6muxserver"
)

// listingAPassword returns a provider whose list sets a write-only value.
func listingAPassword() (*tf6muxserver.Server, error) {
	file := sdkprovider.File()
	file.Schema["password"] = &schema.Schema{Type: schema.TypeString, Optional: true, WriteOnly: true}
	list := &sdkv2.List{Find: func(_ context.Context, q sdkv2.Query, yield func(*schema.ResourceData) bool) diag.Diagnostics {
		d := q.NewData()
		d.SetId("found")
		identity, err := d.Identity()
		if err != nil {
			return diag.FromErr(err)
		}
		err = errors.Join(identity.Set("path", "found"), d.Set("path", "found"), d.Set("content", "public"), d.Set("password", "secret"))
		yield(d)
		return diag.FromErr(err)
	}}
	return tf6muxserver.New(mux.Options{}, tf6muxserver.V5("sdkv2", sdkv2.Server(&schema.Provider{}, sdkv2.Types{
		Resources:     map[string]func() *schema.Resource{"files_file": func() *schema.Resource { return file }},
		ListResources: map[string]func() *sdkv2.List{"files_file": func() *sdkv2.List { return list }},
	})))
}

// The checks read what terraform query -json prints.
func TestQueryShowsNoWriteOnlyValue(t *testing.T) {
	for _, c := range cli.Matching(t, func(c cli.CLI) bool { return c.Has(cli.Query) }) {
		t.Setenv("CHECKPOINT_DISABLE", "1")
		t.Setenv("TF_CLI_CONFIG_FILE", cli.OfflineConfig(t, t.TempDir()))
		t.Setenv("TF_ACC_TERRAFORM_PATH", c.Path)
		found := queryfilter.ByDisplayName(knownvalue.StringExact("found"))
		resource.UnitTest(t, resource.TestCase{
			ProtoV6ProviderFactories: muxtest.V6Factories("files", listingAPassword),
			Steps: []resource.TestStep{{Config: `provider "files" {}`}, {
				Query: true,
				Config: `
list "files_file" "all" {
  provider         = files
  include_resource = true
}`,
				QueryResultChecks: []querycheck.QueryResultCheck{
					querycheck.ExpectResourceKnownValues("files_file.all", found, []querycheck.KnownValueCheck{
						{Path: tfjsonpath.New("content"), KnownValue: knownvalue.StringExact("public")},
						{Path: tfjsonpath.New("password"), KnownValue: knownvalue.Null()},
					}),
				},
			}},
		})
	}
}
