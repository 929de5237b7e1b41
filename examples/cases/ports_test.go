package cases

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/examples/internal/ports"
	"github.com/providermux/providermux/internal/testing/golden"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf6muxserver"
)

// faultyPorts gives, for each kind, a part of the one failure that each tool is to report.
var faultyPorts = map[string]struct{ check, shadow string }{
	"plans null for an empty string":       {shadow: `replaces the object: "" -> null`},
	"reads the API's default":              {shadow: `has "standard"`},
	"has an upgrader that forgets":         {check: "upgrader loses", shadow: "upgrader loses"},
	"leaves the id unknown":                {check: "differs, in id", shadow: "differs, in id"},
	"plans null inside a set":              {check: "differs, in rule.zone", shadow: "differs, in rule.zone"},
	"sees a null map entry":                {check: "a null map entry", shadow: "a null map entry"},
	"lost a default":                       {check: `plans "standard"`, shadow: `plans "standard"`},
	"compares the text with a digest":      {check: "a digest of it", shadow: "a digest of it"},
	"lacks an upgrader":                    {check: "loading a state of version 0"},
	"leaves a stable value unknown":        {check: "UseStateForUnknown", shadow: "UseStateForUnknown"},
	"lost a ForceNew":                      {check: "Add RequiresReplace", shadow: "Add RequiresReplace"},
	"gained a RequiresReplace":             {check: "Remove RequiresReplace", shadow: "Remove RequiresReplace"},
	"made an argument read-only":           {check: `read-only in "framework"`, shadow: "made read-only"},
	"made an argument write-only":          {check: `write-only in "framework"`},
	"keeps a removed argument":             {check: "the change is lost", shadow: "the change is lost"},
	"stores an empty string against null":  {shadow: `in place: "" -> null`},
	"has a plain block for a computed one": {check: "a list of objects", shadow: "a list of objects"},
	"has a single block for a list":        {check: `single block in "framework"`, shadow: "does not fit its schema"},
	"lacks the default timeout":            {check: "timeouts.default: declared"},
	"decodes blocks into a slice":          {check: `dynamic "settings"`},
	"fails to plan a destroy":              {check: "planning a destroy", shadow: "planning a destroy"},
	"has no import":                        {check: "Implement ImportState", shadow: "Implement ImportState"},
	"blanks the id of a missing object":    {shadow: "a blank id"},
	"fails on a missing object":            {shadow: "takes a missing object for an error"},
	"passes a null entry on as empty":      {shadow: "differs, in outputs"},
	"lost a DiffSuppressFunc":              {check: "DiffSuppressFunc", shadow: "DiffSuppressFunc"},
	"lost a validator":                     {check: "a check of the old implementation was not ported"},
	"narrowed a range":                     {check: "port = 65535"},
	"keeps a value that an update changes": {shadow: "Leave it unknown in an update"},
	"plans null in a new block":            {shadow: "UseNonNullStateForUnknown"},
	"forgot an allowed value":              {check: `tier = "archive"`},
}

func typeOf(kind string) string {
	return "files_" + regexp.MustCompile(`\W+`).ReplaceAllString(strings.ToLower(kind), "_")
}

func kindsByType() map[string]ports.Case {
	cases := map[string]ports.Case{}
	for kind := range faultyPorts {
		cases[typeOf(kind)] = ports.Cases[kind]
	}
	return cases
}

func about(kind string, failures []string) []string {
	return slices.DeleteFunc(slices.Clone(failures), func(f string) bool { return !strings.Contains(f, `"`+typeOf(kind)+`"`) })
}

// wantOneFailure checks the failures about one kind. An empty part means none.
func wantOneFailure(t *testing.T, failures []string, kind, part string) {
	t.Helper()
	if failures = about(kind, failures); len(failures) != min(1, len(part)) || !strings.Contains(strings.Join(failures, ""), part) {
		t.Errorf("a port that %s: want a failure with %q, got:\n%s", kind, part, strings.Join(failures, "\n---\n"))
	}
}

func TestCheckFindsFaultyPorts(t *testing.T) {
	pair := func() halves.Pair { return ports.Together(kindsByType(), "", true) }
	v5, v6 := &recorder{TB: t}, &recorder{TB: t}
	muxtest.Check(v5, func() (*tf5muxserver.Server, error) { return pair().V5() })
	muxtest.Check(v6, func() (*tf6muxserver.Server, error) { return pair().V6() })
	for kind, want := range faultyPorts {
		wantOneFailure(t, v6.failures, kind, want.check)
	}
	for _, kind := range []string{"plans null inside a set", "compares the text with a digest", "has no import"} {
		golden.Check(t, typeOf(kind), strings.Join(about(kind, v5.failures), "\n"))
	}
}

func TestCheckPassesCorrectedPorts(t *testing.T) {
	muxtest.Check(t, func() (*tf6muxserver.Server, error) { return ports.Together(kindsByType(), "", false).V6() })
}

// acceptanceTest has the steps that most providers' tests have, for every kind at once.
func acceptanceTest(t *testing.T, shadowed testing.TB, faulty bool) {
	t.Helper()
	dir, cases := t.TempDir(), kindsByType()
	var created, edited, imported strings.Builder
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		const block = "resource %q %q {\n name = %[1]q\n %[3]s\n}\n"
		c := cases[name]
		edit := cmp.Or(c.Edit, c.Config+"\n text = \"edited\"")
		fmt.Fprintf(&created, block, name, "it", c.Config)
		fmt.Fprintf(&edited, block, name, "it", edit)
		fmt.Fprintf(&imported, block+"import {\n to = %[1]s.copy\n id = %[1]q\n}\n", name, "copy", edit)
	}
	fmt.Fprintf(&created, `data %q "it" { inputs = { a = "1", b = null } }`, typeOf("passes a null entry on as empty"))

	newServer := func() (*tf6muxserver.Server, error) { return ports.Together(cases, dir, faulty).V6() }
	resource.Test(t, resource.TestCase{
		ProtoV6ProviderFactories: muxtest.V6Factories("files", muxtest.Shadow(shadowed, newServer)),
		Steps: []resource.TestStep{
			{Config: created.String()},
			{Config: edited.String()},
			{Config: edited.String() + imported.String(), PlanOnly: true, ExpectNonEmptyPlan: true},
			{Config: edited.String(), PreConfig: func() { _, _ = os.RemoveAll(dir), os.Mkdir(dir, 0o700) }},
		},
	})
}

func TestShadowFindsFaultyPorts(t *testing.T) {
	cli.EachForPluginTesting(t, func(t *testing.T) {
		r := &recorder{TB: t}
		t.Cleanup(func() { // runs after Shadow's own
			for kind, want := range faultyPorts {
				wantOneFailure(t, r.failures, kind, want.shadow)
			}
		})
		acceptanceTest(t, r, true)
	})
}

func TestShadowPassesCorrectedPorts(t *testing.T) {
	cli.EachForPluginTesting(t, func(t *testing.T) { acceptanceTest(t, t, false) })
}
