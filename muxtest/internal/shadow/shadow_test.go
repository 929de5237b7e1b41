package shadow_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/internal/testing/fakepair"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/shadow"
)

// run runs a subtest on a clock that moves only when a script sleeps.
func run(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

// forgetting returns a script whose Read finds nothing once the object has been destroyed.
func forgetting() fakepair.Script {
	destroyed := false
	return func(call *fakepair.Call) {
		if call.Step == neutral.Apply {
			destroyed = call.State.IsNull()
		}
		if call.Step == neutral.Read && destroyed {
			call.State = null
		}
	}
}

// counting returns a script that stores a new size each time.
func counting() fakepair.Script {
	size := 0
	return func(call *fakepair.Call) {
		size++
		storing("size", fmt.Sprint(size))(call)
	}
}

func replacingForBlocks(call *fakepair.Call) {
	if len(call.Prior.Fields["rule"].Items) > len(call.Config.Fields["rule"].Items) && len(call.Config.Fields["rule"].Items) > 0 {
		call.Replaces = []string{"rule"}
	}
}

func defaultingText(call *fakepair.Call) {
	if call.Config.Fields["text"].IsNull() {
		storing("text", `"default"`)(call)
	}
}

func TestResources(t *testing.T) {
	for name, test := range map[string]struct {
		old, port fakepair.Script
		want      string
	}{
		"a faithful port":               {},
		"a stricter validator":          {port: on(neutral.Validate, rejecting("text", `"b"`)), want: "validation-differs"},
		"a check at another step":       {old: on(neutral.Validate, rejecting("text", `"b"`)), port: on(neutral.Plan, rejecting("text", `"b"`))},
		"a failing upgrade":             {port: on(neutral.Upgrade, failing), want: "upgrade-fails"},
		"an upgrade that loses":         {port: on(neutral.Upgrade, storing("text", "")), want: "value-differs:text"},
		"a failing import":              {port: on(neutral.Import, failing), want: "import-fails"},
		"a failing read":                {port: on(neutral.Read, failing), want: "read-fails"},
		"a read of another value":       {port: on(neutral.Read, storing("size", "1")), want: "value-differs:size"},
		"a value that is always new":    {port: on(neutral.Read, counting())},
		"an update that changes more":   {old: on(neutral.Apply, counting()), want: "value-differs:size"},
		"a destroyed object that stays": {old: forgetting(), want: "existence-differs"},

		"a rejected empty string":       {port: on(neutral.Validate, rejecting("text", `""`)), want: "validation-differs:text"},
		"one that the old plan rejects": {old: on(neutral.Plan, rejecting("text", `""`)), port: on(neutral.Validate, rejecting("text", `""`))},
		"one that overrides a default": {
			old: on(neutral.Plan, defaultingText), port: on(neutral.Validate, rejecting("text", `""`)),
			want: "value-differs:text, note validation-differs:text",
		},
		"a rejected empty name":          {port: on(neutral.Validate, rejecting("name", `""`)), want: "note validation-differs:name"},
		"a rejected unknown":             {port: on(neutral.Validate, rejecting("text", `"?"`)), want: "validation-differs:text"},
		"an unknown that fails the plan": {port: on(neutral.Plan, rejecting("text", `"?"`)), want: "plan-fails:text"},
		"a rejected spelling":            {port: on(neutral.Validate, rejecting("secret", `"HUNTER2"`)), want: "note validation-differs:secret"},
		"one that a validator had passed": {
			old: on(neutral.Validate, rejecting("text", `" a "`)), port: on(neutral.Validate, rejecting("text", `"A"`)),
			want: "validation-differs:text",
		},
		"an update where a block is removed": {old: on(neutral.Plan, replacingForBlocks), want: "action-differs:rule"},
	} {
		run(t, name, func(t *testing.T) {
			c := newCLI(t, &shadow.History{}, mux.Resource, test.old, test.port)
			c.life()
			if got := c.finish(); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestAnUpdateFromNullToEmpty(t *testing.T) {
	for name, test := range map[string]struct{ stored, want string }{
		"null was stored":        {stored: `{"name":"n"}`, want: "note action-differs:text"},
		"the port's Read did it": {stored: `{"name":"n","text":""}`, want: "action-differs:text"},
	} {
		run(t, name, func(t *testing.T) {
			c := newCLI(t, &shadow.History{}, mux.Resource, storing("text", `""`), on(neutral.Read, storing("text", "")))
			c.call(neutral.Plan, c.call(neutral.Read, fakepair.Value(test.stored), null), fakepair.Value(`{"name":"n","text":""}`))
			if got := c.finish(); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestDataSources(t *testing.T) {
	countingTags := func(call *fakepair.Call) { storing("size", fmt.Sprint(len(call.Config.Fields["tags"].Fields)))(call) }
	for name, test := range map[string]struct {
		old, port fakepair.Script
		want      string
	}{
		"a faithful port":               {},
		"a null entry that counts":      {old: storing("size", "1"), port: countingTags, want: "value-differs:size"},
		"a value that is always new":    {old: counting()},
		"a failing read":                {port: on(neutral.Read, rejecting("name", `""`)), want: "read-fails:name"},
		"a rejected empty name":         {port: on(neutral.Validate, rejecting("name", `""`)), want: "validation-differs:name"},
		"one that the old Read rejects": {old: on(neutral.Read, rejecting("name", `""`)), port: on(neutral.Validate, rejecting("name", `""`))},
	} {
		run(t, name, func(t *testing.T) {
			c := newCLI(t, &shadow.History{}, mux.DataSource, test.old, test.port)
			c.call(neutral.Read, null, fakepair.Value(`{"name":"n","tags":{"k":"v"}}`))
			if got := c.finish(); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestAVariedReadStaysWhereTheTestIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := fakepair.Value(`{"name":"out/file.zip","text":"a"}`)
		var reads []value.Value
		record := on(neutral.Read, func(call *fakepair.Call) { reads = append(reads, call.Config) })
		c := newCLI(t, &shadow.History{}, mux.DataSource, record, record)
		c.call(neutral.Read, null, config)

		for _, read := range reads {
			if name := read.Fields["name"].Text; !read.Known() || (name != "" && name != "out/file.zip") {
				t.Errorf("read %s", read.JSON())
			}
		}
		if last := reads[len(reads)-1]; len(reads) < 10 || value.Fingerprint(last) != value.Fingerprint(config) {
			t.Errorf("the last of %d reads is %s, want the test's own after many", len(reads), last.JSON())
		}
	})
}

func TestATestThatOnlyPlansIsVaried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCLI(t, &shadow.History{}, mux.Resource, nil, on(neutral.Validate, rejecting("text", `""`)))
		c.call(neutral.Plan, null, fakepair.Value(`{"name":"n"}`))
		if got := c.finish(); got != "validation-differs:text" {
			t.Errorf("got %q", got)
		}
	})
}

func TestOnceInATestBinary(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var history shadow.History
		test := func(name string) (detail, summary string) {
			port := func(call *fakepair.Call) {
				on(neutral.Import, failing)(call)
				if call.Step == neutral.Apply {
					t.Error("the port applied")
				}
			}
			c := newCLI(t, &history, mux.Resource, nil, port)
			c.life()
			return c.recorder.Finish(name)[0].Detail, c.recorder.Summary()
		}
		detail, summary := test("TestFirst")
		if !strings.Contains(detail, "Fix:") || !strings.Contains(summary, "imports 1, reads 4, plans 4, variations ") {
			t.Errorf("the first test has:\n%s\n%s", detail, summary)
		}
		detail, summary = test("TestSecond")
		if strings.Contains(detail, "Fix:") || !strings.Contains(detail, "TestFirst") || !strings.HasSuffix(summary, "plans 4") {
			t.Errorf("the second test has:\n%s\n%s", detail, summary)
		}
	})
}

func TestVariationsKeepToTheirShareOfTheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const own = 10 * time.Second
		slow := on(neutral.Read, func(*fakepair.Call) { time.Sleep(100 * time.Millisecond) })
		c := newCLI(t, &shadow.History{}, mux.DataSource, slow, slow)
		time.Sleep(own)
		started := time.Now()
		c.call(neutral.Read, null, fakepair.Value(`{"name":"n","text":"a","tags":{"k":"v"}}`))
		added := time.Since(started)
		if summary := c.recorder.Summary(); added > own/5 || added < own/10 || !strings.Contains(summary, "no time for") {
			t.Errorf("added %s to %s:\n%s", added, own, summary)
		}
	})
}

func TestSummaryOfNothing(t *testing.T) {
	if got := shadow.NewRecorder(&shadow.History{}).Summary(); !strings.Contains(got, "compared nothing") {
		t.Errorf("got %q", got)
	}
}
