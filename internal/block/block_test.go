package block_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/providermux/providermux/internal/block"
)

type (
	object     = map[string]any
	list       = []any
	attributes = []*tfprotov6.SchemaAttribute
	blocks     = []*tfprotov6.SchemaNestedBlock
)

func tree(b *tfprotov6.SchemaBlock) *block.Node {
	root, _ := block.FromSchema(&tfprotov6.Schema{Block: b})
	return root
}

// shape keeps "own" at every depth, in each way of nesting.
func shape() *block.Node {
	own := attributes{{Name: "own", Type: tftypes.String}}
	nested := func(name string, nesting tfprotov6.SchemaNestedBlockNestingMode) *tfprotov6.SchemaNestedBlock {
		return &tfprotov6.SchemaNestedBlock{TypeName: name, Nesting: nesting, Block: &tfprotov6.SchemaBlock{Attributes: own}}
	}
	return tree(&tfprotov6.SchemaBlock{
		Attributes: attributes{
			own[0],
			{Name: "tags", Type: tftypes.Map{ElementType: tftypes.String}},
			{Name: "map", NestedType: &tfprotov6.SchemaObject{Nesting: tfprotov6.SchemaObjectNestingModeMap, Attributes: own}},
		},
		BlockTypes: blocks{
			nested("single", tfprotov6.SchemaNestedBlockNestingModeSingle),
			nested("list", tfprotov6.SchemaNestedBlockNestingModeList),
			nested("set", tfprotov6.SchemaNestedBlockNestingModeSet),
		},
	})
}

func pack(t *testing.T, value any) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := msgpack.NewEncoder(&out).SetSortMapKeys(true).Encode(value); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestProject(t *testing.T) {
	unknown := msgpack.RawMessage{0xd4, 0, 0}
	// An unknown string that is not null and starts with "ab".
	refined := msgpack.RawMessage{0xc7, 7, 12, 0x82, 1, 0xc2, 2, 0xa2, 'a', 'b'}
	wide := func(own, other any) object { return object{"own": own, "other": other} }
	narrow := func(own any) object { return object{"own": own} }

	for name, test := range map[string]struct {
		in, want any
		msgpack  bool // JSON has no unknown values
	}{
		"null":       {in: nil, want: nil},
		"attributes": {in: object{"own": "1", "other": "2", "tags": object{"other": "3"}}, want: object{"own": "1", "tags": object{"other": "3"}}},
		"nested": {
			in:   object{"single": wide("1", "2"), "list": list{wide("1", "2"), wide("1", "3")}, "map": object{"other": wide("1", "2"), "none": nil}},
			want: object{"single": narrow("1"), "list": list{narrow("1"), narrow("1")}, "map": object{"other": narrow("1"), "none": nil}},
		},
		"null and empty":           {in: object{"single": nil, "list": list{}, "map": object{}}, want: object{"single": nil, "list": list{}, "map": object{}}},
		"set elements become one":  {in: object{"set": list{wide("1", "2"), wide("1", "3"), wide("2", "3")}}, want: object{"set": list{narrow("1"), narrow("2")}}},
		"unknown ones stay apart":  {in: object{"set": list{wide(unknown, "2"), wide(unknown, "3")}}, want: object{"set": list{narrow(unknown), narrow(unknown)}}, msgpack: true},
		"unknown":                  {in: unknown, want: unknown, msgpack: true},
		"refinements at any depth": {in: object{"list": list{wide(refined, refined)}, "set": refined}, want: object{"list": list{narrow(refined)}, "set": refined}, msgpack: true},
	} {
		t.Run(name, func(t *testing.T) {
			encodings := []func(any) *block.Value{func(v any) *block.Value { return &block.Value{MsgPack: pack(t, v)} }}
			if !test.msgpack {
				encodings = append(encodings, func(v any) *block.Value {
					text, _ := json.Marshal(v)
					return &block.Value{JSON: text}
				})
			}
			for _, encode := range encodings {
				got, err := shape().Project(encode(test.in))
				if diff := cmp.Diff(encode(test.want), got); err != nil || diff != "" {
					t.Errorf("error %v, (-want +got):\n%s", err, diff)
				}
			}
		})
	}
}

