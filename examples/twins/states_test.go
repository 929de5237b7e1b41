package twins

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// An import leaves null in every argument that the Read does not store, those with a Default too.
func TestImport(t *testing.T) {
	edits := []edit{
		{resourceType: "twin_server", before: `size = 0`},
		{resourceType: "twin_server", before: `size = 2`},
		{resourceType: "twin_server", before: `size = 0; image = "debian"`},
		{resourceType: "twin_rules_set"},
		{resourceType: matrixType("map", "top", true)},
		{resourceType: matrixType("string", "top", true)},
	}
	var imports strings.Builder
	for i, e := range edits {
		fmt.Fprintf(&imports, "import {\n to = %s.%s\n id = \"it\"\n}\n", e.resourceType, nameOf(i))
	}
	underEachCLI(t, func(w *workspace) {
		w.write("main.tf", configBefore(edits)+imports.String())
		old := w.plan(oldAlone)
		port := w.plan(portAlone)
		for i, e := range edits {
			if old[nameOf(i)].action() != port[nameOf(i)].action() {
				w.Errorf("%v: the port plans %v, and SDKv2 %v", e, port[nameOf(i)], old[nameOf(i)])
			}
		}
	})
}

// The states lack most attributes, so backups is null beside its Default of false.
func TestStatesOfEarlierVersions(t *testing.T) {
	const object = `{"mode": "managed", "type": "twin_server", "name": %q, "provider": "provider[\"example.com/acme/twin\"]",
		"instances": [{"schema_version": %d, "attributes": {"id": "it", "sparse": true, "region": "north", %s}}]}`
	objects := []string{
		fmt.Sprintf(object, nameOf(0), 0, `"comment": "n", "size": 2`),
		fmt.Sprintf(object, nameOf(1), 1, `"note": "n", "size": 2`),
		fmt.Sprintf(object, nameOf(2), 2, `"note": "n", "size": 4`),
	}
	e := edit{resourceType: "twin_server", before: `sparse = true; note = "n"; size = 4`}
	underEachCLI(t, func(w *workspace) {
		w.write("main.tf", configBefore([]edit{e, e, e}))
		w.write("terraform.tfstate", `{"version": 4, "serial": 1, "lineage": "test", "resources": [`+strings.Join(objects, ",")+`]}`)
		old := w.plan(oldAlone)
		port := w.plan(portAlone)
		for version := range objects {
			change := port[nameOf(version)]
			if change.action() != noOp {
				w.Errorf("version %d: the port plans %v", version, change)
			}
			if diff := cmp.Diff(old[nameOf(version)], change); diff != "" {
				w.Errorf("version %d (-SDKv2 +port):\n%s", version, diff)
			}
		}
	})
}

// This pins a limit that the docs state. At the apply, the request is that of a configuration with
// a null entry, for which the port must keep the stored map. The CLI had been promised the entry.
func TestUnknownMapEntryThatTurnsOutNull(t *testing.T) {
	edits := []edit{{resourceType: matrixType("map", "top", false), before: `value = { a = "1" }`, after: `value = { a = "1", b = later(null) }`}}
	underEachCLI(t, func(w *workspace) {
		w.write("main.tf", configBefore(edits))
		w.run(portAlone, "apply", "-auto-approve")
		w.write("main.tf", configAfter(edits))
		_, err := w.try(portAlone, "apply", "-auto-approve")
		if err == nil || !strings.Contains(err.Error(), "inconsistent final plan") {
			w.Errorf("the apply gave %v", err)
		}
		w.wantNothingLeft(edits)
	})
}
