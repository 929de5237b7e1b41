package e2e

import (
	"bytes"
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/providermux/providermux/examples/internal/cli"
)

var thingTypes = map[string]string{"files_sdk": "sdkv2", "files_framework": "framework"}

// things declares that many resources of a type, in a mode.
func things(typ, mode string, count int) string {
	return fmt.Sprintf("resource %q %q {\n count = %d\n name = \"%s-%s-${count.index}\"\n mode = %q\n}\n", typ, mode, count, typ, mode, mode)
}

func thing(typ, mode string) string {
	return fmt.Sprintf("resource %q \"this\" {\n name = %q\n mode = %q\n}\n", typ, typ, mode)
}

func TestCreatesInFlightSurviveAPanic(t *testing.T) {
	for typ, member := range thingTypes {
		t.Run(member, func(t *testing.T) {
			onBothProtocols(t, cli.Any, "faults", func(w *workspace) {
				slow := things("files_sdk", "slow", 4) + things("files_framework", "slow", 4)
				w.configure(slow + thing(typ, "panic"))
				w.wantText(w.fail(applying...),
					fmt.Sprintf("ApplyResourceChange of resource %q in %q panicked", typ, member), "panic: kaboom", "main.misbehave", "may exist untracked")
				wantEqual(w, "objects", len(w.state()), 8)
				w.configure(slow)
				w.wantEmptyPlan()
			})
		})
	}
}

func TestPanicKeepsStatePrivateDataAndIdentity(t *testing.T) {
	onBothProtocols(t, cli.Current, "faults", func(w *workspace) {
		both := func(mode string) string { return thing("files_sdk", mode) + thing("files_framework", mode) }
		w.apply(both("panic-on-delete"))
		before := w.state()
		for address, object := range before {
			if len(object.Private) == 0 || w.cli.Has(cli.Identity) && object.Identity == nil {
				w.Fatalf("%s has nothing to lose: %+v", address, object)
			}
		}

		w.configure(both("panic"))
		w.wantText(w.fail(applying...), `in "sdkv2" panicked`, `in "framework" panicked`, "The state is kept as it was")
		wantEqual(w, "state after an update", w.state(), before)
		w.wantText(w.fail(destroying...), `in "sdkv2" panicked`, `in "framework" panicked`)
		wantEqual(w, "state after a delete", w.state(), before)
	})
}

func TestInterruptReachesBothHalves(t *testing.T) {
	onBothProtocols(t, cli.Any, "faults", func(w *workspace) {
		w.configure(thing("files_sdk", "hang") + thing("files_framework", "hang"))
		var out bytes.Buffer
		cmd := w.command(applying...)
		cmd.Stdout, cmd.Stderr = &out, &out
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		w.check(cmd.Start())
		w.eventually(func() bool { return w.exists("files_sdk.started") && w.exists("files_framework.started") })

		w.check(syscall.Kill(-cmd.Process.Pid, syscall.SIGINT)) // to its whole group, as a terminal does
		w.eventually(func() bool { return w.exists("files_sdk.stopped") && w.exists("files_framework.stopped") })
		_ = cmd.Wait() // some CLIs count an interrupt as a failure

		w.wantText(out.String(), "Interrupt received")
		wantEqual(w, "objects", len(w.state()), 2)
		w.wantEmptyPlan()
	})
}

func (w *workspace) eventually(done func() bool) {
	w.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatal("gave up waiting")
		}
	}
}

func TestBrokenFactoryIsADiagnostic(t *testing.T) {
	t.Parallel()
	cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) {
		w := newWorkspace(t, c, testProvider, "TEST_SCENARIO=broken-factory")
		w.configure(thing("files_sdk", "none"))
		w.wantText(w.fail("plan"), `The factory of "broken" panicked`, "kaboom")
	})
}
