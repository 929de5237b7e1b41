package migrate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/migrate"
)

func TestTriggersAndTheirCauses(t *testing.T) {
	list, table := tftypes.List{ElementType: tftypes.String}, tftypes.Map{ElementType: tftypes.String}
	x, secret := tftypes.NewAttributePath().WithAttributeName("x"), tftypes.NewValue(tftypes.String, "secret")
	type elements = []tftypes.Value
	type entries = map[string]tftypes.Value

	for name, test := range map[string]struct {
		typ            tftypes.Type
		writeOnly      bool
		prior, planned any
		path           *tftypes.AttributePath
		want           string // empty if the CLI would not replace
	}{
		"unchanged":           {typ: tftypes.String, prior: "secret", planned: "secret", path: x},
		"nowhere":             {typ: list, path: x.WithElementKeyInt(3)},
		"write-only":          {typ: tftypes.String, writeOnly: true, path: x, want: "x: its value changes"},
		"unknown":             {typ: tftypes.String, prior: "secret", planned: tftypes.UnknownValue, path: x, want: "x: its planned value is unknown"},
		"zero":                {typ: tftypes.Number, prior: 0, path: x, want: "x: empty (0) in the state, null in the plan"},
		"false":               {typ: tftypes.Bool, planned: false, path: x, want: "x: null in the state, empty (false) in the plan"},
		"empty list":          {typ: list, prior: elements{}, path: x, want: "x: empty ([]) in the state"},
		"empty map":           {typ: table, prior: entries{}, path: x, want: "x: empty ({}) in the state"},
		"an element goes":     {typ: list, prior: elements{secret}, planned: elements{}, path: x.WithElementKeyInt(0), want: "x[0]: its value changes"},
		"an entry comes":      {typ: table, planned: entries{"secret": secret}, path: x.WithElementKeyString("secret"), want: "x[*]: its value changes"},
		"a number is cleared": {typ: tftypes.Number, prior: 7, path: x, want: "x: its value changes"},
	} {
		t.Run(name, func(t *testing.T) {
			schema, _ := block.FromSchema(&tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{
				Attributes: []*tfprotov6.SchemaAttribute{{Name: "x", Type: test.typ, WriteOnly: test.writeOnly}},
			}})
			encode := func(value any) *block.Value {
				encoded, err := tfprotov6.NewDynamicValue(schema.ObjectType(), tftypes.NewValue(schema.ObjectType(), entries{"x": tftypes.NewValue(test.typ, value)}))
				if err != nil {
					t.Fatal(err)
				}
				return &encoded
			}
			prior, planned := encode(test.prior), encode(test.planned)

			triggers, err := migrate.Plan{Prior: prior, Planned: planned, RequiresReplace: []*tftypes.AttributePath{test.path, test.path}}.Triggers(schema)
			if err != nil || len(triggers) != min(1, len(test.want)) {
				t.Fatalf("got %v and %v, want %q", triggers, err, test.want)
			}
			if test.want == "" {
				return
			}
			keeps := func(migrate.Change) (migrate.Plan, error) { return migrate.Plan{}, nil }
			text := fmt.Sprint(migrate.Pair{Old: schema, New: schema}.Review(migrate.Change{Prior: prior, Config: planned}, triggers, keeps))
			if !strings.Contains(text, test.want) || strings.Contains(text, "secret") {
				t.Errorf("want %q, and no value, in:\n%s", test.want, text)
			}
		})
	}
}

func TestRenameComesFromThisProvider(t *testing.T) {
	for _, test := range []struct {
		own, source string
		accepted    bool
	}{
		{"example.com/acme/files", "example.com/acme/files", true},
		{"Example.com/Acme/files ", "example.com/acme/files", true},
		{"registry.terraform.io/acme/files", "registry.opentofu.org/acme/files", true},
		{"acme/files", "registry.terraform.io/acme/files", true},
		{"example.com/acme/files", "example.com/other/files", false},
		{"example.com/acme/files", "example.org/acme/files", false},
		{"example.com/acme/files", "files", true},
		{"example.com/acme/files-beta", "files", true},
		{"example.com/acme/files", "other", false},
		{"", "example.com/acme/files", true},
		{"", "example.com/acme/file", false},
		{"", "", false},
	} {
		move := migrate.Move{SourceProvider: test.source, Source: "files_old", Target: "files_new"}
		if err := move.Refusal(map[string]string{"files_old": "files_new"}, test.own); (err == nil) != test.accepted {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}
