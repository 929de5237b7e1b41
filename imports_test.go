package providermux_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/providermux/providermux/"

// layers are the folders as docs/architecture.md draws them, from the top. Each may import
// only from those after it.
var layers = []string{
	"muxtest",
	"internal/testing",
	"tf5muxserver", "tf6muxserver", "tf5to6server", "tf6to5server",
	"internal/audit", "internal/inspect",
	"internal/migrate",
	"internal/protocol",
	"internal/providerblock",
	"internal/neutral",
	"internal/router",
	"internal/private", "internal/process", "internal/schema", "internal/rpcname",
	"internal/fault",
	"mux",
}

func layerOf(t *testing.T, path string) int {
	t.Helper()
	layer := slices.IndexFunc(layers, func(folder string) bool { return strings.HasPrefix(path+"/", module+folder+"/") })
	if layer < 0 {
		t.Fatalf("%s is in no layer", path)
	}
	return layer
}

// imports returns what each package of the module imports from it, apart from its tests.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	byPackage := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		if strings.HasPrefix(paths[0], module) {
			byPackage[paths[0]] = slices.DeleteFunc(paths[1:], func(path string) bool { return !strings.HasPrefix(path, module) })
		}
	}
	return byPackage
}

// The first two layers are test tooling, so this also keeps that out of every provider.
func TestImportsRunOneWay(t *testing.T) {
	for importer, imported := range imports(t) {
		for _, path := range imported {
			if layerOf(t, path) < layerOf(t, importer) {
				t.Errorf("%s imports %s, which lies above it", importer, path)
			}
		}
	}
}
