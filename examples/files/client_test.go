package main

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	sdkterraform "github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"github.com/providermux/providermux/examples/files/folder"
	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/muxtest"
)

// configuredProvider returns a provider for checks and sweepers. No server has it, so no
// test's provider block can change its client.
func configuredProvider(arguments map[string]any) (*schema.Provider, error) {
	p := sdkprovider.New()
	diagnostics := p.Configure(context.Background(), sdkterraform.NewResourceConfigRaw(arguments))
	if diagnostics.HasError() {
		return nil, fmt.Errorf("configuring the provider: %v", diagnostics)
	}
	return p, nil
}

// Each test has a directory of its own, as it might have an account of its own.
func TestParallelTestsKeepTheirOwnClients(t *testing.T) {
	cli.EachForPluginTesting(t, func(t *testing.T) {
		for _, name := range []string{"north", "south"} {
			t.Run(name, func(t *testing.T) {
				directory := t.TempDir()
				testAccProvider, err := configuredProvider(map[string]any{"directory": directory})
				if err != nil {
					t.Fatal(err)
				}
				resource.ParallelTest(t, resource.TestCase{
					ProtoV6ProviderFactories: muxtest.V6Factories("files", newServer),
					CheckDestroy:             checkContent(testAccProvider, ""),
					Steps: []resource.TestStep{{
						Config: fileConfig(directory, name),
						Check:  checkContent(testAccProvider, name),
					}},
				})
			})
		}
	})
}

func fileConfig(directory, content string) string {
	return fmt.Sprintf(`
provider "files" {
  directory = %q
}
resource "files_file" "owner" {
  path    = "owner.txt"
  content = %q
}`, directory, content)
}

// checkContent asks the backend, as a suite's Exists and Destroy checks do. A missing file is empty.
func checkContent(testAccProvider *schema.Provider, want string) resource.TestCheckFunc {
	return func(*terraform.State) error {
		got, _, err := testAccProvider.Meta().(*folder.Folder).Read("owner.txt")
		if err != nil {
			return err
		}
		if got != want {
			return fmt.Errorf("the file holds %q, want %q", got, want)
		}
		return nil
	}
}
