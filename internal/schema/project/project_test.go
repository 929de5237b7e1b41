package project_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/providermux/providermux/internal/schema/tree"

	"github.com/providermux/providermux/internal/schema/project"
	"github.com/providermux/providermux/internal/schema/value"
)

type (
	object     = map[string]any
	list       = []any
	attributes = []*tfprotov6.SchemaAttribute
	blocks     = []*tfprotov6.SchemaNestedBlock
)

func treeOf(b *tfprotov6.SchemaBlock) *tree.Node {
	root, _ := tree.FromSchema(&tfprotov6.Schema{Block: b})
	return root
}

// shape keeps "own" at every depth, in each way of nesting.
func shape() *tree.Node {
	own := attributes{{Name: "own", Type: tftypes.String}}
	nested := func(name string, nesting tfprotov6.SchemaNestedBlockNestingMode) *tfprotov6.SchemaNestedBlock {
		return &tfprotov6.SchemaNestedBlock{TypeName: name, Nesting: nesting, Block: &tfprotov6.SchemaBlock{Attributes: own}}
	}
	return treeOf(&tfprotov6.SchemaBlock{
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

func pack(t testing.TB, v any) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := msgpack.NewEncoder(&out).SetSortMapKeys(true).Encode(v); err != nil {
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
			encodings := []func(any) *value.Encoded{func(v any) *value.Encoded { return &value.Encoded{MsgPack: pack(t, v)} }}
			if !test.msgpack {
				encodings = append(encodings, func(v any) *value.Encoded {
					text, _ := json.Marshal(v)
					return &value.Encoded{JSON: text}
				})
			}
			for _, encode := range encodings {
				got, err := project.Onto(shape(), encode(test.in))
				if diff := cmp.Diff(encode(test.want), got); err != nil || diff != "" {
					t.Errorf("error %v, (-want +got):\n%s", err, diff)
				}
			}
		})
	}
}

func TestSetElementsAreComparedByValue(t *testing.T) {
	shape := treeOf(&tfprotov6.SchemaBlock{BlockTypes: blocks{{
		TypeName: "set", Nesting: tfprotov6.SchemaNestedBlockNestingModeSet,
		Block: &tfprotov6.SchemaBlock{Attributes: attributes{{Name: "own", Type: tftypes.Set{ElementType: tftypes.String}}}},
	}}})
	got, err := project.Onto(shape, &value.Encoded{JSON: []byte(`{"set": [{"own": ["a", "b"], "other": 1}, {"own": ["b", "a"], "other": 2}]}`)})
	if want := `{"set":[{"own":["a","b"]}]}`; err != nil || string(got.JSON) != want {
		t.Errorf("got %s and %v, want %s", got.JSON, err, want)
	}
}

func TestProjectNamesABadValueWithoutShowingIt(t *testing.T) {
	whole := pack(t, object{"list": list{"secret"}})
	for _, bad := range []*value.Encoded{{MsgPack: whole}, {MsgPack: whole[:9]}, {}, {JSON: []byte(`{"list": secret}`)}, {MsgPack: []byte{0xdf, 0x7f, 0xff, 0xff, 0xff}}} {
		if _, err := project.Onto(shape(), bad); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v for %q, want an error without the value", err, bad)
		}
	}
}

