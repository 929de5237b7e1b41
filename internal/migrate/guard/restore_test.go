package guard

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/migrate/private"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

func TestRestore(t *testing.T) {
	texts := tftypes.List{ElementType: tftypes.String}
	rules := tftypes.Set{ElementType: tftypes.Object{AttributeTypes: map[string]tftypes.Type{"name": tftypes.String, "zone": tftypes.String}}}
	for name, test := range map[string]struct {
		typ                             tftypes.Type
		computed                        bool
		stored, rewritten, config, want string
	}{
		"a default":              {typ: tftypes.String, stored: "null", rewritten: `"b"`, config: "null", want: "null"},
		"set by the user since":  {typ: tftypes.String, stored: "null", rewritten: `"b"`, config: `"c"`, want: "null"},
		"configured as it is":    {typ: tftypes.String, stored: "null", rewritten: `"b"`, config: `"b"`, want: `"b"`},
		"forgotten":              {typ: tftypes.String, stored: `"a"`, rewritten: "null", config: `"a"`, want: `"a"`},
		"computed":               {typ: tftypes.String, computed: true, stored: `"a"`, rewritten: `"b"`, config: "null", want: `"b"`},
		"the order of a list":    {typ: texts, stored: `["a","b"]`, rewritten: `["b","a"]`, config: `["a","b"]`, want: `["a","b"]`},
		"the order of a set":     {typ: tftypes.Set(texts), stored: `["a","b"]`, rewritten: `["b","a"]`, config: `["c"]`, want: `["b","a"]`},
		"one entry of a map":     {typ: tftypes.Map(texts), stored: `{"a":"1"}`, rewritten: `{"a":"1","b":"2"}`, config: `{"a":"3"}`, want: `{"a":"1"}`},
		"an entry that was lost": {typ: tftypes.Map(texts), stored: `{"a":"1"}`, rewritten: `{}`, config: `{"a":"1"}`, want: `{"a":"1"}`},
		"one leaf of a set": {
			typ: rules, stored: `[{"name":"a","zone":null}]`, rewritten: `[{"name":"a","zone":"z"}]`,
			config: `[{"name":"b","zone":null}]`, want: `[{"name":"a","zone":null}]`,
		},
	} {
		root, _ := tree.FromSchema(&tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{
			Attributes: []*tfprotov6.SchemaAttribute{{Name: "x", Type: test.typ, Optional: true, Computed: test.computed}},
		}})
		object := func(x string) value.Value {
			v, err := value.Decode(&value.Encoded{JSON: []byte(`{"x":` + x + "}")})
			if err != nil {
				t.Fatal(err)
			}
			return v
		}
		rewrites := private.RewritesBetween(object(test.stored), object(test.rewritten), "port", private.InRead)
		got := newRestorer(rewrites).restore(value.Root(value.ShapeOf(root)), object(test.rewritten), object(test.config))
		if text := string(got.Fields["x"].JSON()); text != test.want {
			t.Errorf("%s: got %s, want %s", name, text, test.want)
		}
	}
}
