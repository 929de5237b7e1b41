package compare_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/testing/fakepair"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

func newPair(t *testing.T, kind mux.Kind, old, port fakepair.Script, accept ...string) compare.Pair {
	t.Helper()
	members, key := fakepair.New(t, kind, old, port, accept...)
	pair, found := compare.NewPair(t.Context(), members, key, neutral.Client{})
	if !found {
		t.Fatal("the pair has no schemas")
	}
	return pair
}

// planning returns an implementation that plans a state, or else the proposed one.
func planning(state string, replaces ...string) fakepair.Script {
	return func(call *fakepair.Call) {
		if state != "" {
			call.State = fakepair.Value(state)
		}
		call.Replaces = replaces
	}
}

// summary gives the Accept entry of each difference, after "note" if it is one.
func summary(differences []compare.Difference) string {
	var entries []string
	for _, d := range differences {
		entry := migrate.AcceptEntry(d.Code, d.Path)
		if d.Note {
			entry = "note " + entry
		}
		entries = append(entries, entry)
	}
	return strings.Join(entries, ", ")
}

func TestPlans(t *testing.T) {
	for name, test := range map[string]struct {
		prior, portPrior, config string
		old, port                fakepair.Script
		want, fix                string
	}{
		"the same update":      {prior: `{"text":"a"}`, config: `{"text":"b"}`},
		"the same replacement": {prior: `{"text":"a"}`, config: `{"text":"b"}`, old: planning("", "text"), port: planning("", "text")},
		"a lost replacement": {
			prior: `{"text":"a"}`, config: `{"text":"b"}`, old: planning("", "text"),
			want: "action-differs:text", fix: "sdkcompat.ForceNew()",
		},
		"a gained replacement": {
			prior: `{"text":"a"}`, config: `{"text":"b"}`, port: planning("", "text"),
			want: "action-differs:text", fix: "Remove RequiresReplace",
		},
		"an update where a block is removed": {
			prior: `{"rule":[{"port":1},{"port":2}]}`, config: `{"rule":[{"port":1}]}`, old: planning("", "rule"),
			want: "action-differs:rule", fix: "on the block too",
		},
		"a replacement for empty against null": {
			prior: `{"text":""}`, config: `{}`, old: planning(`{"text":""}`), port: planning("", "text"),
			want: "action-differs:text", fix: "sdkcompat.KeepEmpty()",
		},
		"an update for empty against null": {
			prior: `{"text":""}`, config: `{}`, old: planning(`{"text":""}`),
			want: "action-differs:text", fix: "sdkcompat.RestoreEmpty",
		},
		"an update that the CLI forces": {
			prior: `{}`, config: `{"text":""}`, old: planning(`{}`),
			want: "note action-differs:text", fix: "None is possible",
		},
		"the same where the old Read has stored the empty value": {
			prior: `{"text":""}`, portPrior: `{}`, config: `{"text":""}`,
			want: "note action-differs:text",
		},
		"a replacement where the CLI forces an update": {
			prior: `{}`, config: `{"text":""}`, old: planning(`{}`), port: planning("", "text"),
			want: "action-differs:text",
		},
		"the digest of an empty string": {prior: `{}`, config: `{"text":""}`, old: planning(`{"text":"e3b0"}`, "text")},
		"an update for a null entry": {
			prior: `{"tags":{"a":"1"}}`, config: `{"tags":{"a":"1","b":null}}`, old: planning(`{"tags":{"a":"1"}}`),
			want: "action-differs:tags",
		},
		"a map that is kept against a null entry": {
			prior: `{"tags":{"a":"1"}}`, config: `{"tags":{"a":"1","b":null}}`,
			old: planning(`{"tags":{"a":"1"}}`), port: planning(`{"tags":{"a":"1"}}`),
		},
		"a lost edit": {
			prior: `{"zone":"a"}`, config: `{"zone":"b"}`, port: planning(`{"zone":"a"}`),
			want: "action-differs:zone", fix: "Do not keep the state",
		},
		"two defaults for a removed argument": {
			prior: `{"zone":"a"}`, config: `{}`, old: planning(`{"zone":"b"}`), port: planning(`{"zone":"c"}`),
			want: "value-differs:zone",
		},
		"a lost default":              {config: `{}`, old: planning(`{"zone":"a"}`), want: "value-differs:zone"},
		"a StateFunc in a create":     {config: `{"text":"A"}`, old: planning(`{"text":"a"}`)},
		"a port that copies that":     {config: `{"text":"A"}`, old: planning(`{"text":"a"}`), port: planning(`{"text":"a"}`), want: "plan-fails:text"},
		"a null for a configured one": {prior: `{}`, config: `{"text":""}`, old: planning(`{}`), port: planning(`{}`), want: "plan-fails:text"},
		"the digest of an ignored digest": {
			prior: `{"text":"ab"}`, config: `{"text":"ab"}`, old: planning(`{"text":"longer"}`, "text"),
		},
		"an old unknown for a configured value": {
			prior: `{"zone":"a","text":"a"}`, config: `{"zone":"a","text":"b"}`, old: planning(`{"zone":"?","text":"b"}`),
		},
		"an old unknown for a computed value": {
			prior: `{"zone":"a","text":"a"}`, config: `{"text":"b"}`, old: planning(`{"zone":"?","text":"b"}`),
			want: "action-differs:zone", fix: "Plan it as unknown",
		},
		"an unknown id": {
			prior: `{"id":"i","text":"a"}`, config: `{"text":"b"}`, port: planning(`{"id":"?","text":"b"}`),
			want: "value-unknown:id",
		},
		"another unknown value": {
			prior: `{"size":1,"text":"a"}`, config: `{"text":"b"}`, port: planning(`{"size":"?","text":"b"}`),
			want: "note value-unknown:size", fix: "None is needed if some update can change it",
		},
		"an unknown value with no change": {
			prior: `{"size":1,"text":"a"}`, config: `{"text":"A"}`, old: planning(`{"size":1,"text":"a"}`), port: planning(`{"size":"?","text":"a"}`),
			want: "action-differs:size", fix: "sdkcompat.RestoreComputed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			pair := newPair(t, mux.Resource, test.old, test.port)
			plan := func(side dryrun.Runner, prior string) dryrun.Plan {
				plan, err := side.Plan(t.Context(), dryrun.Object{State: fakepair.Value(prior)}, fakepair.Value(test.config))
				if err != nil {
					t.Fatal(err)
				}
				return plan
			}
			differences := pair.Plans(plan(pair.Old, test.prior), plan(pair.Port, cmp.Or(test.portPrior, test.prior)))
			if got := summary(differences); got != test.want {
				t.Fatalf("got %q, want %q", got, test.want)
			}
			if test.fix != "" && !strings.Contains(differences[0].Fix, test.fix) {
				t.Errorf("the fix is %q, want %q in it", differences[0].Fix, test.fix)
			}
		})
	}
}

