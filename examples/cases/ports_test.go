package cases

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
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
// A note is a part of what both are to log about a kind that neither can be sure of.
var faultyPorts = map[string]struct{ check, shadow, note string }{
	"plans null for an empty string":       {check: `replaces the object: null -> ""`, shadow: `replaces the object: "" -> null`},
	"reads the API's default":              {shadow: `has "standard"`},
	"has an upgrader that forgets":         {check: "upgrader loses", shadow: "upgrader loses"},
	"leaves the id unknown":                {check: "differs, in id", shadow: "differs, in id"},
	"plans null inside a set":              {check: "differs, in rule.zone", shadow: "differs, in rule.zone"},
	"sees a null map entry":                {check: "a null map entry", shadow: "a null map entry"},
	"lost a default":                       {check: `plans "standard"`, shadow: `plans "standard"`},
	"compares the text with a digest":      {check: "a digest of it", shadow: "a digest of it"},
	"lacks an upgrader":                    {check: "loading a state of version 0"},
	"leaves a stable value unknown":        {note: "Only if you know that none can"},
	"lost a ForceNew":                      {check: "Add sdkcompat.ForceNew()", shadow: "Add sdkcompat.ForceNew()"},
	"gained a RequiresReplace":             {check: "Remove RequiresReplace", shadow: "Remove RequiresReplace"},
	"made an argument read-only":           {check: `read-only in "framework"`, shadow: "made read-only"},
	"made an argument write-only":          {check: `write-only in "framework"`},
	"keeps a removed argument":             {check: "the change is lost", shadow: "the change is lost"},
	"stores an empty string against null":  {shadow: `in place: "" -> null`},
	"has a plain block for a computed one": {check: "a list of objects", shadow: "a list of objects"},
	"has a single block for a list":        {check: `single block in "framework"`, shadow: "does not fit its schema"},
	"lacks the default timeout":            {check: "timeouts.default: declared"},
	"decodes blocks into a slice":          {check: `dynamic "settings"`, shadow: `dynamic "settings"`},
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

	// The tests of these have tidy configurations, in which the fault does not show.
	"updates where a block is removed":       {check: "on the block too", shadow: "on the block too"},
	"updates where a set loses a block":      {check: "on the block too", shadow: "on the block too"},
	"rejects an empty string":                {check: "with an empty text", shadow: "with an empty text"},
	"drops an empty entry":                   {shadow: "an empty entry in inputs"},
	"fails on a null entry":                  {shadow: "a null entry in inputs"},
	"returns null for an empty map":          {shadow: "has {}"},
	"replaces for an empty list":             {check: "null -> []", shadow: "null -> []"},
	"reads null for an empty string":         {shadow: "an update after every refresh"},
	"updates for a null entry":               {check: "a null map entry", shadow: "a null map entry"},
	"updates for an unset number in a block": {shadow: "in place: 0 -> null"},
	"takes unknown for missing":              {check: "with an unknown", shadow: "with an unknown text"},
	"is case-sensitive in a validator":       {check: `tier = "HOT"`, shadow: `tier = "HOT"`},
	"reads no identity of what is gone":      {shadow: "leaves the identity unset"},
	"wants one of several arguments":         {check: "Add sdkcompat.ForceNew()", shadow: "Add sdkcompat.ForceNew()"},
	"rejects the first value on its own":     {check: "Add sdkcompat.ForceNew()", shadow: "Add sdkcompat.ForceNew()"},
	"has a computed set in a set":            {check: "replaces the object", shadow: "replaces the object"},
	"plans false after an import":            {shadow: "the first plan after an import"},

	// These drew findings that were false, or gave the wrong advice.
	"keeps a configured value that the old one recomputes": {},
	"leaves unknown what another update changes":           {note: "None is needed if some update can change it"},
	"suppresses the only change":                           {check: "sdkcompat.RestoreComputed", shadow: "sdkcompat.RestoreComputed"},
	"validates its timeouts":                               {},
}

// A prefix starts the name of each type in a provider.
type prefix string

var prefixes atomic.Int64

// newPrefix makes a provider new to Shadow, which tries and explains each thing once in a test binary.
func newPrefix() prefix { return prefix(fmt.Sprintf("files_%d_", prefixes.Add(1))) }

func (p prefix) typeOf(kind string) string {
	return string(p) + regexp.MustCompile(`\W+`).ReplaceAllString(strings.ToLower(kind), "_")
}

