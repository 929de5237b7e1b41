package tf6muxserver_test

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

// withRule returns a schema that has rule.zone, and the given arguments.
func withRule(arguments ...*tfprotov6.SchemaAttribute) *tfprotov6.Schema {
	schema := schemaOf(arguments...)
	schema.Block.BlockTypes = []*tfprotov6.SchemaNestedBlock{{
		TypeName: "rule",
		Nesting:  tfprotov6.SchemaNestedBlockNestingModeList,
		Block:    schemaOf(optional("zone")).Block,
	}}
	return schema
}

func servingResources(schemas map[string]*tfprotov6.Schema) *fake6.Server {
	var names []string
	for name := range schemas {
		names = append(names, name)
	}
	fake := fake6.New(fake6.Types{mux.Resource: names})
	fake.Schemas = schemas
	return fake
}

// inMigrationAndRename runs a test on a mux of each kind that has an Accept list.
func inMigrationAndRename(t *testing.T, before, after *tfprotov6.Schema, entry string, test func(*testing.T, *tf6muxserver.Server)) {
	t.Helper()
	t.Run("migration/"+entry, func(t *testing.T) {
		opts := mux.Options{Migrations: []mux.Migration{{Name: "t", From: "a", To: "b", Accept: []string{entry}}}}
		old := servingResources(map[string]*tfprotov6.Schema{"t": before})
		ported := servingResources(map[string]*tfprotov6.Schema{"t": after})
		test(t, newMux(t, opts, old, ported))
	})
	t.Run("rename/"+entry, func(t *testing.T) {
		opts := mux.Options{Renames: map[string]string{"old": "t"}, RenameAccept: map[string][]string{"old": {entry}}}
		test(t, newMux(t, opts, servingResources(map[string]*tfprotov6.Schema{"old": before, "t": after})))
	})
}

func TestWellSpelledAcceptEntries(t *testing.T) {
	for _, entry := range []string{"", "rule", "rule.zone", "added", "import-fails", "value-differs:rule.zone", ` Value-Differs : Rule["a:b"] . Zone `} {
		inMigrationAndRename(t, withRule(), withRule(optional("added")), entry, func(t *testing.T, s *tf6muxserver.Server) {
			wantEqual(t, "Validate", s.Validate(t.Context()), nil)
		})
	}
}

func TestMisspelledAcceptEntries(t *testing.T) {
	for entry, want := range map[string]string{
		"rule.znoe":               `such an attribute. Did you mean "rule.zone"?`,
		"zone":                    `such an attribute. Did you mean "rule.zone"?`,
		"unheard_of":              "such an attribute.",
		"imprt-fails":             `such a code. Did you mean "import-fails"?`,
		"import fails":            `Did you mean "import-fails"?`,
		"provider-block":          "The codes are schema-change, ",
		"value-difers:rule.zone":  `such a code. Did you mean "value-differs:rule.zone"?`,
		"value-difers:rule.znoe":  `such a code. Did you mean "value-differs:rule.zone"?`,
		"value-differs:rule.znoe": `such an attribute. Did you mean "value-differs:rule.zone"?`,
		"value-differs:rule:zone": `Did you mean "value-differs:rule.zone"?`,
		"rule.zone:value-differs": `goes before the colon. Did you mean "value-differs:rule.zone"?`,
		"import-fails: ":          `no path after the colon. Did you mean "import-fails"?`,
		" :rule":                  `no code before the colon. Did you mean "rule"?`,
		":":                       "no code before the colon.",
	} {
		inMigrationAndRename(t, withRule(), withRule(), entry, func(t *testing.T, s *tf6muxserver.Server) {
			var finding *mux.Finding
			if err := s.Validate(t.Context()); !errors.As(err, &finding) {
				t.Fatalf("got %v, want a finding", err)
			}
			wantEqual(t, "code", finding.Code, mux.CodeUnusedAccept)
			wantEqual(t, "severity", finding.Severity, mux.SeverityError)
			wantText(t, finding.Detail, want)

			// The provider's users are not affected.
			wantSuccess(t, rpctest.Call(t.Context(), s, "GetProviderSchema", ""))
		})
	}
}

func TestSchemaChangeOffersANarrowEntry(t *testing.T) {
	before := withRule(optional("dropped"))
	inMigrationAndRename(t, before, withRule(), "value-differs:dropped", func(t *testing.T, s *tf6muxserver.Server) {
		var finding *mux.Finding
		if err := s.Validate(t.Context()); !errors.As(err, &finding) {
			t.Fatalf("got %v, want a finding", err)
		}
		wantText(t, finding.Detail, `add "schema-change:dropped" to`)
	})
	inMigrationAndRename(t, before, withRule(), "schema-change:dropped", func(t *testing.T, s *tf6muxserver.Server) {
		wantEqual(t, "Validate", s.Validate(t.Context()), nil)
	})
}

func TestRenameAcceptAlongAChain(t *testing.T) {
	first := schemaOf(optional("early"))
	for name, test := range map[string]struct {
		schemas map[string]*tfprotov6.Schema
		entry   string
		want    string
	}{
		"a path of an earlier name": {schemas: map[string]*tfprotov6.Schema{"first": first, "second": schemaOf(), "third": first}, entry: "early"},
		"a path of no name":         {schemas: map[string]*tfprotov6.Schema{"first": first, "second": first, "third": first}, entry: "erly", want: `"early"`},
		"a source that is gone":     {schemas: map[string]*tfprotov6.Schema{"third": first}, entry: "anything"},
		"its codes still count":     {schemas: map[string]*tfprotov6.Schema{"third": first}, entry: "plan-fail:anything", want: `"plan-fails:anything"`},
	} {
		t.Run(name, func(t *testing.T) {
			opts := mux.Options{
				Renames:      map[string]string{"first": "second", "second": "third"},
				RenameAccept: map[string][]string{"first": {"early"}, "second": {test.entry}},
			}
			err := newMux(t, opts, servingResources(test.schemas)).Validate(t.Context())
			if test.want == "" {
				wantEqual(t, "Validate", err, nil)
			} else {
				wantError(t, err, test.want)
			}
		})
	}
}
