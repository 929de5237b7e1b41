package e2e

// Ports that went wrong, each beside the corrected port.

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/examples/internal/ports"
)

// The releases of a provider, and the ways to run them.
var (
	oldRelease  = []string{"TEST_WITHOUT_MUX=sdkv2", "TF_MUX_ROLLBACK="}
	faultyPort  = []string{"TEST_WITHOUT_MUX=", "TEST_FAULTY=1", "TF_MUX_ROLLBACK="}
	correctPort = []string{"TEST_WITHOUT_MUX=", "TEST_FAULTY=", "TF_MUX_ROLLBACK="}
	rollback    = []string{"TF_MUX_ROLLBACK=" + ports.Type}

	refreshing = []string{"apply", "-refresh-only", "-auto-approve"}
)

const (
	refused        = "Unexpected Resource Replacement"
	rollbackAdvice = "TF_MUX_ROLLBACK=" + ports.Type
	emptyTopic     = `topic: empty ("") in the state, null in the plan`
	oneReplacement = "1 added, 0 changed, 1 destroyed"
)

// onBothCLIs runs a scenario under Terraform on protocol 6, and under OpenTofu on protocol 5.
func onBothCLIs(t *testing.T, scenario string, test func(*workspace)) {
	t.Helper()
	t.Parallel()
	cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) {
		test(newWorkspace(t, c, testProvider, "TEST_SCENARIO="+scenario, "TEST_PROTOCOL="+protocolUnder(c)))
	})
}

func protocolUnder(c cli.CLI) string {
	return map[string]string{"Terraform": "6", "OpenTofu": "5"}[c.Product]
}

func withPort(t *testing.T, name string, test func(*workspace)) {
	t.Helper()
	if _, known := ports.Cases[name]; !known {
		t.Fatalf("there is no port that %s", name)
	}
	onBothCLIs(t, "port", func(w *workspace) {
		w.setenv("TEST_PORT=" + name)
		test(w)
	})
}

func resourceOf(typ string, arguments ...string) string {
	return fmt.Sprintf("resource %q \"this\" {\n name = \"a\"\n%s\n}\n", typ, strings.Join(arguments, "\n"))
}

func ported(arguments ...string) string { return resourceOf(ports.Type, arguments...) }

// wantRefusal applies, and checks that the mux refuses, shows no value and changes nothing.
func (w *workspace) wantRefusal(parts ...string) string {
	w.Helper()
	before := w.read("terraform.tfstate")
	said := w.fail(append(applying, "-json")...) // which does not draw the configuration
	said = diagnosticsIn(w, said)
	w.wantText(said, parts...)
	wantEqual(w, "shows a value", strings.Contains(said, "secret"), false)
	wantEqual(w, "state", w.read("terraform.tfstate"), before)
	return said
}

func TestFaultyPortDestroysNothing(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		port, arguments, cause string
		canRollBack            bool
		correctPortUpdates     bool // it stores what SDKv2 left out
	}{
		"a default from Read":   {port: "reads the API's default", cause: `tier: the Read of "framework" changed its stored value`, canRollBack: true},
		"a forgetful upgrader":  {port: "has an upgrader that forgets", arguments: `tier = "secret"`, cause: `tier: the state upgrader of "framework" changed`, canRollBack: true},
		"a write-only password": {port: "makes a password write-only", arguments: `password = "secret"`, cause: emptyTopic, canRollBack: true},
		"an ignored digest":     {port: "sits beside an ignored digest", arguments: "key = \"secret\"\nlifecycle {\n ignore_changes = [key]\n}", cause: emptyTopic, canRollBack: true},
		"dropped timeouts":      {port: "drops timeouts", cause: emptyTopic, canRollBack: true},
		"an old plan fails":     {port: "has an old CustomizeDiff that fails", arguments: `text = "secret"`, cause: emptyTopic},
		"an old plan panics":    {port: "has an old CustomizeDiff that fails", arguments: `text = "secret panic"`, cause: emptyTopic},
		"inside a set":          {port: "plans null inside a set", arguments: "rule {\n port = \"1\"\n}\nrule {\n port = \"2\"\n zone = \"secret\"\n}", cause: `rule.zone: empty ("") in the state`, canRollBack: true},
		"a null map entry":      {port: "sees a null map entry", arguments: `keepers = { a = "secret", secret = null }`, cause: "keepers: the map has a null entry", canRollBack: true},
		"a digest":              {port: "compares the text with a digest", arguments: `key = "secret"`, cause: "a digest of it from a StateFunc", canRollBack: true},
	} {
		t.Run(name, func(t *testing.T) {
			withPort(t, test.port, func(w *workspace) {
				w.setenv(oldRelease...)
				w.apply(ported(test.arguments))

				w.setenv(faultyPort...)
				said := w.wantRefusal(refused, test.cause, "TF_MUX_ALLOW_REPLACE="+ports.Type)
				wantEqual(w, "advises a rollback", strings.Contains(said, rollbackAdvice), test.canRollBack)
				if w.setenv(rollback...); test.canRollBack {
					w.wantEmptyPlan()
				}

				if w.setenv(correctPort...); test.correctPortUpdates {
					w.wantText(w.run(applying...), "0 added, 1 changed, 0 destroyed")
				}
				w.wantEmptyPlan()
				if test.canRollBack { // or else the old implementation cannot vouch for anything
					w.wantText(w.apply(ported(test.arguments, `topic = "new"`)), oneReplacement)
				}
			})
		})
	}
}

