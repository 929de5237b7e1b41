package mux_test

import (
	"fmt"
	"testing"

	"github.com/providermux/providermux/mux"
)

func TestEnumsPrintAsWords(t *testing.T) {
	for value, want := range map[fmt.Stringer]string{
		mux.ProviderSchema:     "provider schema",
		mux.ProviderMetaSchema: "provider_meta schema",
		mux.TypeNames:          "type names",
		mux.MigratedType:       "migrated type",
		mux.Subject(0):         "Subject(0)",
		mux.Kind(0):            "provider",
		mux.StateStore:         "state store",
		mux.Kind(-1):           "Kind(-1)",
		mux.SeverityWarning:    "warning",
	} {
		if got := fmt.Sprint(value); got != want {
			t.Errorf("%#v prints as %q, want %q", value, got, want)
		}
	}
}
