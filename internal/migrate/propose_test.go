package migrate

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/block"
)

func TestPropose(t *testing.T) {
	const (
		a, b         = `{"name": "a", "zone": null}`, `{"name": "b", "zone": null}`
		zoneA, zoneB = `{"name": "a", "zone": "1"}`, `{"name": "b", "zone": "2"}`
	)
	for _, test := range []struct {
		nesting             tfprotov6.SchemaObjectNestingMode
		prior, config, want string
	}{
		{tfprotov6.SchemaObjectNestingModeSingle, zoneA, b, `{"name": "b", "zone": "1"}`},
		{tfprotov6.SchemaObjectNestingModeSingle, zoneA, zoneB, zoneB},
		{tfprotov6.SchemaObjectNestingModeSingle, zoneA, "null", "null"},
		{tfprotov6.SchemaObjectNestingModeSingle, "null", a, a},
		{tfprotov6.SchemaObjectNestingModeList, "[" + zoneA + "]", "[" + a + "," + b + "]", "[" + zoneA + "," + b + "]"},
		{tfprotov6.SchemaObjectNestingModeList, "[" + zoneA + "]", "[]", "[]"},
		{tfprotov6.SchemaObjectNestingModeSet, "[" + zoneB + "]", "[" + a + "," + b + "]", "[" + a + "," + zoneB + "]"},
		{tfprotov6.SchemaObjectNestingModeMap, `{"y": ` + zoneB + "}", `{"x": ` + a + `, "y": ` + b + "}", `{"x": ` + a + `, "y": ` + zoneB + "}"},
	} {
		schema, _ := block.FromSchema(&tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{{
			Name: "rule", Optional: true, NestedType: &tfprotov6.SchemaObject{Nesting: test.nesting, Attributes: []*tfprotov6.SchemaAttribute{
				{Name: "name", Type: tftypes.String, Required: true}, {Name: "zone", Type: tftypes.String, Optional: true, Computed: true},
			}},
		}}}})
		encode := func(rule string) *block.Value { return &block.Value{JSON: fmt.Appendf(nil, `{"rule": %s}`, rule)} }
		values, err := decode(schema.ObjectType(), encode(test.prior), encode(test.config), encode(test.want))
		if err != nil {
			t.Fatal(err)
		}
		if got := propose(schema, values[0], values[1]); !got.Equal(values[2]) {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