func TestSavedRefreshDoesNotBlindTheGuard(t *testing.T) {
	t.Parallel()
	for port, arguments := range map[string]string{"reads the API's default": "", "has an upgrader that forgets": `tier = "secret"`} {
		t.Run(port, func(t *testing.T) {
			withPort(t, port, func(w *workspace) {
				w.setenv(oldRelease...)
				w.apply(ported(arguments))
				w.setenv(faultyPort...)
				w.run(refreshing...)
				wantEqual(w, "private data shows a value", strings.Contains(recordIn(w), "secret") || strings.Contains(recordIn(w), "standard"), false)

				wantEqual(w, "advises a rollback", strings.Contains(w.wantRefusal(refused, "tier: the "), rollbackAdvice), false)
				w.setenv(rollback...)
				w.fail(applying...)

				// With a raised version that is the only way to destroy.
				w.setenv(faultyPort...)
				w.wantText(w.fail(destroying...), "TF_MUX_ALLOW_REPLACE")
				w.setenv("TF_MUX_ALLOW_REPLACE=files_*")
				w.wantText(w.run(destroying...), "1 destroyed")
			})
		})
	}
}

func TestUnknownIDReplacesNoDependant(t *testing.T) {
	withPort(t, "leaves the id unknown", func(w *workspace) {
		const dependant = "resource \"terraform_data\" \"dependant\" {\n triggers_replace = files_thing.this.id\n}\n"
		w.setenv(oldRelease...)
		w.apply(ported() + dependant)
		w.setenv(faultyPort...)
		w.wantText(w.apply(ported(`text = "new"`)+dependant), "0 added, 1 changed, 0 destroyed")

		// The text is unknown in the plan, and turns out to be what it was.
		const input = "resource \"terraform_data\" \"text\" {\n input = \"new\"\n}\n"
		w.wantText(w.apply(ported("text = terraform_data.text.output")+input+dependant), "1 added, 0 changed, 0 destroyed")

		w.configure(ported(`text = "newer"`) + input + dependant)
		w.setenv("TF_MUX_ALLOW_REPLACE=" + ports.Type)
		w.run("plan", "-refresh=false", "-out=saved")
		w.setenv("TF_MUX_ALLOW_REPLACE=")
		w.wantText(w.run("apply", "saved"), "0 added, 1 changed, 0 destroyed")
	})
}

func TestWantedReplacementsGoThrough(t *testing.T) {
	withPort(t, "adds an argument", func(w *workspace) {
		w.setenv(oldRelease...)
		w.apply(ported(`topic = "work"`))
		w.setenv(correctPort...)

		drift := func() { w.check((&ports.Backend{Dir: w.dir}).Put(ports.Record{Name: "a", Topic: "drifted"})) }
		drift()
		w.wantText(w.run(applying...), oneReplacement)
		drift()
		w.run(refreshing...)
		w.wantText(w.run(applying...), oneReplacement)

		for _, tier := range []string{`tier = "gold"`, `tier = "silver"`, ""} { // which only the port has
			w.wantText(w.apply(ported(`topic = "work"`, tier)), oneReplacement)
		}
		w.setenv(rollback...)
		w.wantText(w.apply(ported(`topic = "play"`)), oneReplacement)
	})
}

