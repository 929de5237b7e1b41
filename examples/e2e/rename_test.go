package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/examples/internal/ports"
)

const onlyMoved = "0 added, 0 changed, 0 destroyed"

func TestRenameDestroysAndLosesNothing(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		from, to, before, after, said string
	}{
		"a target that plans null": {from: ports.Type, to: "files_renamed", said: emptyTopic},
		"and the way back":         {from: ports.Type, to: "files_renamed", said: "Change its resource block back to files_thing, and take the moved block out"},
		"at the same version":      {from: "files_wide", to: "files_narrow", before: `tier = "secret"`, said: "would be lost: tier."},
		"equal text elsewhere":     {from: "files_protected", to: "files_open", before: `protected = "true"`, said: "would be lost: protected."},
		"nested, from a higher one": {
			from: "files_deep", to: "files_shallow", before: "rule {\n port = \"1\"\n zone = \"secret\"\n}", after: "rule {\n port = \"1\"\n}", said: "would be lost: rule.zone.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBothCLIs(t, "renames", func(w *workspace) {
				w.setenv(faultyPort...)
				w.apply(resourceOf(test.from, test.before))
				w.configure(resourceOf(test.to, test.after) + moved(test.from, test.to))
				w.wantRefusal(test.said)

				w.setenv(correctPort...)
				w.wantText(w.run(applying...), onlyMoved)
				w.wantText(w.apply(resourceOf(test.to, test.after, `topic = "new"`)), oneReplacement)
			})
		})
	}
}

func TestRenameLetsAnUpgraderMoveAValue(t *testing.T) {
	onBothCLIs(t, "renames", func(w *workspace) {
		w.setenv(faultyPort...)
		w.apply(resourceOf("files_locked", `protected = "true"`))
		w.wantText(w.apply(resourceOf("files_sealed")+moved("files_locked", "files_sealed")), onlyMoved)
		wantEqual(w, "the value", w.state()["files_sealed.this[0]"].Attributes["enabled"], "true")
	})
}

func TestChainOfRenamesKeepsAnIdentityAsItIs(t *testing.T) {
	onBothCLIs(t, "renames", func(w *workspace) {
		w.apply(resourceOf("files_a"))
		before := w.state()["files_a.this[0]"].Identity
		wantEqual(w, "has an identity", before["key"] == "v1/a", w.cli.Has(cli.Identity))

		w.configure(resourceOf("files_c") + moved("files_a", "files_b") + moved("files_b", "files_c"))
		w.wantText(w.run(append(applying, "-refresh=false")...), onlyMoved) // a read would fill the identity in again
		wantEqual(w, "identity", w.state()["files_c.this[0]"].Identity, before)
		w.wantEmptyPlan()
	})
}

func TestUpgraderThatNeedsTheClientInAMove(t *testing.T) {
	onBothCLIs(t, "renames", func(w *workspace) {
		w.apply(resourceOf("files_early"))
		w.configure(resourceOf("files_late") + moved("files_early", "files_late"))
		if w.cli.Product == "OpenTofu" { // which moves after it has configured
			w.wantText(w.run(applying...), onlyMoved)
		} else {
			w.wantRefusal("an upgrader that needs the provider's client cannot run during a move")
		}
	})
}

func TestRenameInAProviderInstalledFromAnotherAddress(t *testing.T) {
	onBothCLIs(t, "renames", func(w *workspace) {
		const address = "mirror.example.org/fork/papers"
		w.provider = "fork" + strings.ReplaceAll(w.dir, "/", "_")
		dir := filepath.Join(binaries, w.provider, address, "1.0.0", filepath.Base(pluginDir(testProvider)))
		w.check(os.MkdirAll(dir, 0o700))
		w.check(os.Link(binary(testProvider), filepath.Join(dir, "terraform-provider-papers_v1.0.0")))
		w.write("providers.tf", "terraform {\n required_providers {\n files = { source = \""+address+"\" }\n }\n}\n")
		w.run("init")

		w.apply(resourceOf("files_a"))
		w.wantText(w.apply(resourceOf("files_b")+moved("files_a", "files_b")), onlyMoved)
	})
}
