package twins

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

// The implementations that a CLI can be given.
const (
	oldAlone  = "old"
	portAlone = "port"
	guarded   = "guarded" // the port, with the old one beside it
)

// TestMain also is the provider, when a CLI starts the test binary.
func TestMain(m *testing.M) {
	implementation := os.Getenv("TWIN_IMPLEMENTATION")
	if implementation == "" {
		m.Run()
		return
	}
	server, err := newServer(implementation)
	if err == nil {
		err = server.Serve("example.com/acme/twin")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func newServer(implementation string) (*tf6muxserver.Server, error) {
	old := tf6muxserver.V5("sdkv2", oldProvider().GRPCProvider)
	port := tf6muxserver.V6("framework", providerserver.NewProtocol6(portProvider{}))
	switch implementation {
	case oldAlone:
		return tf6muxserver.New(mux.Options{}, old)
	case portAlone:
		return tf6muxserver.New(mux.Options{}, port)
	}
	var options mux.Options
	for name := range resourceTypes {
		options.Migrations = append(options.Migrations, mux.Migration{Kind: mux.Resource, Name: name, From: "sdkv2", To: "framework"})
	}
	return tf6muxserver.New(options, old, port)
}

// A workspace is a folder in which a CLI runs the twins.
type workspace struct {
	*testing.T
	cli cli.CLI
	dir string
}

// underEachCLI runs a test in a new workspace for each CLI that has write-only arguments.
func underEachCLI(t *testing.T, test func(*workspace)) {
	t.Parallel()
	cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) {
		w := &workspace{T: t, cli: c, dir: t.TempDir()}
		self, err := os.Executable()
		w.check(err)
		w.check(os.Symlink(self, filepath.Join(w.dir, "terraform-provider-twin")))
		w.write("cli.tfrc", fmt.Sprintf("provider_installation {\n dev_overrides {\n \"example.com/acme/twin\" = %q\n }\n}\n", w.dir))
		w.write("providers.tf", "terraform {\n required_providers {\n twin = { source = \"example.com/acme/twin\" }\n }\n}\n")
		test(w)
	})
}

func (w *workspace) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workspace) write(name, content string) {
	w.Helper()
	w.check(os.WriteFile(filepath.Join(w.dir, name), []byte(content), 0o600))
}

// try runs the CLI, which inherits nothing but PATH. An error holds the CLI's diagnostics.
func (w *workspace) try(implementation string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(w.Context(), w.cli.Path, args...)
	cmd.Dir = w.dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + w.dir, "CHECKPOINT_DISABLE=1", "TF_CLI_ARGS=-no-color", "TF_INPUT=0",
		"TF_CLI_CONFIG_FILE=" + filepath.Join(w.dir, "cli.tfrc"), "TWIN_IMPLEMENTATION=" + implementation,
	}
	var diagnostics bytes.Buffer
	cmd.Stderr = &diagnostics
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%v with %q: %w\n%s", args, implementation, err, &diagnostics)
	}
	return out, nil
}

func (w *workspace) run(implementation string, args ...string) []byte {
	w.Helper()
	out, err := w.try(implementation, args...)
	w.check(err)
	return out
}

// A plannedChange is what a plan does to one object.
type plannedChange struct {
	Actions       []string
	Before, After map[string]any
}

func (c plannedChange) action() string {
	if len(c.Actions) == 2 {
		return replace
	}
	return strings.Join(c.Actions, "")
}

const (
	noOp    = "no-op"
	update  = "update"
	replace = "replace"
)

// plan saves a plan in a file named after the implementation, and returns its changes by resource name.
func (w *workspace) plan(implementation string) map[string]plannedChange {
	w.Helper()
	w.run(implementation, "plan", "-out="+implementation)
	var plan struct {
		Changes []struct {
			Name   string
			Change plannedChange
		} `json:"resource_changes"`
	}
	w.check(json.Unmarshal(w.run(implementation, "show", "-json", implementation), &plan))
	changes := map[string]plannedChange{}
	for _, c := range plan.Changes {
		changes[c.Name] = c.Change
	}
	return changes
}