// UseStateForUnknown would make the removal of such an argument do nothing.
func TestArgumentThatOnlyThePortComputesNeedsKeepEmpty(t *testing.T) {
	for _, replaces := range [][]string{nil, {"text"}} {
		pair := newPair(t, mux.Resource, planning(`{"name":"b","text":"a"}`), planning(`{"name":"b","text":"?"}`, replaces...))
		pair.Port.Shape.Attributes["text"].Computed = true
		plan := func(side dryrun.Runner) dryrun.Plan {
			plan, err := side.Plan(t.Context(), dryrun.Object{State: fakepair.Value(`{"name":"a","text":"a"}`)}, fakepair.Value(`{"name":"b"}`))
			if err != nil {
				t.Fatal(err)
			}
			return plan
		}
		differences := pair.Plans(plan(pair.Old), plan(pair.Port))
		if len(differences) != 1 || !strings.Contains(differences[0].Fix, "sdkcompat.KeepEmpty()") {
			t.Errorf("replacing for %v, got %+v", replaces, differences)
		}
	}
}

func TestValues(t *testing.T) {
	for name, test := range map[string]struct {
		kind            mux.Kind
		step            neutral.Step
		old, port, want string
	}{
		"another value":                  {kind: mux.Resource, step: neutral.Read, old: `{"text":"a"}`, port: `{"text":"b"}`, want: "value-differs:text"},
		"empty against null":             {kind: mux.Resource, step: neutral.Read, old: `{"text":""}`, port: `{}`},
		"the same in a data source":      {kind: mux.DataSource, step: neutral.Read, old: `{"text":""}`, port: `{}`, want: "value-differs:text"},
		"an upgrader that fills a gap":   {kind: mux.Resource, step: neutral.Upgrade, old: `{}`, port: `{"text":"a"}`},
		"an upgrader that loses a value": {kind: mux.Resource, step: neutral.Upgrade, old: `{"text":"a"}`, port: `{}`, want: "value-differs:text"},
	} {
		differences := newPair(t, test.kind, nil, nil).Values(test.step, fakepair.Value(test.old), fakepair.Value(test.port))
		if got := summary(differences); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
