package tf6muxserver_test

import (
	"context"
	"errors"
	"testing"

	"github.com/providermux/providermux/mux"
)

func TestValidateFailsOnlyWhereThereIsSomethingToFix(t *testing.T) {
	a, b := twoFakes()
	a.Provider = schemaOf(optional("x"))
	b.Provider = schemaOf(optional("x"))
	validate := func() error { return newMux(t, mux.Options{}, a, b).Validate(t.Context()) }
	wantWorst := func(severity mux.Severity, summary string) {
		t.Helper()
		var finding *mux.Finding
		if err := validate(); !errors.As(err, &finding) {
			t.Fatalf("got %v, want a finding", err)
		}
		wantEqual(t, "severity", finding.Severity, severity)
		wantEqual(t, "summary", finding.Summary, summary)
	}

	b.Provider.Block.Description = "SDKv2 cannot give this."
	wantEqual(t, "Validate with only a note", validate(), nil)

	a.Before = on("GetMetadata", func(context.Context) error { return errors.New("broken") })
	wantWorst(mux.SeverityWarning, "Slow Provider Start")
	wantError(t, validate(), "(top level): description")
	a.Before = nil

	b.Provider.Block.Attributes[0].Description = "This can be copied."
	wantWorst(mux.SeverityWarning, "Harmless Provider Schema Difference")
	var conflict *mux.Conflict
	if err := validate(); !errors.As(err, &conflict) || !conflict.Warning() {
		t.Errorf("got %v, want a conflict that is a warning", err)
	}

	b.Provider.Block.Attributes[0].Sensitive = true
	wantWorst(mux.SeverityError, "Invalid Provider Server Combination")
}
