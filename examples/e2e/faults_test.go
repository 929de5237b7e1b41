package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/mux"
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
					fmt.Sprintf("ApplyResourceChange of resource %q in %q panicked", typ, member), "kaboom", "main.misbehave", "may exist untracked")
				wantEqual(w, "objects", len(w.state()), 8)
				w.configure(slow)
				w.wantEmptyPlan()
			})
		})
	}
}

func TestPanicKeepsStatePrivateDataAndIdentity(t *testing.T) {
	onBothProtocols(t, cli.Any, "faults", func(w *workspace) {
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

// No CLI may trip over the answer to a failed call, whichever that is.
func TestEveryCallCanFailSafely(t *testing.T) {
	t.Parallel()
	cli.Each(t, cli.Any, func(t *testing.T, c cli.CLI) {
		w := newWorkspace(t, c, testProvider, "TEST_SCENARIO=faults", "TEST_PROTOCOL=5")
		w.apply(thing("files_sdk", "before"))
		before := w.state()
		w.configure(thing("files_sdk", "after"))
		for _, rpc := range []string{
			mux.RPCGetProviderSchema, mux.RPCConfigureProvider, mux.RPCValidateResourceConfig,
			mux.RPCUpgradeResourceState, mux.RPCReadResource, mux.RPCPlanResourceChange, mux.RPCApplyResourceChange,
		} {
			w.setenv("TEST_REFUSE=" + rpc)
			w.wantText(w.fail(applying...), "was refused")
			wantEqual(w, "state after "+rpc, w.state(), before)
		}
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
