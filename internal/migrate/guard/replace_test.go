package guard

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

// shapeWith returns the shape of a resource whose one argument is x.
func shapeWith(x tftypes.Type) *value.Shape {
	attributes := []*tfprotov6.SchemaAttribute{{Name: "x", Type: x, Optional: true}}
	root, _ := tree.FromSchema(&tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Attributes: attributes}})
	return value.ShapeOf(root)
}

// withX returns an object of that shape, from the JSON of its argument.
func withX(t *testing.T, shape *value.Shape, x string) value.Value {
	t.Helper()
	v, err := value.Decode(&value.Encoded{JSON: []byte(`{"x":` + x + "}")})
	if err != nil {
		t.Fatal(err)
	}
	return shape.State(v)
}

func objectOf(names ...string) tftypes.Object {
	object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{}}
	for _, name := range names {
		object.AttributeTypes[name] = tftypes.String
	}
	return object
}

func TestChangeInWhatTheOldImplementationLacks(t *testing.T) {
	texts := tftypes.List{ElementType: tftypes.String}
	rules := tftypes.Set{ElementType: objectOf("port")}
	widerRules := tftypes.Set{ElementType: objectOf("port", "added")}
	for name, test := range map[string]struct {
		old, ported   tftypes.Type
		prior, config string
		want          bool
	}{
		"a string became a list":   {old: tftypes.String, ported: texts, prior: `["a"]`, config: `["b"]`, want: true},
		"a string became a number": {old: tftypes.String, ported: tftypes.Number, prior: `1`, config: `2`},
		"a list became a set":      {old: texts, ported: tftypes.Set(texts), prior: `["a"]`, config: `["b"]`},
		"a list became one block":  {old: tftypes.List(rules), ported: objectOf("port"), prior: `{"port":"1"}`, config: `null`},
		"a list became a map":      {old: tftypes.List(rules), ported: tftypes.Map(rules), prior: `{"a":{"port":"1"}}`, config: `null`, want: true},
		"an added member is set":   {old: rules, ported: widerRules, prior: `[{"port":"1"}]`, config: `[{"port":"1","added":"a"}]`, want: true},
		"a new block sets it":      {old: rules, ported: widerRules, prior: `[]`, config: `[{"port":"1","added":"a"}]`, want: true},
		"a new block does not":     {old: rules, ported: widerRules, prior: `[]`, config: `[{"port":"1"}]`},
	} {
		shape := shapeWith(test.ported)
		plan := dryrun.Plan{Shape: shape, Prior: withX(t, shape, test.prior), Config: withX(t, shape, test.config)}
		for _, change := range value.Diff(value.Root(shape), plan.Prior, plan.Config) {
			plan.Causes = append(plan.Causes, dryrun.Cause{Change: change})
		}
		r := replacement{call: &call{Guard: &Guard{}}, plan: plan}
		if got := r.userChangedWhatItLacks(shapeWith(test.old)); got != test.want {
			t.Errorf("%s: got %t, want %t", name, got, test.want)
		}
	}
}
