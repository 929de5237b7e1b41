package probe_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/internal/testing/fakepair"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/probe"
)

// run probes a resource, and returns each finding as "severity code path".
func run(t *testing.T, old, port fakepair.Script) (findings []string) {
	t.Helper()
	members, key := fakepair.New(t, mux.Resource, old, port)
	for _, f := range probe.Run(t.Context(), members, key) {
		severity := "error"
		if f.Severity == mux.SeverityNote {
			severity = "note"
		}
		findings = append(findings, strings.TrimSpace(fmt.Sprintf("%s %s %s", severity, f.Code, f.Path)))
	}
	return findings
}

// failsAt fails every call of one step.
func failsAt(step neutral.Step, summary string) fakepair.Script {
	return func(c *fakepair.Call) {
		if c.Step == step {
			c.Error = summary
		}
	}
}

func isUpdate(c *fakepair.Call) bool {
	if c.Step != neutral.Plan {
		return false
	}
	return !c.Prior.IsNull() && !c.Config.IsNull()
}

// forcesNew replaces the object whenever an argument changes.
func forcesNew(name string) fakepair.Script {
	return func(c *fakepair.Call) {
		if isUpdate(c) {
			c.Replaces = []string{name}
		}
	}
}

// replacesToAddText takes any change to the text in place, except its addition.
func replacesToAddText(c *fakepair.Call) {
	text := c.Config.Fields["text"]
	isAdded := c.Prior.Fields["text"].IsNull() && text.Text != ""
	if isUpdate(c) && isAdded {
		c.Replaces = []string{"text"}
	}
}

// replacesForStoredEmptyText takes a stored "" for a value that the user has removed.
func replacesForStoredEmptyText(c *fakepair.Call) {
	stored := c.Prior.Fields["text"]
	isEmpty := stored.Kind == value.String && stored.Text == ""
	if isUpdate(c) && isEmpty {
		c.Replaces = []string{"text"}
	}
}

// takesZones validates the zone against a list, which its error names.
func takesZones(zones ...string) fakepair.Script {
	return func(c *fakepair.Call) {
		zone := c.Config.Fields["zone"]
		if c.Step != neutral.Validate || zone.Kind != value.String {
			return
		}
		if !slices.Contains(zones, zone.Text) {
			c.Error = fmt.Sprintf("zone must be one of %q", zones)
		}
	}
}

// plansID plans an unknown id in a create, as the SDKs do.
func plansID(c *fakepair.Call) {
	if c.Step == neutral.Plan && c.Prior.IsNull() {
		c.State = c.State.With("id", value.Value{Kind: value.Unknown})
	}
}

func plansIDInUpdatesToo(c *fakepair.Call) {
	plansID(c)
	edited := c.Prior.Fields["name"].Text != c.Config.Fields["name"].Text
	if isUpdate(c) && edited {
		c.State = c.State.With("id", value.Value{Kind: value.Unknown})
	}
}

func losesTextInUpgrade(c *fakepair.Call) {
	if c.Step == neutral.Upgrade {
		c.State = c.State.With("text", value.Value{})
	}
}

func misreadsDestroy(c *fakepair.Call) {
	if c.Step == neutral.Plan && c.Config.IsNull() {
		c.Error = "Value Conversion Error"
	}
}

func misreadsUnknownTags(c *fakepair.Call) {
	if c.Step == neutral.Validate && c.Config.Fields["tags"].Kind == value.Unknown {
		c.Error = "Value Conversion Error"
	}
}

func rejectsTextWithRule(c *fakepair.Call) {
	hasBoth := !c.Config.Fields["text"].IsNull() && !c.Config.Fields["rule"].Empty()
	if c.Step == neutral.Validate && hasBoth {
		c.Error = "those do not go together"
	}
}

var ports = []struct {
	name      string
	old, port fakepair.Script
	want      string // one of the findings
}{
	{name: "lost ForceNew", old: forcesNew("name"), want: "error action-differs name"},
	{name: "gained ForceNew", port: forcesNew("text"), want: "error action-differs text"},
	{name: "lost replacement for an addition", old: replacesToAddText, want: "error action-differs text"},
	{name: "stored empty value", port: replacesForStoredEmptyText, want: "note action-differs text"},
	{name: "unknown id", old: plansID, port: plansIDInUpdatesToo, want: "error value-unknown id"},
	{name: "lost validator", old: takesZones("north", "south"), want: "error validation-differs zone"},
	{
		name: "lost value of a validator",
		old:  takesZones("north", "east", "south"),
		port: takesZones("north", "east"),
		want: "error validation-differs zone",
	},
	{name: "new validator", port: takesZones("north", "south"), want: "note validation-differs zone"},
	{name: "new conflict", port: rejectsTextWithRule, want: "error validation-differs"},
	{name: "unknown map", port: misreadsUnknownTags, want: "error validation-differs tags"},
	{name: "lossy upgrade", port: losesTextInUpgrade, want: "error value-differs text"},
	{name: "no import", port: failsAt(neutral.Import, "Resource Import Not Implemented"), want: "error import-fails"},
	{name: "null plan", port: misreadsDestroy, want: "error destroy-fails"},
	{name: "no plan without a client", port: failsAt(neutral.Plan, "no client"), want: "error not-tried"},
}

func TestFindsFaultyPorts(t *testing.T) {
	for _, test := range ports {
		t.Run(test.name, func(t *testing.T) {
			got := run(t, test.old, test.port)
			if !slices.Contains(got, test.want) {
				t.Errorf("got %q, want %q among them", got, test.want)
			}
		})
	}
}

func TestPassesFaithfulPorts(t *testing.T) {
	for _, test := range ports {
		t.Run(test.name, func(t *testing.T) {
			if got := run(t, test.old, test.old); len(got) > 0 {
				t.Errorf("got %q, want no findings", got)
			}
		})
	}
}

func TestPassesAnImportThatRejectsTheMadeUpID(t *testing.T) {
	if got := run(t, nil, failsAt(neutral.Import, "invalid ID")); len(got) > 0 {
		t.Errorf("got %q, want no findings", got)
	}
}

func TestNeedsNoBackend(t *testing.T) {
	script := func(c *fakepair.Call) {
		if c.Step == neutral.Read || c.Step == neutral.Apply {
			t.Errorf("the probes sent step %d, which reaches the backend", c.Step)
		}
	}
	run(t, script, script)
}

func TestAsksForEachPlanOnce(t *testing.T) {
	asked := map[string]int{}
	run(t, nil, func(c *fakepair.Call) {
		if c.Step == neutral.Plan {
			asked[fmt.Sprint(c.Prior, c.Config)]++
		}
	})
	if len(asked) == 0 {
		t.Fatal("the port planned nothing")
	}
	for plan, count := range asked {
		if count > 1 {
			t.Fatalf("the port was asked %d times for the plan of %s", count, plan)
		}
	}
}