// An edit is one object whose configuration goes from one body to another.
type edit struct {
	resourceType  string
	before, after string // with ";" for a new line, and later(x) for an x that is unknown until the apply
	want          string // the action, where the test names one
}

func (e edit) String() string {
	return fmt.Sprintf("%s from {%s} to {%s}", e.resourceType, e.before, e.after)
}

func nameOf(i int) string { return fmt.Sprintf("e%d", i) }

var bodySyntax = strings.NewReplacer(";", "\n", "later(", "[", ")", "][terraform_data.later.output]")

func configBefore(edits []edit) string {
	var config strings.Builder
	for i, e := range edits {
		fmt.Fprintf(&config, "resource %q %q {\n%s\n}\n", e.resourceType, nameOf(i), bodySyntax.Replace(e.before))
	}
	return config.String()
}

func configAfter(edits []edit) string {
	edited := make([]edit, len(edits))
	for i, e := range edits {
		edited[i] = edit{resourceType: e.resourceType, before: e.after}
	}
	return configBefore(edited) + "resource \"terraform_data\" \"later\" {\n input = 0\n}\n"
}

// compare has SDKv2 create all the objects, and both twins plan the edits. It passes each
// pair of plans to check. Then the port must apply its plan, and have nothing left to do.
func (w *workspace) compare(edits []edit, check func(e edit, old, port plannedChange)) {
	w.Helper()
	w.write("main.tf", configBefore(edits))
	w.run(oldAlone, "apply", "-auto-approve")
	// Only a refresh stores [] and {} for what is not set.
	w.run(oldAlone, "apply", "-auto-approve", "-refresh-only")
	w.storeNullInBlocks(edits)

	w.write("main.tf", configAfter(edits))
	old := w.plan(oldAlone)
	port := w.plan(portAlone)
	for i, e := range edits {
		check(e, old[nameOf(i)], port[nameOf(i)])
	}

	// The guard must refuse none of those plans.
	w.run(guarded, "plan")

	w.run(portAlone, "apply", portAlone)
	w.wantNothingLeft(edits)
}

// storeNullInBlocks edits the state of the matrix's sparse objects. SDKv2 fills the blocks that it
// creates with empty values, but its states hold null for an argument that a later release added.
func (w *workspace) storeNullInBlocks(edits []edit) {
	w.Helper()
	content, err := os.ReadFile(filepath.Join(w.dir, "terraform.tfstate"))
	w.check(err)
	var state map[string]any
	w.check(json.Unmarshal(content, &state))
	attributes := map[any]map[string]any{}
	for _, r := range state["resources"].([]any) {
		r := r.(map[string]any)
		attributes[r["name"]] = r["instances"].([]any)[0].(map[string]any)["attributes"].(map[string]any)
	}
	for i, e := range edits {
		if strings.Contains(e.before, "sparse = true; block {; port = 1; value = null") {
			attributes[nameOf(i)]["block"].([]any)[0].(map[string]any)["value"] = nil
		}
	}
	content, err = json.Marshal(state)
	w.check(err)
	w.write("terraform.tfstate", string(content))
}

// wantNothingLeft checks that the port plans no change, and that its refresh finds none.
func (w *workspace) wantNothingLeft(edits []edit) {
	w.Helper()
	if _, err := w.try(portAlone, "plan", "-detailed-exitcode"); err != nil {
		w.Error(err)
		changes := w.plan(portAlone)
		for i, e := range edits {
			if c := changes[nameOf(i)]; c.action() != noOp {
				w.Errorf("%v: after the apply, the port plans %v", e, c)
			}
		}
	}
	w.run(portAlone, "plan", "-refresh-only", "-detailed-exitcode")
}