func TestHostileValuesAreRefused(t *testing.T) {
	const deep = 10_000_000
	inSet := func(own []byte) []byte { return append([]byte("\x81\xa3set\x91\x81\xa3own"), own...) }
	for name, test := range map[string]struct {
		given value.Encoded
		want  error
	}{
		"NaN":            {given: value.Encoded{MsgPack: inSet(pack(t, math.NaN()))}, want: value.ErrMalformed},
		"a repeated key": {given: value.Encoded{MsgPack: inSet([]byte("\x82\xa1k\x01\xa1k\x02"))}, want: value.ErrMalformed},
		"depth":          {given: value.Encoded{MsgPack: inSet(append(bytes.Repeat([]byte{0x91}, deep), 0xc0))}, want: value.ErrTooDeep},
		"depth in JSON":  {given: value.Encoded{JSON: bytes.Repeat([]byte("["), deep)}, want: value.ErrTooDeep},
	} {
		if _, err := project.Onto(shape(), &test.given); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestBlocksThatTravelWithTheirType(t *testing.T) {
	const wideType, narrowType = `["tuple",[["object",{"other":"number","own":"string"}]]]`, `["tuple",[["object",{"own":"string"}]]]`
	wide, narrow := list{object{"own": "a", "other": 1}}, list{object{"own": "a"}}
	for name, test := range map[string]struct {
		own      tftypes.Type
		want     any
		wantJSON string
	}{
		"the member has the dynamic attribute": {
			own: tftypes.DynamicPseudoType, want: list{[]byte(narrowType), narrow}, wantJSON: `{"value":[{"own":"a"}],"type":` + narrowType + "}",
		},
		"another member has it": {own: tftypes.String, want: narrow, wantJSON: `[{"own":"a"}]`},
	} {
		schema := treeOf(&tfprotov6.SchemaBlock{BlockTypes: blocks{{
			TypeName: "list", Nesting: tfprotov6.SchemaNestedBlockNestingModeList, Block: &tfprotov6.SchemaBlock{Attributes: attributes{{Name: "own", Type: test.own}}},
		}}})
		got, err := project.Onto(schema, &value.Encoded{MsgPack: pack(t, object{"list": list{[]byte(wideType), wide}})})
		if want := pack(t, object{"list": test.want}); err != nil || !bytes.Equal(got.MsgPack, want) {
			t.Errorf("%s: got %q and %v, want %q", name, got.MsgPack, err, want)
		}
		got, err = project.Onto(schema, &value.Encoded{JSON: []byte(`{"list": {"type": ` + wideType + `, "value": [{"own": "a", "other": 1}]}}`)})
		if want := `{"list":` + test.wantJSON + "}"; err != nil || string(got.JSON) != want {
			t.Errorf("%s: got %s and %v, want %s", name, got.JSON, err, want)
		}
	}
}

// Whatever the bytes, there is an error or a value that a second projection leaves as it is.
func fuzzProjection(f *testing.F, encode func(any) []byte, wrap func([]byte) *value.Encoded) {
	f.Helper()
	wide := object{"own": "1", "other": list{1.5, nil}}
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range []any{
		nil, wide, object{"single": wide, "list": list{wide, wide}, "set": list{wide, wide}, "map": object{"key": wide}},
		object{"list": list{[]byte(`["list",["object",{"own":"string"}]]`), list{wide}}},
		object{"list": object{"type": list{"list", list{"object", object{"own": "string"}}}, "value": list{wide}}},
	} {
		f.Add(encode(seed))
		for range 100 {
			damaged := encode(seed)
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
			f.Add(damaged)
		}
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		once, err := project.Onto(shape(), wrap(raw))
		if err != nil {
			return
		}
		if twice, err := project.Onto(shape(), once); err != nil || !cmp.Equal(once, twice) {
			t.Errorf("%q gave %q, and then %q and %v", raw, once, twice, err)
		}
	})
}

func FuzzMsgPack(f *testing.F) {
	fuzzProjection(f, func(v any) []byte { return pack(f, v) }, func(raw []byte) *value.Encoded { return &value.Encoded{MsgPack: raw} })
}

func FuzzJSON(f *testing.F) {
	encode := func(v any) []byte {
		text, _ := json.Marshal(v)
		return text
	}
	fuzzProjection(f, encode, func(raw []byte) *value.Encoded { return &value.Encoded{JSON: raw} })
}

func BenchmarkSet(b *testing.B) {
	for _, size := range []int{1_000, 10_000, 100_000} {
		elements := make(list, size)
		for i := range elements {
			elements[i] = object{"own": fmt.Sprint(i), "other": i}
		}
		whole := &value.Encoded{MsgPack: pack(b, object{"set": elements})}
		b.Run(fmt.Sprint(size, " elements"), func(b *testing.B) {
			for b.Loop() {
				_, _ = project.Onto(shape(), whole)
			}
		})
	}
}
