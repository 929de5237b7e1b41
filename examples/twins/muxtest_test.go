package twins

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

func newMigration() (*tf6muxserver.Server, error) { return newServer(guarded) }

func TestCheckPassesThePorts(t *testing.T) {
	t.Parallel()
	muxtest.Check(t, newMigration)
}

func TestShadowPassesThePorts(t *testing.T) {
	edits := []edit{
		{resourceType: "twin_server", before: `owner = "ann"; script = "run"; region = "NORTH"`, after: `owner = "ANN"; script = "run"; note = "n"`},
		{resourceType: "twin_hosts", before: blocks("host", `name = "B"`), after: blocks("host", `name = "b"; note = "n"`)},
		{resourceType: "twin_rules_set", before: rules(`port = 1; note = "n"`, `port = 2`), after: rules(`port = 1`, `port = 2; note = "n"`)},
		{resourceType: "twin_rules_list", before: rules(`port = 1`, `port = 2; zone = "a"`), after: rules(`port = 1`)},
		{resourceType: "twin_fixed_set", before: rules(`port = 1`), after: rules(`port = 1`, `port = 2`)},
	}
	for kind, values := range kinds {
		edits = append(edits,
			edit{resourceType: matrixType(kind, "top", true), before: ``, after: `value = ` + values[0]},
			edit{resourceType: matrixType(kind, "top", false), before: `value = ` + values[1], after: ``},
		)
	}
	cli.EachForPluginTesting(t, func(t *testing.T) {
		resource.Test(t, resource.TestCase{
			ProtoV6ProviderFactories: muxtest.V6Factories("twin", muxtest.Shadow(t, newMigration)),
			Steps:                    []resource.TestStep{{Config: configBefore(edits)}, {Config: configAfter(edits)}},
		})
	})
}
