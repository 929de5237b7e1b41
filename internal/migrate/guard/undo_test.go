package guard

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/private"
)

func TestUndo(t *testing.T) {
	texts := tftypes.Map{ElementType: tftypes.String}
	list := tftypes.List{ElementType: objectOf("login", "password", "uid")}
	set := tftypes.Set(list)
	for name, test := range map[string]struct {
		typ                        tftypes.Type
		stored, read, config, want string
	}{
		"a default":        {typ: tftypes.String, stored: `null`, read: `"b"`, config: `"c"`, want: `null`},
		"a masked value":   {typ: tftypes.String, stored: `"a"`, read: `"*"`, config: `"a"`, want: `"a"`},
		"and then an edit": {typ: tftypes.String, stored: `"a"`, read: `"*"`, config: `"b"`, want: `"*"`},
		"an added entry":   {typ: texts, stored: `{"a":"1"}`, read: `{"a":"1","b":"2"}`, config: `{"a":"3"}`, want: `{"a":"1"}`},
		"a lost entry":     {typ: texts, stored: `{"a":"1"}`, read: `{}`, config: `{"a":"1","b":"2"}`, want: `{"a":"1"}`},
		"a lost block":     {typ: list, stored: `[{"login":"a"}]`, read: `[]`, config: `[{"login":"a"},{"password":"p"}]`, want: `[{"login":"a"}]`},
		"beside an edit": {
			typ: list, stored: `[{"login":"a","password":"p"}]`, read: `[{"login":"a"}]`,
			config: `[{"login":"b","password":"p"}]`, want: `[{"login":"a","password":"p"}]`,
		},
		"beside a computed member": {
			typ: set, stored: `[{"login":"a","password":"p","uid":"1"},{"login":"b","password":"q","uid":"2"}]`,
			read:   `[{"login":"b","uid":"2"},{"login":"a","uid":"1"}]`,
			config: `[{"login":"a","password":"p"},{"login":"b","password":"q"}]`,
			want:   `[{"login":"a","password":"p","uid":"1"},{"login":"b","password":"q","uid":"2"}]`,
		},
	} {
		shape := shapeWith(test.typ)
		read := withX(t, shape, test.read)
		r := replacement{plan: dryrun.Plan{Shape: shape, Prior: read, Config: withX(t, shape, test.config)}}
		got := r.undo(private.RewritesBetween(withX(t, shape, test.stored), read, "port", private.InRead))
		if !shape.Equal(got, withX(t, shape, test.want)) {
			t.Errorf("%s: got %s, want %s", name, got.Fields["x"].JSON(), test.want)
		}
	}
}
