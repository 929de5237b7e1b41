package private_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
)

func decode(t *testing.T, text string) value.Value {
	t.Helper()
	v, err := value.Decode(&value.Encoded{JSON: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func openSample(t *testing.T, name string) private.Data {
	t.Helper()
	sample, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	data, err := private.Open(sample)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Users' states hold what the samples do. They are never to be changed.
func TestVersion1StillOpens(t *testing.T) {
	state := decode(t, `{"name": null, "ports": [2, 1], "rule": [{"zone": "b"}], "tags": {"team": "c"}}`)
	read := func(was private.Was, names ...string) private.Rewrite {
		path := value.Root(nil)
		for _, name := range names {
			path = path.Field(name)
		}
		return private.Rewrite{Member: "framework", In: private.InRead, Attribute: names[0], Path: path.Checksum(), Was: was}
	}
	rewrites := private.Rewrites{read("set", "name"), read("reordered", "ports"), read("empty", "rule", "zone"), read("empty", "tags", "team")}

	got := openSample(t, "version1.json") // which also has may_replace
	wantEqual(t, "data", got, private.Data{Own: []byte(`{"etag":"IjEi"}`), Record: private.Record{
		Kept:        map[string][]byte{"sdkv2": []byte(`{"schema_version":"1"}`)},
		Holds:       private.PathsWithValues(state),
		Rewrites:    rewrites,
		RenamedFrom: "files_text",
		PlannedBy:   "framework",
		Refusal:     "It was refused.",
	}})
	wantEqual(t, "the rewrites that are of use", got.Rewrites.TrueOf(state), rewrites[2:])
}

func TestVersion1WithValueChecksumsStillOpens(t *testing.T) {
	before := decode(t, `{"name": "a", "rule": [{"port": 1, "zone": "é"}, {"port": 2, "open": true}]}`)
	after := decode(t, `{"name": "b", "rule": []}`)
	got := openSample(t, "version1_values.json").Rewrites
	wantEqual(t, "rewrites", got, private.RewritesBetween(before, after, "framework", private.InRead))
	wantEqual(t, "their number", len(got), 4)
}

func TestStateHoldsOnlyWhatOtherReleasesCanRead(t *testing.T) {
	record := private.Record{RenamedFrom: "files_text"}
	for own, recorded := range map[string]bool{"": true, "null": true, `{"etag":"IjEi"}`: true, "opaque": false, "[1]": false} {
		raw := private.Data{Own: []byte(own), Record: record}.Bytes()
		var fields map[string][]byte // as the framework decodes it
		if recorded && (json.Unmarshal(raw, &fields) != nil || !json.Valid(fields[".providermux"])) || !recorded && string(raw) != own {
			t.Errorf("%q became %s", own, raw)
		}
	}
}

func TestRewritesBetween(t *testing.T) {
	for name, test := range map[string]struct {
		in            private.Stage
		before, after string
		want          []private.Was
	}{
		"another order":             {in: private.InRead, before: `[{"a":1},{"a":2}]`, after: `[{"a":2},{"a":1}]`},
		"empty for null":            {in: private.InRead, before: `[{"a":1,"b":null}]`, after: `[{"a":1,"b":false}]`},
		"a default":                 {in: private.InRead, before: `""`, after: `"a"`, want: []private.Was{private.WasEmpty}},
		"a whole block":             {in: private.InRead, before: `[]`, after: `[{"a":1,"b":2}]`, want: []private.Was{private.WasEmpty}},
		"another value":             {in: private.InRead, before: `"a"`, after: `"b"`, want: []private.Was{private.WasOther}},
		"a blank from Read":         {in: private.InRead, before: `"a"`, after: `""`, want: []private.Was{private.WasOther}},
		"a secret that is dropped":  {in: private.InUpgrade, before: `"a"`, after: `null`, want: []private.Was{private.WasSet}},
		"a value that is moved":     {in: private.InUpgrade, before: `{"a":1}`, after: `{"b":1}`, want: []private.Was{private.WasSet}},
		"a bool in place of text":   {in: private.InUpgrade, before: `[{"a":"false"}]`, after: `{"a":false}`},
		"one dropped, another set":  {in: private.InUpgrade, before: `{"a":1,"c":3}`, after: `{"b":2,"c":3}`, want: []private.Was{private.WasEmpty, private.WasSet}},
		"a number in place of text": {in: private.InUpgrade, before: `"80"`, after: `80`},
	} {
		var got []private.Was
		for _, r := range private.RewritesBetween(decode(t, `{"x":`+test.before+`}`), decode(t, `{"x":`+test.after+`}`), "framework", test.in) {
			got = append(got, r.Was)
		}
		slices.Sort(got)
		wantEqual(t, name, got, test.want)
	}
}

func TestRewritesOfAMapWhoseKeysKeepChangingAreBounded(t *testing.T) {
	var rewrites private.Rewrites
	state := func(day int) value.Value { return decode(t, fmt.Sprintf(`{"usage": {"day %d": 1}}`, day)) }
	for day := range 100 {
		later := private.RewritesBetween(state(day), state(day+1), "framework", private.InRead)
		rewrites = rewrites.Then(later).TrueOf(state(day + 1))
	}
	wantEqual(t, "rewrites: one of its first entry, and one of its last", len(rewrites), 2)
}

// One value in 256 has the checksum of whatever overwrites it.
func TestEveryOverwrittenValueStaysOnRecord(t *testing.T) {
	masked := decode(t, `{"password": "****"}`)
	for i := range 2000 {
		stored := decode(t, fmt.Sprintf(`{"password": "secret %d"}`, i))
		if len(private.RewritesBetween(stored, masked, "framework", private.InRead).TrueOf(masked)) != 1 {
			t.Fatalf("password %d is not on record", i)
		}
	}
}

func TestUnplannedKeepsWhatOutlivesThePlan(t *testing.T) {
	lasting := private.Data{Own: []byte(`{"a":1}`), Record: private.Record{RenamedFrom: "t_old"}}
	planned := lasting
	planned.PlannedBy, planned.Refusal = "framework", "No."
	if got, want := private.Unplanned(planned.Bytes()), lasting.Bytes(); !bytes.Equal(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}
