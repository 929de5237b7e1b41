package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
)

const providerBlock = "provider \"files\" {\n directory = \".\"\n}\n"

func bothHalves(greeting string) string {
	return providerBlock + fmt.Sprintf(`
resource "files_file" "greeting" {
  path    = "out/greeting.txt"
  content = %q
}
resource "files_manifest" "shop" {
  path     = "out/shop.json"
  services = { web = { image = "shop", port = 8080 } }
  settings = { production = { greeting = files_file.greeting.content } }
}
resource "files_note" "todo" {
  name = "todo"
}
`, greeting)
}

func lifecycle(w *workspace) {
	w.write("given.txt", "given")
	const read = "data \"files_file\" \"given\" {\n path = \"given.txt\"\n}\noutput \"given\" {\n value = data.files_file.given.content\n}\n"
	w.wantText(w.apply(bothHalves("hello")+read), "3 added", "given = ")
	w.wantText(w.read("out/shop.json"), `"port": 8080`, `"greeting": "hello"`)
	w.wantEmptyPlan()

	w.wantText(w.apply(bothHalves("goodbye")+read), "0 added, 2 changed, 0 destroyed")
	wantEqual(w, "file", w.read("out/greeting.txt"), "goodbye")

	w.configure(bothHalves("goodbye") + read + "resource \"files_file\" \"given\" {\n path = \"given.txt\"\n content = \"given\"\n}\n")
	w.run("import", "files_file.given", "given.txt")
	w.wantEmptyPlan()

	w.wantText(w.run(destroying...), "4 destroyed")
	wantEqual(w, "files left", w.exists("out/greeting.txt") || w.exists("out/shop.json"), false)
}

func TestLifecycle(t *testing.T) { onBothProtocols(t, cli.Any, "files", lifecycle) }

func TestLifecycleOfTheExamples(t *testing.T) {
	t.Parallel()
	for _, provider := range []string{example, dropIn} {
		t.Run(provider, func(t *testing.T) {
			cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) { lifecycle(newWorkspace(t, c, provider)) })
		})
	}
}

func TestFunctionAndEphemeralResource(t *testing.T) {
	onBothProtocols(t, cli.Current, "files", func(w *workspace) {
		w.write("where.txt", "vault")
		w.write("vault/keep", "")
		// An ephemeral value can configure a provider, which here is a second instance.
		w.apply(providerBlock + `
ephemeral "files_secret" "where" {
  path = "where.txt"
}
provider "files" {
  alias     = "vault"
  directory = ephemeral.files_secret.where.content
}
resource "files_note" "here" {
  name = provider::files::checksum("abc")
}
resource "files_note" "there" {
  provider = files.vault
  name     = "there"
}`)
		wantEqual(w, "notes", []bool{w.exists("notes/ba7816bf.txt"), w.exists("vault/notes/there.txt"), w.exists("notes/there.txt")}, []bool{true, true, false})
		w.wantEmptyPlan()
	})
}

func TestQueryActionAndImportByIdentity(t *testing.T) {
	t.Run("listed by the framework", func(t *testing.T) { onBothProtocols(t, cli.Query, "files", queryActionAndImport) })
	t.Run("listed by package sdkv2", func(t *testing.T) {
		cli.Each(t, cli.Query, func(t *testing.T, c cli.CLI) { queryActionAndImport(newWorkspace(t, c, example)) })
	})
}

func queryActionAndImport(w *workspace) {
	for _, name := range []string{"a", "b", "c"} {
		w.write("docs/"+name+".txt", "text of "+name)
	}
	w.wantText(w.apply(providerBlock+`
import {
  to       = files_file.a
  identity = { path = "docs/a.txt" }
}
resource "files_file" "a" {
  path    = "docs/a.txt"
  content = "text of a"
}
action "files_append" "log" {
  config {
    path = "log"
    line = "created"
  }
}
resource "files_note" "todo" {
  name = "todo"
  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.files_append.log]
    }
  }
}`), "1 imported", "Appending to log")
	wantEqual(w, "log", w.read("log"), "created\n")

	w.write("find.tfquery.hcl", `
list "files_file" "docs" {
  provider         = files
  limit            = 2
  include_resource = true
  config {
    pattern = "docs/*.txt"
  }
}`)
	found := w.run("query", "-json")
	w.wantText(found, `"content":"text of a"`, `"content":"text of b"`)
	wantEqual(w, "results", strings.Count(found, `"type":"list_resource_found"`), 2)

	w.run("query", "-generate-config-out=generated.tf")
	w.wantText(w.read("generated.tf"), `content = "text of b"`)
}

// The framework has a generator, but does not announce it.
func TestConfigurationIsGeneratedForAFrameworkResource(t *testing.T) {
	withPort(t, "adds an argument", func(w *workspace) {
		w.write("found.json", `{"Name": "found", "Text": "hello"}`)
		w.configure("provider \"files\" {}\nimport {\n to = files_thing.found\n id = \"found\"\n}\n")
		w.run("plan", "-generate-config-out=generated.tf")
		w.wantText(w.read("generated.tf"), `name = "found"`, `text = "hello"`)
		w.wantText(w.run(applying...), "1 imported, 0 added, 0 changed")
	})
}

func TestStateFromTerraform012(t *testing.T) {
	t.Parallel()
	release := func(prefix string) cli.CLI {
		return cli.Matching(t, func(c cli.CLI) bool { return strings.HasPrefix(c.String(), prefix) })[0]
	}
	v012, v013 := release("Terraform-0.12."), release("Terraform-0.13.")
	cli.Each(t, cli.Current, func(t *testing.T, today cli.CLI) {
		w := newWorkspace(t, v012, testProvider, "TEST_SCENARIO=files", "TEST_PROTOCOL=5")
		w.apply(bothHalves("hello"))

		w.cli = v013
		w.run("state", "replace-provider", "-auto-approve", "--", "-/files", "example.com/acme/files")
		w.switchTo(v013, testProvider)
		w.wantText(w.run(applying...), "0 added, 0 changed, 0 destroyed")

		w.switchTo(today, example)
		w.wantEmptyPlan()
		wantEqual(w, "objects", len(w.state()), 3)
	})
}
