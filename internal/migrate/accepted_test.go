package migrate_test

import (
	"testing"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/mux"
)

func TestWhatAnEntryAccepts(t *testing.T) {
	for _, test := range []struct {
		entry, path      string
		silences, covers bool
	}{
		{entry: "rule", path: "rule.zone", silences: true, covers: true},
		{entry: "rule.zone", path: "rule.zone", silences: true, covers: true},
		{entry: "rule.z", path: "rule.zone"},
		{entry: "rule", path: ""},
		{entry: "value-differs:rule.zone", path: "rule.zone", silences: true},
		{entry: "value-differs:rule", path: "rule.zone"},
		{entry: "value-differs:rule.zone", path: "rule"},
		{entry: "value-differs:rule.zone", path: ""},
		{entry: "action-differs:rule.zone", path: "rule.zone"},
		{entry: "value-differs", path: "", silences: true},
		{entry: "value-differs", path: "rule.zone"},
		{entry: "value-differs:", path: ""},
		{entry: ":rule", path: "rule"},
	} {
		accepted := migrate.Accepted{test.entry}
		if got := accepted.Silences(mux.CodeValueDiffers, test.path); got != test.silences {
			t.Errorf("%q silences value-differs at %q: %t", test.entry, test.path, got)
		}
		if got := accepted.Covers(test.path); got != test.covers {
			t.Errorf("%q covers %q: %t", test.entry, test.path, got)
		}
	}
}
