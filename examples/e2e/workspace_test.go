// Package e2e runs real provider binaries under real CLIs.
package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/providermux/providermux/examples/internal/cli"
)

// binaries holds a filesystem mirror for each provider that the tests run.
var binaries string

const (
	example      = "files"
	dropIn       = "dropin"
	testProvider = "internal/testprovider"
)

func pluginDir(provider string) string {
	return filepath.Join(binaries, provider, "example.com/acme/files/1.0.0", runtime.GOOS+"_"+runtime.GOARCH)
}

func binary(provider string) string {
	return filepath.Join(pluginDir(provider), "terraform-provider-files_v1.0.0")
}

func build(provider string) error {
	if out, err := exec.Command("go", "build", "-o", binary(provider), "../"+provider).CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", provider, err, out)
	}
	return nil
}

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "providermux-e2e"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(binaries) }()
	for _, provider := range []string{example, dropIn, testProvider} {
		if err := build(provider); err != nil {
			log.Panic(err)
		}
	}
	m.Run()
}

// A workspace is a folder in which a CLI runs a provider.
type workspace struct {
	*testing.T
	cli      cli.CLI
	provider string
	dir      string
	env      []string
}

func newWorkspace(t *testing.T, c cli.CLI, provider string, env ...string) *workspace {
	t.Helper()
	return &workspace{T: t, cli: c, provider: provider, dir: t.TempDir(), env: env}
}

// onBothProtocols runs a scenario of the test provider under each CLI that meets
// the need, on each protocol that the CLI speaks. The members' order differs too.
func onBothProtocols(t *testing.T, need cli.Need, scenario string, test func(*workspace)) {
	t.Helper()
	t.Parallel()
	cli.Each(t, need, func(t *testing.T, c cli.CLI) {
		for protocol, frameworkFirst := range map[string]string{"5": "1", "6": ""} {
			if protocol == "5" || c.Has(cli.Protocol6) {
				t.Run("protocol"+protocol, func(t *testing.T) {
					test(newWorkspace(t, c, testProvider, "TEST_SCENARIO="+scenario, "TEST_PROTOCOL="+protocol, "TEST_FRAMEWORK_FIRST="+frameworkFirst))
				})
			}
		}
	})
}

// setenv adds variables for the commands that follow. The last setting wins.
func (w *workspace) setenv(env ...string) { w.env = append(w.env, env...) }

// configure writes main.tf, and installs the provider if that is still to do.
func (w *workspace) configure(config string) {
	w.Helper()
	w.write("main.tf", config)
	if w.exists(".terraform") {
		return
	}
	if w.cli.Has(cli.Need{Terraform: "0.13", OpenTofu: "1.6"}) {
		w.write("providers.tf", "terraform {\n required_providers {\n files = { source = \"example.com/acme/files\" }\n }\n}\n")
		w.run("init")
	} else {
		w.run("init", "-plugin-dir="+pluginDir(w.provider), "-get-plugins=false")
	}
}

// switchTo carries the workspace over to another CLI or provider.
func (w *workspace) switchTo(c cli.CLI, provider string) {
	w.Helper()
	w.cli, w.provider = c, provider
	w.check(errors.Join(os.RemoveAll(w.path(".terraform")), os.RemoveAll(w.path(".terraform.lock.hcl"))))
	w.configure(w.read("main.tf"))
}

// command inherits nothing but PATH, so that the user's settings stay out.
func (w *workspace) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(w.Context(), w.cli.Path, args...)
	cmd.Dir = w.dir
	cmd.Env = append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + w.dir, "CHECKPOINT_DISABLE=1", "TF_CLI_ARGS=-no-color", "TF_INPUT=0",
		"TF_CLI_CONFIG_FILE=" + cli.OfflineConfig(w.T, filepath.Join(binaries, w.provider)),
	}, w.env...)
	return cmd
}

// run returns the output of a command that must succeed.
func (w *workspace) run(args ...string) string {
	w.Helper()
	out, err := w.command(args...).CombinedOutput()
	if err != nil {
		w.Fatalf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

// fail returns the output of a command that must end in an error, without a crash.
func (w *workspace) fail(args ...string) string {
	w.Helper()
	out, err := w.command(args...).CombinedOutput()
	if err == nil || crash.Match(out) || w.exists("crash.log") {
		w.Fatalf("%v: got %v, want a clean failure:\n%s", args, err, out)
	}
	return string(out)
}

var crash = regexp.MustCompile("plugin crashed|Plugin did not respond|(TERRAFORM|OPENTOFU) CRASH")

var applying, destroying = []string{"apply", "-auto-approve"}, []string{"destroy", "-auto-approve"}

func (w *workspace) apply(config string) string {
	w.Helper()
	w.configure(config)
	return w.run(applying...)
}

func (w *workspace) wantEmptyPlan() {
	w.Helper()
	w.run("plan", "-detailed-exitcode")
}

func (w *workspace) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workspace) exists(name string) bool {
	_, err := os.Stat(w.path(name))
	return err == nil
}

func (w *workspace) write(name, content string) {
	w.Helper()
	w.check(errors.Join(os.MkdirAll(filepath.Dir(w.path(name)), 0o700), os.WriteFile(w.path(name), []byte(content), 0o600)))
}

func (w *workspace) read(name string) string {
	w.Helper()
	content, err := os.ReadFile(w.path(name))
	w.check(err)
	return string(content)
}

// An instance is what the state holds of one object.
type instance struct {
	Status     string         `json:"status"`
	Attributes map[string]any `json:"attributes"`
	Identity   map[string]any `json:"identity"`
	Private    []byte         `json:"private"`
}

// state returns the managed objects, by type, name and position.
func (w *workspace) state() map[string]instance {
	w.Helper()
	var state struct {
		Resources []struct {
			Mode, Type, Name string
			Instances        []instance
		}
	}
	w.check(json.Unmarshal([]byte(w.read("terraform.tfstate")), &state))
	instances := map[string]instance{}
	for _, r := range state.Resources {
		for i, object := range r.Instances {
			if r.Mode == "managed" {
				instances[fmt.Sprintf("%s.%s[%d]", r.Type, r.Name, i)] = object
			}
		}
	}
	return instances
}

// recordIn returns the mux's record in the private data of files_thing.this, as JSON.
func recordIn(w *workspace) string {
	w.Helper()
	var private struct {
		Record []byte `json:".providermux"`
	}
	w.check(json.Unmarshal(w.state()["files_thing.this[0]"].Private, &private))
	return string(private.Record)
}

// diagnosticsIn returns the summaries and details in the output of a command with -json.
func diagnosticsIn(w *workspace, output string) (text string) {
	w.Helper()
	for line := range strings.Lines(output) {
		var message struct {
			Diagnostic struct{ Summary, Detail string }
		}
		w.check(json.Unmarshal([]byte(line), &message))
		text += message.Diagnostic.Summary + "\n" + message.Diagnostic.Detail + "\n"
	}
	return text
}

// wantText ignores the way in which the CLI wrapped the text.
func (w *workspace) wantText(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			w.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

func wantEqual[T any](w *workspace, what string, got, want T) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
