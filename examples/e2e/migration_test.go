package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
)

func note(arguments string) string {
	return providerBlock + "resource \"files_note\" \"todo\" {\n" + arguments + "\n}\n"
}

// The example's port plans nothing for either of the states that SDKv2 may have left.
func TestMigrationInTheExample(t *testing.T) {
	onBothProtocols(t, cli.Current, "files", func(w *workspace) {
		w.setenv("TEST_WITHOUT_MUX=sdkv2")
		w.apply(note(`name = "todo"`))
		wantEqual(w, "stored topic", w.state()["files_note.todo[0]"].Attributes["topic"], any(""))

		w.setenv("TEST_WITHOUT_MUX=")
		w.wantEmptyPlan()
		w.write("terraform.tfstate", strings.NewReplacer(`"topic": ""`, `"topic": null`, `"topic":""`, `"topic":null`).Replace(w.read("terraform.tfstate")))
		wantEqual(w, "stored topic", w.state()["files_note.todo[0]"].Attributes["topic"], nil)
		w.wantEmptyPlan()
		w.wantText(w.apply(note("name = \"todo\"\ntopic = \"work\"")), "1 added, 0 changed, 1 destroyed")

		// What the new implementation wrote, the old one can take back.
		w.setenv(`TF_MUX_ROLLBACK="aws_instance"; Files_* files_nte`)
		w.wantText(w.run("plan", "-detailed-exitcode"), `TF_MUX_ROLLBACK lists "files_nte"`, `The nearest is "files_note"`)
	})
}

// SDKv2 stores zero values for what is unset, which the CLIs tolerate only because of a
// flag in its responses.
func TestLegacyValuesAreToleratedAsWithoutAMux(t *testing.T) {
	onBothProtocols(t, cli.Current, "legacy", func(w *workspace) {
		w.setenv("TEST_WITHOUT_MUX=sdkv2")
		const config = "resource \"files_legacy\" \"this\" {}\n"
		w.apply(config)
		direct := w.state()
		wantEqual(w, "stored", direct["files_legacy.this[0]"].Attributes, map[string]any{"id": "id", "text": "", "number": 0.0, "flag": false})
		w.check(os.Remove(w.path("terraform.tfstate")))

		w.setenv("TEST_WITHOUT_MUX=")
		w.apply(config)
		wantEqual(w, "state", w.state(), direct)
		w.wantEmptyPlan()
	})
}

func moved(from, to string) string {
	return "moved {\n from = " + from + ".this\n to = " + to + ".this\n}\n"
}

func TestRenameInTheExample(t *testing.T) {
	onBothProtocols(t, cli.Current, "files", func(w *workspace) {
		file := func(typ string) string {
			return providerBlock + "resource \"" + typ + "\" \"this\" {\n path = \"a.txt\"\n content = \"a\"\n}\n"
		}
		w.apply(file("files_text"))
		w.wantText(w.apply(file("files_file")+moved("files_text", "files_file")), "has moved to files_file.this", "0 added, 0 changed, 0 destroyed")
		w.wantEmptyPlan()

		w.configure(file("files_text") + moved("files_file", "files_text"))
		w.wantText(w.fail("plan"), `"files_text" in "sdkv2" cannot take over the state of "files_file"`)
	})
}

// The first source type no longer exists, and the second target is a framework
// resource without a state mover.
func TestRenameKeepsPrivateDataAndIdentity(t *testing.T) {
	onBothProtocols(t, cli.Current, "faults", func(w *workspace) {
		named := func(typ string) string { return "resource \"" + typ + "\" \"this\" {\n name = \"kept\"\n}\n" }
		w.setenv("TEST_OLD_RELEASE=1")
		w.apply(named("files_gone"))
		before := w.state()["files_gone.this[0]"]

		w.setenv("TEST_OLD_RELEASE=")
		w.configure(named("files_sdk") + moved("files_gone", "files_sdk"))
		w.run("apply", "-auto-approve", "-refresh=false") // a read would fill the identity in again
		wantEqual(w, "object", w.state()["files_sdk.this[0]"], before)

		w.configure(named("files_framework") + moved("files_sdk", "files_framework"))
		w.wantText(w.run("apply", "-auto-approve", "-refresh=false"), "0 added, 0 changed, 0 destroyed")
		wantEqual(w, "identity", w.state()["files_framework.this[0]"].Identity, before.Identity)
		w.wantEmptyPlan()
	})
}
