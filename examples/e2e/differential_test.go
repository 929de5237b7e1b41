package e2e

// The guard against two yardsticks: the same port alone, and the old release.

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/examples/internal/servers"
)

var (
	historyCount = flag.Uint64("histories", 0, "the number of random histories for the faithful port and for each fault, in place of a few")
	firstSeed    = flag.Uint64("seed", 0, "the seed of the first history")
)

// eachSeed runs a subtest for each seed. The CLIs take turns.
func eachSeed(t *testing.T, first, few uint64, test func(t *testing.T, c cli.CLI, seed uint64)) {
	t.Helper()
	t.Parallel()
	clis := cli.Matching(t, func(c cli.CLI) bool { return c.Has(cli.Current) })
	count := few
	if *historyCount > 0 {
		count = *historyCount
		t.Cleanup(func() { t.Log("plans so far:", plansRun.Load()) })
	}
	for i := range count {
		seed := *firstSeed + first + i
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			test(t, clis[seed%uint64(len(clis))], seed)
		})
	}
}

// releases are the ways in which a port comes out. Only the first can be rolled back. There
// are five, so that each meets both CLIs.
var releases = []servers.Release{{}, {Retyped: true}, {Renamed: true}, {}, {Renamed: true, Retyped: true}}

func canRollBack(r servers.Release) bool { return !r.Retyped && !r.Renamed }

// begin has the old release create the servers.
func (h *history) begin() {
	h.configure()
	for _, w := range h.worlds {
		w.run(applying...)
	}
	h.tell("created by the old release:\n%s", h.worlds[0].read("main.tf"))
}

// serve switches a world to the port, with or without the mux, or rolls it back.
func (w *world) serve(r servers.Release, withMux, rolledBack bool) {
	switch {
	case withMux && rolledBack:
		w.setenv("TF_MUX_ROLLBACK=" + servers.Type)
	case withMux:
		w.setenv("TEST_WITHOUT_MUX=", "TF_MUX_ROLLBACK=")
	case rolledBack:
		w.setenv(oldRelease...)
	default:
		w.setenv("TEST_WITHOUT_MUX=framework")
	}
	if r.Renamed {
		w.typ = servers.RenamedPort
	}
}

func TestFaithfulPortDoesAsItDoesAlone(t *testing.T) {
	const objects, steps = 3, 10
	eachSeed(t, 0, 5, func(t *testing.T, c cli.CLI, seed uint64) {
		release := releases[seed%uint64(len(releases))]
		alone := newWorld(t, c, release)
		guarded := newWorld(t, c, release)
		h := newHistory(seed, objects, alone, guarded)
		h.begin()
		if release.Retyped {
			h.editable = append(h.editable, "label", "label", "disk")
		}

		rolledBack := false
		for step := range steps {
			if step > 0 && canRollBack(release) && h.IntN(4) == 0 {
				rolledBack = !rolledBack
				h.settled = false
				h.tell("rolled back: %t", rolledBack)
			}
			alone.serve(release, false, rolledBack)
			guarded.serve(release, true, rolledBack)
			next := h.next()
			if step == steps-1 {
				next = destroyAll
			}

			want := alone.do(next)
			if want.failed() {
				t.Fatalf("%+v fails alone, after this:\n%s\n%s", release, h, want.details)
			}
			got := guarded.do(next)
			if isKnownRefusal(got, next, rolledBack) {
				t.Log("refused, as docs/guard.md says")
				guarded.setenv("TF_MUX_ALLOW_REPLACE=*")
				got = guarded.do(next)
				guarded.setenv("TF_MUX_ALLOW_REPLACE=")
			}
			got.Calls = withoutSecondOpinions(got.Calls, rolledBack)
			want.Calls = withoutSecondOpinions(want.Calls, rolledBack)
			if diff := cmp.Diff(want, got, cmp.AllowUnexported(outcome{})); diff != "" {
				t.Fatalf("%+v, after this:\n%s\n(-alone +guarded):\n%s\n%s", release, h, diff, got.details)
			}
			h.succeeded(next)
		}
	})
}

// withoutSecondOpinions leaves out the reads of the implementation that is not serving.
func withoutSecondOpinions(calls []string, rolledBack bool) []string {
	idle := servers.OldCaller
	if rolledBack {
		idle = servers.PortCaller
	}
	return slices.DeleteFunc(calls, func(call string) bool { return strings.HasPrefix(call, idle+" read ") })
}

var refusedCause = regexp.MustCompile(`(?m)^  ([a-z_.]+: .*)$`)