func TestSetElementsAreComparedByValue(t *testing.T) {
	shape := tree(&tfprotov6.SchemaBlock{BlockTypes: blocks{{
		TypeName: "set", Nesting: tfprotov6.SchemaNestedBlockNestingModeSet,
		Block: &tfprotov6.SchemaBlock{Attributes: attributes{{Name: "own", Type: tftypes.Set{ElementType: tftypes.String}}}},
	}}})
	got, err := shape.Project(&block.Value{JSON: []byte(`{"set": [{"own": ["a", "b"], "other": 1}, {"own": ["b", "a"], "other": 2}]}`)})
	if want := `{"set":[{"own":["a","b"]}]}`; err != nil || string(got.JSON) != want {
		t.Errorf("got %s and %v, want %s", got.JSON, err, want)
	}
}

func TestProjectNamesABadValueWithoutShowingIt(t *testing.T) {
	whole := pack(t, object{"list": list{"secret"}})
	for _, value := range []*block.Value{{MsgPack: whole}, {MsgPack: whole[:9]}, {}, {JSON: []byte(`{"list": secret}`)}, {MsgPack: []byte{0xdf, 0x7f, 0xff, 0xff, 0xff}}} {
		if _, err := shape().Project(value); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v for %q, want an error without the value", err, value)
		}
	}
}

func TestMerge(t *testing.T) {
	inner := func(minItems, maxItems int64, description string, attribute *tfprotov6.SchemaAttribute, more ...*tfprotov6.SchemaAttribute) *block.Node {
		return tree(&tfprotov6.SchemaBlock{BlockTypes: blocks{{
			TypeName: "inner", MinItems: minItems, MaxItems: maxItems,
			Block: &tfprotov6.SchemaBlock{Description: description, Attributes: append(more, attribute)},
		}}})
	}
	onlyA, onlyB := &tfprotov6.SchemaAttribute{Name: "a"}, &tfprotov6.SchemaAttribute{Name: "b"}
	a := inner(1, 0, "", &tfprotov6.SchemaAttribute{Name: "x", Optional: true, Computed: true, Sensitive: true, Description: "First."}, onlyA)
	b := inner(0, 5, "Block.", &tfprotov6.SchemaAttribute{Name: "x", Required: true, Description: "Second.", DescriptionKind: tfprotov6.StringKindMarkdown}, onlyB)
	c := inner(2, 3, "Later.", &tfprotov6.SchemaAttribute{Name: "x", Optional: true, Deprecated: true, DeprecationMessage: "Gone."})

	want := inner(2, 3, "Block.", &tfprotov6.SchemaAttribute{
		Name: "x", Required: true, Sensitive: true, Description: "First.", Deprecated: true, DeprecationMessage: "Gone.",
	}, onlyA, onlyB)
	if diff := cmp.Diff(want.ToSchema(), block.Merge(block.Merge(a, b), c).ToSchema()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTypesReadAsInTerraform(t *testing.T) {
	typ := tftypes.Map{ElementType: tftypes.Object{
		AttributeTypes: map[string]tftypes.Type{
			"ports": tftypes.Set{ElementType: tftypes.Number},
			"extra": tftypes.DynamicPseudoType,
			"pair":  tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.Bool, tftypes.List{ElementType: tftypes.String}}},
		},
		OptionalAttributes: map[string]struct{}{"extra": {}},
	}}
	const want = "map(object({extra = optional(any), pair = tuple([bool, list(string)]), ports = set(number)}))"
	if got := tree(&tfprotov6.SchemaBlock{Attributes: attributes{{Type: typ}}}).Children[0].TypeString(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
