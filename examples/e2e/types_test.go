package e2e

import (
	"strings"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
)

const (
	aFile   = "resource \"files_file\" \"a\" {\n path = \"a.txt\"\n content = \"text\"\n}\n"
	aNote   = "resource \"files_note\" \"todo\" {\n name = \"todo\"\n}\n"
	inForce = "TF_MUX_TYPES Is in Force"
)

// withTypes runs the example, which uses package sdkv2, and the same halves without that.
func withTypes(t *testing.T, test func(*workspace)) {
	t.Helper()
	t.Parallel()
	cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) {
		t.Run("sdkv2", func(t *testing.T) { test(newWorkspace(t, c, example)) })
		t.Run("plain", func(t *testing.T) { test(newWorkspace(t, c, testProvider, "TEST_SCENARIO=files", "TEST_PROTOCOL=5")) })
	})
}

func TestTypeThatIsLeftOutLosesNothing(t *testing.T) {
	withTypes(t, func(w *workspace) {
		w.apply(providerBlock + aFile + aNote)
		before := w.state()
		unchanged := func(where string) {
			w.Helper()
			wantEqual(w, "state, with the type "+where, w.state(), before)
			wantEqual(w, "files, with the type "+where, w.exists("a.txt") && w.exists("notes/todo.txt"), true)
		}
		w.setenv("TF_MUX_TYPES=files_note")

		w.wantText(w.fail(applying...), "files_file", inForce)
		w.fail(destroying...)
		unchanged("in the configuration")

		w.configure(providerBlock + aNote)
		w.wantText(w.fail(applying...), "files_file", inForce)
		w.fail(refreshing...)
		w.fail(destroying...)
		unchanged("only in the state")

		w.setenv("TF_MUX_TYPES=")
		w.run("plan", "-out=saved")
		w.setenv("TF_MUX_TYPES=files_note")
		w.wantText(w.fail("apply", "saved"), "files_file")
		unchanged("in a saved plan")

		w.setenv("TF_MUX_TYPES=files_note, FILES_F*")
		w.configure(providerBlock + aFile + aNote)
		w.wantText(w.run("plan", "-detailed-exitcode"), inForce, "No changes")
		w.configure(providerBlock + aFile + aNote + "import {\n to = files_text.b\n id = \"a.txt\"\n}\n")
		w.wantText(w.fail("plan", "-generate-config-out=generated.tf"), "files_text")
		unchanged("in an import block")
	})
}

func TestTypesWithRenamesAndMigrations(t *testing.T) {
	withTypes(t, func(w *workspace) {
		w.setenv("TF_MUX_ROLLBACK=files_note", "TF_MUX_TYPES=files_text,files_note")
		w.apply(providerBlock + strings.Replace(aFile, "files_file", "files_text", 1) + aNote)

		// The old name need not be listed.
		w.setenv("TF_MUX_ROLLBACK=", "TF_MUX_TYPES=files_file,files_note")
		w.wantText(w.apply(providerBlock+aFile+aNote+"moved {\n from = files_text.a\n to = files_file.a\n}\n"), "0 added, 0 changed, 0 destroyed")
		w.wantEmptyPlan()
		w.wantText(w.apply(providerBlock+aFile+strings.Replace(aNote, `= "todo"`, `= "done"`, 1)), oneReplacement)
	})
}

func TestTypesOfAnotherProviderAreIgnored(t *testing.T) {
	withTypes(t, func(w *workspace) {
		w.setenv("TF_MUX_TYPES=aws_s3_*")
		wantEqual(w, "a mention of the variable", strings.Contains(w.apply(providerBlock+aFile+aNote), "TF_MUX_TYPES"), false)
	})
}
