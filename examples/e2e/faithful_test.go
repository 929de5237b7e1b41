package e2e

// What a faithful port must get past the guard, and faults that must not get past it, on the
// resource in package servers.

import (
	"os"
	"strings"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/examples/internal/servers"
)

const (
	ignoringKey  = "key = \"secret\"\nlifecycle { ignore_changes = [key] }"
	ignoringTier = "lifecycle { ignore_changes = [tier] }"
	lossRefused  = "Refresh Would Lose Data"
)

var (
	guardedPort    = []string{"TEST_WITHOUT_MUX=", "TF_MUX_ROLLBACK="}
	serverRollback = []string{"TEST_WITHOUT_MUX=", "TF_MUX_ROLLBACK=" + servers.Type}
)

func server(arguments ...string) string { return resourceOf(servers.Type, arguments...) }

func renamedServer(to string, arguments ...string) string {
	return resourceOf(to, arguments...) + moved(servers.Type, to)
}

// A serverCase begins with an object that the old release has made, and the port serving.
type serverCase struct {
	release   servers.Release
	arguments string
	test      func(*world)
}

func runServerCases(t *testing.T, cases map[string]serverCase) {
	t.Helper()
	t.Parallel()
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) {
				w := newWorld(t, c, test.release)
				w.apply(server(test.arguments))
				w.setenv(guardedPort...)
				test.test(w)
			})
		})
	}
}

func (w *world) importAgain() {
	w.Helper()
	w.run("state", "rm", servers.Type+".this")
	w.run("import", servers.Type+".this", "a")
}

func (w *world) wantNoDrift() {
	w.Helper()
	w.run("plan", "-refresh-only", "-detailed-exitcode")
}

func TestFaithfulPortIsNotRefused(t *testing.T) {
	retyped := servers.Release{Retyped: true}
	unported := servers.Release{Unported: true}
	runServerCases(t, map[string]serverCase{
		"a CustomizeDiff forces a replacement": {test: func(w *world) {
			w.write("a.src", "changed")
			w.wantText(w.run(applying...), oneReplacement)
			w.write("region", "us-west-2")
			w.wantText(w.run(destroying...), "1 destroyed")
		}},
		"it does so after a rename": {release: unported, test: func(w *world) {
			w.write("a.src", "changed")
			w.wantText(w.apply(renamedServer(servers.RenamedOld)), oneReplacement)
		}},
		"a retyped block is edited or removed": {release: retyped, arguments: "disk { size = 10 }", test: func(w *world) {
			w.run(refreshing...)
			w.configure(server("disk { size = 20 }"))
			w.wantText(w.run("plan"), "1 to destroy")
			w.wantText(w.apply(server()), oneReplacement)
		}},
		"a note goes to another block of a set": {arguments: noteOnFirst, test: func(w *world) {
			w.wantText(w.apply(server(noteOnSecond)), oneReplacement)
		}},
		"an added argument drifts, or is removed after an import": {release: retyped, test: func(w *world) {
			w.apply(server(`label = "a"`))
			w.drift("a", func(s *servers.Server) { s.Label = "drifted" })
			w.wantText(w.run(applying...), oneReplacement)
			w.importAgain()
			w.wantText(w.apply(server()), oneReplacement)
		}},
		"-replace after a rename, beside an ignored digest": {release: unported, arguments: ignoringKey, test: func(w *world) {
			w.wantText(w.apply(renamedServer(servers.RenamedOld, ignoringKey)), onlyMoved)
			w.wantText(w.run(append(applying, "-replace="+servers.RenamedOld+".this")...), oneReplacement)
		}},
		"a drift check after an update": {arguments: noteOnFirst, test: func(w *world) {
			w.apply(server(noteOnFirst, `text = "new"`))
			w.wantNoDrift()
			w.run("plan", "-out=saved")
			w.setenv("TF_MUX_ALLOW_REPLACE=" + servers.Type)
			w.run(applying...)
			w.setenv("TF_MUX_ALLOW_REPLACE=")
			w.wantNoDrift()
			w.run("apply", "saved") // it is not stale
		}},
		"an update changes the id": {release: servers.Release{IDFollowsText: true}, test: func(w *world) {
			w.wantText(w.apply(server(`text = "new"`)), "0 added, 1 changed, 0 destroyed")
			wantEqual(w.workspace, "the id", w.state()[servers.Type+".this[0]"].Attributes["id"], "a/new")
		}},
		"the object was really deleted": {test: func(w *world) {
			w.check(w.api().Delete("a"))
			w.wantText(w.run(applying...), "1 added, 0 changed, 0 destroyed")
		}},
		"the old Read is rate limited": {test: func(w *world) {
			outage := servers.OutagePrefix + servers.OldCaller
			w.write(outage, "")
			w.configure(server(`topic = "new"`))
			w.wantRefusal(refused, "could not be asked", "run the command again")
			w.check(os.Remove(w.path(outage)))
			w.wantText(w.run(applying...), oneReplacement)
		}},
	})
}