func (p prefix) kindsByType() map[string]ports.Case {
	cases := map[string]ports.Case{}
	for kind := range faultyPorts {
		cases[p.typeOf(kind)] = ports.Cases[kind]
	}
	return cases
}

func (p prefix) about(kind string, findings []string) []string {
	return slices.DeleteFunc(slices.Clone(findings), func(f string) bool { return !strings.Contains(f, `"`+p.typeOf(kind)+`"`) })
}

// want checks that there is one failure about a kind, or none if that part is empty, and a note.
func (p prefix) want(r *recorder, kind, failure, note string) {
	r.Helper()
	failures := p.about(kind, r.failures)
	if len(failures) != min(1, len(failure)) || !strings.Contains(strings.Join(failures, ""), failure) {
		r.TB.Errorf("a port that %s: want a failure with %q, got:\n%s", kind, failure, strings.Join(failures, "\n---\n"))
	}
	if notes := strings.Join(p.about(kind, r.notes), "\n---\n"); !strings.Contains(notes, note) {
		r.TB.Errorf("a port that %s: want a note with %q, got:\n%s", kind, note, notes)
	}
}

const files = prefix("files_")

func TestCheckFindsFaultyPorts(t *testing.T) {
	pair := func() halves.Pair { return ports.Together(files.kindsByType(), "", true) }
	v5, v6 := &recorder{TB: t}, &recorder{TB: t}
	muxtest.Check(v5, func() (*tf5muxserver.Server, error) { return pair().V5() })
	muxtest.Check(v6, func() (*tf6muxserver.Server, error) { return pair().V6() })
	for kind, want := range faultyPorts {
		files.want(v6, kind, want.check, want.note)
	}
	for _, kind := range []string{"plans null inside a set", "compares the text with a digest", "has no import"} {
		golden.Check(t, files.typeOf(kind), strings.Join(files.about(kind, v5.failures), "\n"))
	}
	if notes := strings.Join(files.about("validates its timeouts", v6.notes), "\n"); strings.Contains(notes, "timeouts.create") {
		t.Errorf("a word from the port's own message was taken for a value:\n%s", notes)
	}
}

func TestCheckPassesCorrectedPorts(t *testing.T) {
	muxtest.Check(t, func() (*tf6muxserver.Server, error) { return ports.Together(files.kindsByType(), "", false).V6() })
}

// acceptanceTest has the steps that most providers' tests have, for every kind at once.
func acceptanceTest(t *testing.T, shadowed testing.TB, types prefix, faulty bool) {
	t.Helper()
	dir, cases := t.TempDir(), types.kindsByType()
	var created, edited, imported strings.Builder
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		const block = "resource %q %q {\n name = %[1]q\n %[3]s\n}\n"
		c := cases[name]
		edit := cmp.Or(c.Edit, c.Config+"\n text = \"edited\"")
		fmt.Fprintf(&created, block, name, "it", c.Config)
		fmt.Fprintf(&edited, block, name, "it", edit)
		fmt.Fprintf(&imported, block+"import {\n to = %[1]s.copy\n id = %[1]q\n}\n", name, "copy", edit)
		if c.Data != "" {
			fmt.Fprintf(&created, "data %q \"it\" {\n %s\n}\n", name, c.Data)
		}
	}

	newServer := func() (*tf6muxserver.Server, error) { return ports.Together(cases, dir, faulty).V6() }
	resource.Test(t, resource.TestCase{
		ProtoV6ProviderFactories: muxtest.V6Factories("files", muxtest.Shadow(shadowed, newServer)),
		Steps: []resource.TestStep{
			{Config: created.String()},
			{Config: edited.String()},
			{Config: edited.String() + imported.String(), PlanOnly: true, ExpectNonEmptyPlan: true},
		},
	})
}

func TestShadowFindsFaultyPorts(t *testing.T) {
	cli.EachForPluginTesting(t, func(t *testing.T) {
		r := &recorder{TB: t}
		types := newPrefix()
		t.Cleanup(func() { // runs after Shadow's own
			for kind, want := range faultyPorts {
				types.want(r, kind, want.shadow, want.note)
			}
		})
		acceptanceTest(t, r, types, true)
	})
}

func TestShadowPassesCorrectedPorts(t *testing.T) {
	cli.EachForPluginTesting(t, func(t *testing.T) { acceptanceTest(t, t, newPrefix(), false) })
}
