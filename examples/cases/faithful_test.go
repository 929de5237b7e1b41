package cases

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/examples/internal/servers"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

// Every variation of a resource that is hard to port is a chance for a false alarm.
func TestAFaithfulPortOfAHardResourcePasses(t *testing.T) {
	serverIn := func(dir string) func() (*tf6muxserver.Server, error) {
		return func() (*tf6muxserver.Server, error) {
			return servers.Release{}.Pair(dir, false).V6()
		}
	}
	muxtest.Check(t, serverIn(t.TempDir()))

	const config = `resource "files_server" "it" {
  name    = "it"
  text    = %q
  zone    = "North"
  key     = "hunter2"
  keepers = { a = "1" }
  rule {
    port = 80
    note = "web"
  }
  disk { size = 10 }
}`
	cli.EachForPluginTesting(t, func(t *testing.T) {
		resource.Test(t, resource.TestCase{
			ProtoV6ProviderFactories: muxtest.V6Factories("files", muxtest.Shadow(t, serverIn(t.TempDir()))),
			Steps:                    []resource.TestStep{{Config: fmt.Sprintf(config, "a")}, {Config: fmt.Sprintf(config, "b")}},
		})
	})
}
