package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/examples/internal/halves"
)

var oneOfEach = thing("files_sdk", "none") + thing("files_framework", "none")

func TestBlockThatChangesWithTheEnvironment(t *testing.T) {
	for scenario, test := range map[string]struct {
		block, variable string
		brokenWhen      string
		message         []string
	}{
		"update": {
			block: "update {\n server = \"a\"\n gssapi {\n realm = \"b\"\n }\n }", variable: halves.ServerEnv, brokenWhen: "set",
			message: []string{"update.gssapi.realm: ", "update.server: ", `optional in "sdkv2"`, `required in "framework"`},
		},
		"token": {block: `token = "a"`, variable: halves.TokenEnv, message: []string{"token: ", `required in "sdkv2"`, `optional in "framework"`}},
	} {
		t.Run(scenario, func(t *testing.T) {
			onBothProtocols(t, cli.Current, scenario, func(w *workspace) {
				w.configure("provider \"files\" {\n" + test.block + "\n}\n" + oneOfEach)
				w.setenv(test.variable + "=" + test.brokenWhen)
				w.wantText(w.fail("plan"), append(test.message, "Invalid Provider Server Combination", "DefaultFunc", "WithoutConfig or MergeProviderSchemas")...)

				for _, fix := range []string{"WithoutConfig", "MergeProviderSchemas"} {
					for _, value := range []string{"set", ""} {
						w.setenv("TEST_FIX="+fix, test.variable+"="+value)
						w.wantText(w.run(applying...), "2 added")
						w.check(os.Remove(w.path("terraform.tfstate")))
					}
				}
			})
		})
	}
}

func TestMergedBlock(t *testing.T) {
	t.Parallel()
	config := func(backoff string) string {
		return oneOfEach + `
resource "terraform_data" "host" {}
provider "files" {
  region    = "north"
  endpoints = { api = { url = "https://${terraform_data.host.id}" } }
  retry {
    limit = "3"
  }
  retry {
    backoff = "` + backoff + `"
  }
}`
	}
	cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) {
		w := newWorkspace(t, c, testProvider, "TEST_SCENARIO=merged")
		w.apply(config("slow"))
		wantEqual(w, "the SDKv2 half's part", w.read("sdk.config"), "north[map[limit:3] <nil>]")
		w.wantText(w.read("framework.unknown"), `"url":tftypes.String<unknown>`)
		w.wantText(w.read("framework.config"), `"url":tftypes.String<"https://`, `"backoff":tftypes.String<"slow">`)

		w.configure(config("wrong"))
		w.wantText(w.fail("plan"), "Bad Backoff", `backoff = "wrong"`)

		w.setenv("TEST_PROTOCOL=5")
		w.wantText(w.fail("plan"), "protocol version 5")
	})
}

func TestSDKv2BorrowsInEachAliasedInstance(t *testing.T) {
	onBothProtocols(t, cli.Current, "framework-declares", func(w *workspace) {
		const instance = `
provider "files" {
  alias   = "NAME"
  account = "account NAME"
}
resource "files_sdk" "NAME" {
  provider = files.NAME
  name     = "NAME"
}`
		w.apply(strings.ReplaceAll(instance, "NAME", "one") + strings.ReplaceAll(instance, "NAME", "two"))
		wantEqual(w, "accounts", []string{w.read("one.account"), w.read("two.account")}, []string{"account one", "account two"})
	})
}

func TestProviderMetaThatOnlyOneHalfHas(t *testing.T) {
	onBothProtocols(t, cli.Current, "meta", func(w *workspace) {
		w.apply("terraform {\n provider_meta \"files\" {\n module = \"shop\"\n }\n}\n" + oneOfEach)
		w.wantText(w.read("meta"), `"module":tftypes.String<"shop">`)
		w.wantEmptyPlan()
	})
}

// unknownDirectory makes the provider's directory unknown until the next apply.
func unknownDirectory(generation string) string {
	return `
resource "terraform_data" "directory" {
  input            = "."
  triggers_replace = "` + generation + `"
}
provider "files" {
  directory = terraform_data.directory.output
}
resource "files_note" "todo" {
  name = "todo"
}`
}

func TestProviderBlockHasAnUnknownValue(t *testing.T) {
	onBothProtocols(t, cli.Current, "files", func(w *workspace) {
		w.configure(unknownDirectory("first"))
		w.run("apply", "-auto-approve", "-target=terraform_data.directory")
		w.run(applying...)
		before := w.state()

		w.configure(unknownDirectory("second"))
		// Neither CLI allows a deferral, so the SDKv2 half fails and the borrower is never called.
		w.wantText(w.fail(applying...), "directory must be known")
		wantEqual(w, "state", w.state(), before)
	})
}
