package compare_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/internal/testing/fakepair"
	"github.com/providermux/providermux/internal/testing/golden"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

func findings(t *testing.T, accept ...string) mux.Findings {
	t.Helper()
	pair := newPair(t, mux.Resource, nil, nil, accept...)
	config := fakepair.Value(`{"name":"n","secret":"hunter2","tags":{"a":null},"rule":[{"port":1,"note":"?"}]}`)
	scenario := compare.Scenario{Title: "a plan", Config: config, State: fakepair.Value(`{"text":""}`), Real: []value.Value{config}}
	keepEmpty := dryrun.Explanation{Cause: "empty against null", Fix: "Keep it."}

	var observations []compare.Observation
	for _, d := range []compare.Difference{
		{Code: mux.CodeValueUnknown, Path: "text", Note: true},
		{Code: mux.CodeActionDiffers, Path: "text", Explanation: keepEmpty, Replaces: true},
		{Code: mux.CodeValueDiffers, Path: "text"},
		{Code: mux.CodeActionDiffers, Path: "rule.note", Explanation: keepEmpty},
		{Code: mux.CodeValidation, Path: "rule", Explanation: dryrun.Explanation{Cause: "a crash", Fix: "Decode it."}},
	} {
		d.ByOld = "takes it"
		d.ByPort = "quotes hunter2"
		observations = append(observations, compare.Observation{Pair: pair, Scenario: scenario, Difference: d})
	}
	return compare.Findings(observations)
}

func TestOneFindingForEachCause(t *testing.T) {
	text := findings(t).Error()
	golden.Check(t, "findings", text)
	if strings.Contains(text, "hunter2") {
		t.Error("a sensitive value shows")
	}
}

func TestFindingSaysWhenThePortHasAnotherState(t *testing.T) {
	pair := newPair(t, mux.Resource, nil, nil)
	change := value.Change{Path: value.Root(pair.Port.Shape).Field("text"), To: value.Text("")}
	text := compare.Findings([]compare.Observation{{
		Pair:       pair,
		Scenario:   compare.Scenario{Title: "a plan", State: fakepair.Value(`{"text":""}`)},
		Difference: compare.Difference{Code: mux.CodeActionDiffers, Path: "text", Change: &change},
	}}).Error()
	if !strings.Contains(text, "where the port has null") {
		t.Errorf("got %s", text)
	}
}

func TestAccept(t *testing.T) {
	for accept, want := range map[string][]string{
		"":                        {"error text", "error rule"},
		"rule":                    {"error text"},
		"validation-differs:rule": {"error text"},
		// Neither entry hides the other finding in that block.
		"action-differs:text value-differs:text action-differs:rule.note": {"error rule", "note text"},
		"text validation-differs:rule":                                    {"error rule.note"},
	} {
		var got []string
		for _, f := range findings(t, strings.Fields(accept)...) {
			got = append(got, f.Severity.String()+" "+f.Path)
		}
		if !slices.Equal(got, want) {
			t.Errorf("accepting %q leaves %q, want %q", accept, got, want)
		}
	}
}
