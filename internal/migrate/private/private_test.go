package private_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/providermux/providermux/internal/migrate/private"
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

// Users' states hold what the sample does. It is never to be changed.
func TestVersion1StillOpens(t *testing.T) {
	before := decode(t, `{"name": "a", "ports": [1, 2], "rule": [{"zone": null}], "tags": {}}`)
	after := decode(t, `{"name": null, "ports": [2, 1], "rule": [{"zone": "b"}], "tags": {"team": "c"}}`)
	want := private.Data{Own: []byte(`{"etag":"IjEi"}`), Note: private.Note{
		Kept:        map[string][]byte{"sdkv2": []byte(`{"schema_version":"1"}`)},
		Holds:       private.Holdings(after),
		Rewrites:    private.RewritesBetween(before, after, "framework", private.InRead),
		RenamedFrom: "files_text", MayReplace: true, PlannedBy: "framework", Refusal: "It was refused.",
	}}
	sample, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	got, err := private.Open(sample)
	if diff := cmp.Diff(want, got); err != nil || diff != "" || len(got.Rewrites) != 4 {
		t.Errorf("error %v, (-want +got):\n%s", err, diff)
	}
}

func TestStateHoldsOnlyWhatOtherReleasesCanRead(t *testing.T) {
	note := private.Note{RenamedFrom: "files_text"}
	for own, noted := range map[string]bool{"": true, "null": true, `{"etag":"IjEi"}`: true, "opaque": false, "[1]": false} {
		raw := private.Data{Own: []byte(own), Note: note}.Bytes()
		var fields map[string][]byte // as the framework decodes it
		if noted && (json.Unmarshal(raw, &fields) != nil || !json.Valid(fields[".providermux"])) || !noted && string(raw) != own {
			t.Errorf("%q became %s", own, raw)
		}
	}
}

func TestRewritesOfAMapWhoseKeysKeepChangingAreBounded(t *testing.T) {
	var rewrites []private.Rewrite
	state := func(day int) value.Value { return decode(t, fmt.Sprintf(`{"usage": {"day %d": 1}}`, day)) }
	for day := range 100 {
		rewrites = private.Merge(rewrites, private.RewritesBetween(state(day), state(day+1), "framework", private.InRead))
	}
	if last := rewrites[len(rewrites)-1]; len(rewrites) != 17 || last.Path != value.Root(nil).Field("usage").Checksum() {
		t.Errorf("got %d rewrites, ending in %+v, want 16 and one of the whole map", len(rewrites), last)
	}
}

func TestUnplannedKeepsWhatOutlivesThePlan(t *testing.T) {
	lasting := private.Data{Own: []byte(`{"a":1}`), Note: private.Note{RenamedFrom: "t_old"}}
	planned := lasting
	planned.PlannedBy, planned.Refusal = "framework", "No."
	if got, want := private.Unplanned(planned.Bytes()), lasting.Bytes(); !bytes.Equal(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}