func TestRollbackEscapesAFaultyPort(t *testing.T) {
	runServerCases(t, map[string]serverCase{
		"its update fails where the old one replaces": {release: servers.Release{Fault: servers.UpdatesDisk}, arguments: "disk { size = 10 }", test: func(w *world) {
			w.configure(server())
			w.wantText(w.fail(applying...), "a disk cannot be changed")
			w.setenv(serverRollback...)
			w.wantText(w.run(applying...), oneReplacement)
		}},
		"an ignored digest": {arguments: ignoringKey, test: func(w *world) {
			w.wantText(w.apply(server(ignoringKey, `text = "new"`)), "0 added, 1 changed, 0 destroyed")
			w.setenv(serverRollback...)
			w.wantEmptyPlan()
		}},
		"an ignored text in place of a digest": {test: func(w *world) {
			w.apply(server(`key = "secret"`))
			w.configure(server(ignoringKey))
			w.setenv(serverRollback...)
			w.wantEmptyPlan()
		}},
	})
}

func TestIgnoredNullWithADefaultIsNotReplaced(t *testing.T) {
	imported := func(w *world) {
		w.setenv(oldRelease...)
		w.importAgain()
		w.wantEmptyPlan()
		w.setenv(guardedPort...)
	}
	runServerCases(t, map[string]serverCase{
		"in a migration": {arguments: ignoringTier, test: func(w *world) {
			imported(w)
			w.wantRefusal(refused, "tier: null in the state", "TF_MUX_ROLLBACK="+servers.Type)
			w.setenv(serverRollback...)
			w.wantEmptyPlan()
		}},
		"after a rename": {release: servers.Release{Renamed: true}, arguments: ignoringTier, test: func(w *world) {
			imported(w)
			w.configure(renamedServer(servers.RenamedPort, ignoringTier))
			w.wantRefusal(refused, "tier: null in the state")
		}},
	})
}

func TestRefreshByAFaultyPortLosesNothing(t *testing.T) {
	runServerCases(t, map[string]serverCase{
		"an outage": {release: servers.Release{Fault: servers.OutageIsGone}, test: func(w *world) {
			w.write(servers.OutagePrefix+servers.PortCaller, "")
			w.wantRefusal(lossRefused, "still finds it")
			w.write(servers.OutagePrefix+servers.OldCaller, "")
			w.wantRefusal(lossRefused, "could not be asked", "run the command again")
			w.setenv("TF_MUX_ALLOW_REPLACE=" + servers.Type)
			w.wantText(w.run("plan"), "1 to add")
		}},
		"a secret that is shown once": {release: servers.Release{Fault: servers.BlanksToken}, test: func(w *world) {
			w.wantText(diagnosticsIn(w.workspace, w.fail(append(refreshing, "-json")...)), lossRefused, "token")
			w.run(append(applying, "-refresh=false")...)
			wantEqual(w.workspace, "the token", w.state()[servers.Type+".this[0]"].Attributes["token"], "secret-a")
		}},
		"a masked password, once that is saved": {release: servers.Release{Fault: servers.MasksPassword}, arguments: `password = "first"`, test: func(w *world) {
			w.run(refreshing...)
			w.wantRefusal(refused, `password: the Read of "framework" changed`)
			w.setenv(serverRollback...)
			w.wantRefusal(refused, "password: ")
			w.wantText(w.apply(server(`password = "other"`)), oneReplacement)
		}},
	})
}

// The docs warn of this, since no provider can prevent it.
func TestDependantGoesBeforeASavedPlanFails(t *testing.T) {
	const dependant = "resource \"terraform_data\" \"dependant\" { triggers_replace = files_server.this.id }\n"
	applySavedUnder := func(w *world, variable string) (deleted bool) {
		w.apply(server() + dependant)
		w.configure(server(`topic = "new"`) + dependant)
		w.run("plan", "-out=saved")
		w.setenv(variable)
		said := w.fail("apply", "saved")
		wantEqual(w.workspace, "the server exists", w.exists("a.json"), true)
		return strings.Contains(said, "terraform_data.dependant: Destruction complete")
	}
	runServerCases(t, map[string]serverCase{
		"TF_MUX_ROLLBACK": {test: func(w *world) {
			wantEqual(w.workspace, "deleted", applySavedUnder(w, "TF_MUX_ROLLBACK="+servers.Type), true)
		}},
		"TF_MUX_TYPES": {test: func(w *world) {
			wantEqual(w.workspace, "deleted", applySavedUnder(w, "TF_MUX_TYPES="+servers.RenamedOld), w.cli.Product == "OpenTofu")
		}},
	})
}
