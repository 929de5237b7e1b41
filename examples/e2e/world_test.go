package e2e

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/examples/internal/servers"
)

// plansRun counts the plans that worlds have made.
var plansRun atomic.Int64

// A world is a workspace with an API of its own, for the resource in package servers.
type world struct {
	*workspace
	typ string // the resource's name in the configuration
}

// newWorld begins with the old release.
func newWorld(t *testing.T, c cli.CLI, release servers.Release) *world {
	t.Helper()
	encoded, err := json.Marshal(release)
	if err != nil {
		t.Fatal(err)
	}
	w := newWorkspace(t, c, testProvider, "TEST_SCENARIO=servers", "TEST_PROTOCOL="+protocolUnder(c), "TEST_RELEASE="+string(encoded))
	w.setenv(oldRelease...)
	return &world{workspace: w, typ: servers.Type}
}

func (w *world) api() servers.API { return servers.API{Dir: w.dir, Caller: "test"} }

func (w *world) drift(name string, change func(*servers.Server)) {
	w.Helper()
	s, err := w.api().Get(name)
	w.check(err)
	if s != nil {
		change(s)
		w.check(w.api().Put("drift", *s))
	}
}

// An outcome is all that a user or the API can see of a command.
type outcome struct {
	ExitCodes []int
	Planned   []string // an action and an address
	Applied   []string
	Errors    []string // their summaries
	Calls     []string
	State     map[string]map[string]any

	details string // of the errors
}

func (o outcome) failed() bool { return len(o.Errors) > 0 }

func (w *world) do(c command) outcome {
	w.Helper()
	w.check(os.RemoveAll(w.path(servers.CallLog)))
	flags := slices.Clone(c.flags)
	if c.replace != "" {
		flags = append(flags, "-replace="+w.typ+"."+c.replace)
	}

	var o outcome
	plansRun.Add(1)
	if c.saved || c.planOnly {
		w.observe(&o, append([]string{"plan", "-json", "-detailed-exitcode", "-out=saved"}, flags...))
	} else {
		w.observe(&o, append([]string{"apply", "-json", "-auto-approve"}, flags...))
	}
	if c.saved && !o.failed() {
		w.observe(&o, []string{"apply", "-json", "saved"})
	}

	if w.exists(servers.CallLog) {
		o.Calls = slices.Sorted(strings.Lines(w.read(servers.CallLog)))
	}
	o.State = map[string]map[string]any{}
	for address, object := range w.state() {
		if !strings.HasPrefix(address, "terraform_data.") { // whose ids are random
			o.State[address] = object.Attributes
		}
	}
	for _, list := range [][]string{o.Planned, o.Applied, o.Errors} {
		slices.Sort(list)
	}
	return o
}

// observe runs the CLI, and adds what it says to an outcome.
func (w *world) observe(o *outcome, args []string) {
	w.Helper()
	cmd := w.command(args...)
	out, err := cmd.Output()
	var exit *exec.ExitError
	if !errors.As(err, &exit) {
		w.check(err)
	}
	o.ExitCodes = append(o.ExitCodes, cmd.ProcessState.ExitCode())

	type change struct {
		Action   string
		Resource struct {
			Type string `json:"resource_type"`
			Name string `json:"resource_name"`
		}
	}
	for line := range strings.Lines(string(out)) {
		var message struct {
			Type         string
			Change, Hook change
			Diagnostic   struct{ Severity, Summary, Detail string }
		}
		w.check(json.Unmarshal([]byte(line), &message))
		switch {
		case message.Type == "planned_change":
			o.Planned = append(o.Planned, message.Change.Action+" "+message.Change.Resource.Name)
		case message.Type == "apply_start":
			o.Applied = append(o.Applied, message.Hook.Action+" "+message.Hook.Resource.Name)
		case message.Diagnostic.Severity == "error":
			o.Errors = append(o.Errors, message.Diagnostic.Summary)
			o.details += message.Diagnostic.Detail + "\n"
		}
	}
}
