package main

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/muxtest"
)

// An ordinary acceptance test, but for Shadow.
func TestNote(t *testing.T) {
	cli.EachForPluginTesting(t, func(t *testing.T) {
		t.Setenv("FILES_DIRECTORY", t.TempDir())

		resource.Test(t, resource.TestCase{
			ProtoV6ProviderFactories: muxtest.V6Factories("files", muxtest.Shadow(t, newServer)),
			Steps: []resource.TestStep{
				{Config: `resource "files_note" "todo" { name = "todo" }`},
				{Config: "resource \"files_note\" \"todo\" {\n name = \"todo\"\n text = \"Buy milk.\"\n}"},
				{Config: "resource \"files_note\" \"todo\" {\n name = \"todo\"\n topic = \"home\"\n}"},
			},
		})
	})
}

func TestNoteMigratesWithAnEmptyPlan(t *testing.T) {
	cli.EachForPluginTesting(t, func(t *testing.T) {
		t.Setenv("FILES_DIRECTORY", t.TempDir())
		const config = `resource "files_note" "todo" { name = "todo" }`

		resource.Test(t, resource.TestCase{Steps: []resource.TestStep{
			{
				ProtoV6ProviderFactories: muxtest.V6Factories("files", muxtest.RolledBack(newServer, "files_note")),
				Config:                   config,
			},
			{
				ProtoV6ProviderFactories: muxtest.V6Factories("files", newServer),
				Config:                   config,
				PlanOnly:                 true,
			},
		}})
	})
}
