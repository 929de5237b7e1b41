//go:build unix

package e2e

import (
	"bytes"
	"syscall"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
)

// The two creates use up an interceptor's limit on concurrent calls.
func TestInterruptReachesBothHalves(t *testing.T) {
	onBothProtocols(t, cli.Any, "faults", func(w *workspace) {
		w.setenv("TEST_TWO_AT_A_TIME=1")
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