// isKnownRefusal reports whether a command was refused only in the two cases that no request
// tells from a fault, or in a rollback from a text that the framework cannot store as a digest.
func isKnownRefusal(o outcome, c command, rolledBack bool) bool {
	if !o.failed() || slices.ContainsFunc(o.Errors, func(summary string) bool { return summary != refused }) {
		return false
	}
	for _, match := range refusedCause.FindAllStringSubmatch(o.details, -1) {
		cause := match[1]
		nullDefault := strings.HasPrefix(cause, "tier: null in the state") && (!rolledBack || c.replace != "")
		digest := strings.HasPrefix(cause, "key: ") && rolledBack
		if !nullDefault && !digest {
			return false
		}
	}
	return !strings.Contains(o.details, "could not be asked")
}

// A trigger is an argument as the old release stored it, and as it is then configured.
type trigger struct{ argument, before, after string }

var editOfText = trigger{argument: "text", after: `text = "a"`}

func unedited(argument, spelling string) trigger {
	return trigger{argument: argument, before: spelling, after: spelling}
}

// triggers make each fault show in the first step of a history.
var triggers = map[servers.Fault]trigger{
	servers.PlansNull:       unedited("topic", ""),
	servers.PlansNullInSet:  unedited("rule", noteOnFirst),
	servers.SeesNullEntries: unedited("keepers", `keepers = { a = "1", b = null }`),
	servers.ComparesDigest:  unedited("key", `key = "first"`),
	servers.MindsCase:       unedited("zone", `zone = "east"`),
	servers.LostDefault:     unedited("tier", ""),
	servers.ReplacesForText: editOfText,
	servers.UpdatesDisk:     {argument: "disk", before: "disk { size = 10 }"},
	servers.UnknownID:       editOfText,
	servers.ReadsDefault:    unedited("class", ""),
	servers.MasksPassword:   unedited("password", `password = "first"`),
	servers.BlanksToken:     editOfText,
	servers.OutageIsGone:    editOfText,
	servers.ForgetsPassword: unedited("password", `password = "first"`),
}

func TestFaultyPortDestroysNoMoreThanTheOldRelease(t *testing.T) {
	t.Parallel()
	for i, fault := range servers.Faults {
		t.Run(string(fault), func(t *testing.T) {
			eachSeed(t, uint64(i), 1, func(t *testing.T, c cli.CLI, seed uint64) { compareWithOldRelease(t, c, seed, fault) })
		})
	}
}

func compareWithOldRelease(t *testing.T, c cli.CLI, seed uint64, fault servers.Fault) {
	const steps = 7
	release := servers.Release{Fault: fault, Retyped: fault == servers.ForgetsPassword}
	faulty := newWorld(t, c, release)
	old := newWorld(t, c, release)
	h := newHistory(seed, 1, faulty, old)
	trigger := triggers[fault]
	h.blocks[0].arguments[trigger.argument] = trigger.before
	h.editable = append(h.editable, trigger.argument, trigger.argument)
	h.begin()
	for _, w := range h.worlds {
		w.run(refreshing...)
	}

	h.blocks[0].arguments[trigger.argument] = trigger.after

	for step := range steps {
		rolledBack := step > 0 && canRollBack(release) && h.IntN(4) == 0
		h.tell("rolled back: %t", rolledBack)
		faulty.serve(release, true, rolledBack)
		h.configure()
		next := plainApply
		if step > 0 {
			next = h.next()
		}
		outage := servers.OutagePrefix + servers.PortCaller
		if fault == servers.OutageIsGone && step%2 == 0 {
			faulty.write(outage, "")
		}
		got := faulty.do(next)
		faulty.check(os.RemoveAll(faulty.path(outage)))
		if got.failed() && len(replaced(got)) == 0 {
			continue // nothing has happened, so nothing does under the old release
		}

		want := old.do(next)
		if harm := harmIn(got, want); harm != nil {
			t.Fatalf("only the faulty port does this: %v\nafter this:\n%s", harm, h)
		}
		if got.failed() || want.failed() || !slices.Equal(replaced(got), replaced(want)) {
			return // the two worlds have parted
		}
		h.succeeded(next)
	}
}

// replaced returns the creates and deletes of an outcome.
func replaced(o outcome) []string {
	return slices.DeleteFunc(slices.Clone(o.Applied), func(applied string) bool { return strings.HasPrefix(applied, "update ") })
}

// harmIn returns what was destroyed or lost in one outcome, and not in another.
func harmIn(got, yardstick outcome) (harm []string) {
	for _, applied := range replaced(got) {
		if !slices.Contains(yardstick.Applied, applied) {
			harm = append(harm, applied)
		}
	}
	for address, attributes := range yardstick.State {
		kept, stored := got.State[address]
		hadToken := attributes["token"] != nil && attributes["token"] != ""
		replacedByOld := slices.Contains(yardstick.Applied, "create "+attributes["name"].(string))
		if !replacedByOld && (!stored || (hadToken && kept["token"] != attributes["token"])) {
			harm = append(harm, "lose "+address+" or its token")
		}
	}
	return harm
}