func TestRollbackDestroysAndLosesNothing(t *testing.T) {
	t.Parallel()
	for port, test := range map[string]struct {
		arguments   string
		said        []string
		correctable bool
	}{
		"lost a default":                  {said: []string{refused, "tier: null in the state, a value in the plan", "take files_thing out of TF_MUX_ROLLBACK"}, correctable: true},
		"compares the text with a digest": {arguments: `key = "secret"`, said: []string{refused, "key: one of the state and the plan has the text"}},
		"adds a token":                    {said: []string{"Rollback Would Lose Data", "nothing has changed. token Take"}, correctable: true},
	} {
		t.Run(port, func(t *testing.T) {
			withPort(t, port, func(w *workspace) {
				w.setenv(faultyPort...)
				w.apply(ported(test.arguments))
				w.setenv(rollback...)
				w.wantRefusal(test.said...)
				w.fail("plan", "-refresh=false")

				if test.correctable {
					w.check(os.Remove(w.path("terraform.tfstate")))
					w.setenv(correctPort...)
					w.apply(ported(test.arguments))
					w.setenv(rollback...)
					w.wantEmptyPlan()
				}
			})
		})
	}
}

// A text as long as its digest looks just like a digest under ignore_changes.
func TestRollbackOfATextThatCouldBeADigest(t *testing.T) {
	withPort(t, "compares the text with a digest", func(w *workspace) {
		w.setenv(correctPort...)
		w.apply(ported(fmt.Sprintf("key = %q", strings.Repeat("ab", 32))))
		w.setenv(rollback...)
		w.wantRefusal(refused, "key: ")
	})
}

func TestNeitherSideLosesItsPrivateData(t *testing.T) {
	withPort(t, "has private data", func(w *workspace) {
		const timeouts = "timeouts {\n delete = \"3h\"\n}"
		w.setenv(oldRelease...)
		w.apply(ported(timeouts))
		w.setenv(correctPort...)
		w.apply(ported(timeouts, `text = "ported"`))
		w.setenv(rollback...)
		w.run(destroying...)
		wantEqual(w, "the delete timeout", w.read("delete-timeout"), "3h0m0s")

		w.setenv(correctPort...)
		w.apply(ported())
		w.setenv(rollback...)
		w.apply(ported(`text = "rolled back"`))
		for _, release := range []string{"TF_MUX_ROLLBACK=", "TEST_MIGRATION_IS_OVER=1"} {
			w.setenv(release)
			w.wantEmptyPlan()
			wantEqual(w, "the port's private data with "+release, w.read("etag"), `"first"`)
		}
	})
}

func TestRecordHarmsNoOtherRelease(t *testing.T) {
	withPort(t, "has private data", func(w *workspace) {
		w.setenv(oldRelease...)
		w.apply(ported())
		for _, writer := range [][]string{correctPort, rollback} {
			w.setenv(append(correctPort, "TEST_MIGRATION_IS_OVER=")...)
			w.apply(ported(`topic = "new"`))
			w.setenv(writer...)
			w.run(refreshing...)
			w.wantText(recordIn(w), `"version":1`)

			recorded := w.read("terraform.tfstate")
			for _, release := range []string{"TEST_WITHOUT_MUX=sdkv2", "TEST_WITHOUT_MUX=framework", "TEST_MIGRATION_IS_OVER=1"} {
				w.setenv(append(correctPort, release)...)
				w.wantText(w.apply(ported(`topic = "new"`, `text = "changed"`)), "0 added, 1 changed, 0 destroyed")
				w.write("terraform.tfstate", recorded)
				w.check((&ports.Backend{Dir: w.dir}).Put(ports.Record{Name: "a", Topic: "new"}))
			}
		}
	})
}

func TestSavedPlanIsNotHalfApplied(t *testing.T) {
	withPort(t, "lost a default", func(w *workspace) {
		w.setenv(correctPort...)
		w.apply(ported())
		w.configure(ported(`topic = "new"`))
		for _, sides := range [][2][]string{{correctPort, rollback}, {rollback, correctPort}} {
			w.setenv(sides[0]...)
			w.run("plan", "-out=saved")
			w.setenv(sides[1]...)
			w.wantText(w.fail("apply", "saved"), "Plan Made by Another Implementation")
			wantEqual(w, "the object and its state", []bool{w.exists("a.json"), len(w.state()) == 1}, []bool{true, true})
		}
		w.run("plan", "-out=saved")
		w.wantText(w.run("apply", "saved"), oneReplacement)

		// Where the create comes first, the CLI plans both halves again as it applies them.
		w.configure(ported("lifecycle {\n create_before_destroy = true\n}"))
		w.run("plan", "-out=saved")
		w.setenv(rollback...)
		w.wantText(w.run("apply", "saved"), oneReplacement)
	})
}
