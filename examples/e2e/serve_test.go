package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
)

var (
	ownLines = []string{
		"own trace line of files_sdk", "own trace line of files_framework", "standard line of files_sdk",
		"SDK warning of files_sdk", "SDK warning of files_framework",
	}
	sdkTraceLines = []string{"Found resource type", "Calling downstream", "Calling provider defined Resource Create"}
)

// tapStderr installs the provider behind a script that sends its stderr to a file,
// which shows what the CLI would be sent and throw away.
func tapStderr(w *workspace) {
	w.Helper()
	const provider = "tapped"
	w.provider = provider + strings.ReplaceAll(w.dir, "/", "_")
	script := "#!/bin/sh\nexec " + binary(testProvider) + " 2>>stderr\n"
	w.check(os.MkdirAll(pluginDir(w.provider), 0o700))
	// A file that this process had open for writing could not be run by a parallel test's fork.
	install := exec.Command("sh", "-c", `cat >"$0" && chmod +x "$0"`, binary(w.provider))
	install.Stdin = strings.NewReader(script)
	w.check(install.Run())
}

func TestSDKsAreQuietWhenNobodyListens(t *testing.T) {
	onBothProtocols(t, cli.Current, "logs", func(w *workspace) {
		tapStderr(w)
		w.apply(oneOfEach)
		stderr := w.read("stderr")
		w.wantText(stderr, ownLines...)
		for _, line := range append(sdkTraceLines, "Calling member") {
			wantEqual(w, line, strings.Contains(stderr, line), false)
		}
		for _, variable := range []string{"TF_LOG", "GOGC", "GOMEMLIMIT"} {
			wantEqual(w, "a child inherits "+variable, strings.Contains(w.read("child.env"), variable), false)
		}
	})
}

func TestEveryLineIsThereWhenAskedFor(t *testing.T) {
	for _, setting := range []string{"TF_LOG=trace", "TF_LOG_PROVIDER=TRACE"} {
		t.Run(setting, func(t *testing.T) {
			onBothProtocols(t, cli.Current, "logs", func(w *workspace) {
				w.configure(oneOfEach)
				w.setenv(setting)
				log := w.run(applying...)
				w.wantText(log, ownLines...)
				w.wantText(log, sdkTraceLines...)
				w.wantText(log, "Calling member", "tf_mux_provider=sdkv2", "tf_mux_provider=framework")
				wantEqual(w, "calls that plugin-go logged to the end", strings.Count(log, "Received downstream response"), strings.Count(log, "Sending request downstream"))
			})
		})
	}
}

func TestDebugMode(t *testing.T) {
	t.Parallel()
	cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) {
		w := newWorkspace(t, c, testProvider)
		w.configure(oneOfEach)

		provider := exec.CommandContext(t.Context(), "sh", "-c", `exec "$0" >stdout 2>stderr`, binary(testProvider))
		provider.Dir, provider.Env = w.dir, []string{"PATH=" + os.Getenv("PATH"), "TEST_SCENARIO=logs", "TEST_DEBUG=1"}
		w.check(provider.Start())
		w.eventually(func() bool { return w.exists("stdout") && strings.Count(w.read("stdout"), "'") == 2 })

		w.setenv("TF_REATTACH_PROVIDERS=" + strings.Split(w.read("stdout"), "'")[1])
		w.wantText(w.run(applying...), "2 added")
		w.check(provider.Process.Signal(os.Interrupt))
		w.check(provider.Wait())
		w.wantText(w.read("stderr"), append(sdkTraceLines, "Calling member", "own trace line of files_sdk")...)
	})
}
