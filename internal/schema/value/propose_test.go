package value_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/schema/value"
)

var (
	requiredName = &attribute{Name: "name", Type: tftypes.String, Required: true}
	computedID   = &attribute{Name: "id", Type: tftypes.String, Computed: true}
	computedZone = &attribute{Name: "zone", Type: tftypes.String, Optional: true, Computed: true}
)

func nested(name string, nesting tfprotov6.SchemaObjectNestingMode, attributes ...*attribute) *attribute {
	return &attribute{Name: name, Optional: true, NestedType: &tfprotov6.SchemaObject{Nesting: nesting, Attributes: attributes}}
}

func computed(a *attribute) *attribute {
	a.Computed = true
	return a
}

// setOf has x as a set of objects.
func setOf(attributes ...*attribute) *value.Shape {
	return shapeOf(schemaOf(nested("x", set, attributes...)))
}

// Each is a kind of case that the test in examples/proposals draws out of the real CLIs.
func TestProposeInSets(t *testing.T) {
	computedSet := &attribute{Name: "ips", Type: tftypes.Set{ElementType: tftypes.String}, Computed: true}
	for name, test := range map[string]struct {
		shape               *value.Shape
		prior, config, want string
	}{
		"a computed set rules an element out": {
			shape:  setOf(requiredName, computedID, computedSet),
			prior:  `[{"name": "a", "id": "1", "ips": ["b"]}, {"name": "b", "id": "2"}]`,
			config: `[{"name": "a"}, {"name": "b"}]`,
			want:   `[{"name": "a"}, {"name": "b", "id": "2"}]`,
		},
		"so does a computed attribute in an inner set": {
			shape:  setOf(computedID, nested("inner", set, requiredName, computedZone)),
			prior:  `[{"id": "1", "inner": [{"name": "a", "zone": "z"}]}]`,
			config: `[{"inner": [{"name": "a"}]}]`,
			want:   `[{"inner": [{"name": "a"}]}]`,
		},
		"so does a computed nested attribute that is left out": {
			shape:  setOf(requiredName, computedID, computed(nested("inner", single, computedZone))),
			prior:  `[{"name": "a", "id": "1", "inner": {"zone": "z"}}]`,
			config: `[{"name": "a"}]`,
			want:   `[{"name": "a"}]`,
		},
		"an inner list may grow": {
			shape:  setOf(computedID, nested("inner", list, requiredName)),
			prior:  `[{"id": "1", "inner": [{"name": "a"}]}]`,
			config: `[{"inner": [{"name": "a"}, {"name": "b"}]}]`,
			want:   `[{"id": "1", "inner": [{"name": "a"}, {"name": "b"}]}]`,
		},
		"but not shrink": {
			shape:  setOf(computedID, nested("inner", list, requiredName)),
			prior:  `[{"id": "1", "inner": [{"name": "a"}, {"name": "b"}]}]`,
			config: `[{"inner": [{"name": "a"}]}]`,
			want:   `[{"inner": [{"name": "a"}]}]`,
		},
		"the CLI's order decides between elements that both fit": {
			shape:  setOf(computedID, computedZone),
			prior:  `[{"id": "3", "zone": "x"}, {"id": "2", "zone": "y"}, {"id": "1", "zone": "z"}]`,
			config: `[{}, {"zone": "z"}]`,
			want:   `[{"id": "1", "zone": "z"}, {"id": "2", "zone": "y"}]`,
		},
	} {
		prior := test.shape.State(x(t, test.prior))
		config := test.shape.Config(x(t, test.config))
		if got := test.shape.Propose(prior, config); !test.shape.Equal(got, x(t, test.want)) {
			t.Errorf("%s: got %s", name, got.JSON())
		}
	}
}

func TestProposeSpellsOutAnUnknownElement(t *testing.T) {
	unknown := value.Value{Kind: value.Unknown}
	shape := rules(set).Attributes["x"]
	got := shape.Propose(value.Value{}, value.SequenceOf(unknown, unknown))

	element := value.KeyedOf(map[string]value.Value{"name": unknown, "zone": unknown})
	if !shape.Equal(got, value.SequenceOf(element, element)) {
		t.Errorf("got %+v, want two objects of unknown attributes", got)
	}
}

func TestProposeKeepsThePriorTypeInDynamicBlocks(t *testing.T) {
	schema := schemaOf()
	schema.Block.BlockTypes = []*tfprotov6.SchemaNestedBlock{{
		TypeName: "x",
		Nesting:  tfprotov6.SchemaNestedBlockNestingModeList,
		Block:    schemaOf(computedID, &attribute{Name: "any", Type: tftypes.DynamicPseudoType, Computed: true}).Block,
	}}
	prior := x(t, `{"type": ["tuple", [["object", {"id": "string", "any": "number"}]]], "value": [{"id": "1", "any": 5}]}`)
	config := x(t, `{"type": ["tuple", [["object", {"id": "string", "any": "dynamic"}]]], "value": [{"id": null, "any": null}]}`)

	if got := shapeOf(schema).Propose(prior, config); string(got.JSON()) != string(prior.JSON()) {
		t.Errorf("got %s", got.JSON())
	}
}

func TestSetsAreEncodedInTheCLIsOrder(t *testing.T) {
	for _, test := range []struct {
		shape       *value.Shape
		given, want string
	}{
		{shape: typed(tftypes.Set{ElementType: tftypes.Number}), given: `[null,10,9]`, want: `[9,10,null]`},
		{shape: typed(tftypes.Set{ElementType: tftypes.String}), given: `["a b","a"]`, want: `["a","a b"]`},
		{shape: setOf(computedZone), given: `[{},{"zone":"a"},{"zone":"a b"}]`, want: `[{"zone":"a b"},{"zone":"a"},{"zone":null}]`},
		{shape: typed(tftypes.List{ElementType: tftypes.Number}), given: `[10,9]`, want: `[10,9]`},
	} {
		decoded, err := value.Decode(test.shape.Encode(test.shape.State(x(t, test.given))))
		if got := string(decoded.Fields["x"].JSON()); err != nil || got != test.want {
			t.Errorf("%s: got %s and %v, want %s", test.given, got, err, test.want)
		}
	}
}

// BenchmarkPropose has a set of 10,000 elements, which differ in one place or another.
func BenchmarkPropose(b *testing.B) {
	const count = 10_000
	shape := setOf(requiredName, computedID, computedZone, nested("inner", list, requiredName, computedZone))
	for place, format := range map[string]string{
		"an argument":         `"name": "%d"`,
		"a computed argument": `"name": "a", "zone": "%d"`,
		"a nested argument":   `"name": "a", "inner": [{"name": "%d"}]`,
	} {
		b.Run(place, func(b *testing.B) {
			var stored []string
			for i := range count {
				stored = append(stored, fmt.Sprintf(`{"id": "%d", `+format+"}", count-i, i))
			}
			prior := shape.State(x(b, of(stored...)))
			config := shape.Config(prior)
			if !shape.Equal(shape.Propose(prior, config), prior) {
				b.Fatal("the proposal is not the prior state")
			}
			for b.Loop() {
				shape.Propose(prior, config)
			}
		})
	}
}
