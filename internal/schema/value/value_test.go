package value_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

type attribute = tfprotov6.SchemaAttribute

const (
	single = tfprotov6.SchemaObjectNestingModeSingle
	list   = tfprotov6.SchemaObjectNestingModeList
	set    = tfprotov6.SchemaObjectNestingModeSet
	table  = tfprotov6.SchemaObjectNestingModeMap
)

func schemaOf(attributes ...*attribute) *tfprotov6.Schema {
	return &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Attributes: attributes}}
}

func shapeOf(schema *tfprotov6.Schema) *value.Shape {
	root, _ := tree.FromSchema(schema)
	return value.ShapeOf(root)
}

// typed has one optional attribute, x.
func typed(typ tftypes.Type) *value.Shape {
	return shapeOf(schemaOf(&attribute{Name: "x", Type: typ, Optional: true}))
}

// rules has x as a nested attribute, with a name and a computed zone.
func rules(nesting tfprotov6.SchemaObjectNestingMode) *value.Shape {
	return shapeOf(schemaOf(&attribute{Name: "x", Optional: true, NestedType: &tfprotov6.SchemaObject{Nesting: nesting, Attributes: []*attribute{
		{Name: "name", Type: tftypes.String, Required: true}, {Name: "zone", Type: tftypes.String, Optional: true, Computed: true},
	}}}))
}

// x returns an object with that one attribute.
func x(t testing.TB, json string) value.Value {
	t.Helper()
	v, err := value.Decode(&value.Encoded{JSON: []byte(`{"x": ` + json + "}")})
	if err != nil {
		t.Fatalf("%s: %v", json, err)
	}
	return v
}

func TestEncodingAgreesWithTftypes(t *testing.T) {
	object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"n": tftypes.Number, "b": tftypes.Bool}}
	for name, test := range map[string]struct {
		typ  tftypes.Type
		json string
	}{
		"null":      {typ: tftypes.String, json: "null"},
		"a numeral": {typ: tftypes.String, json: `"12"`},
		"numbers":   {typ: tftypes.List{ElementType: tftypes.Number}, json: "[-3, 0.5, 0.1, 1e3, 123456789012345678901234567890]"},
		"objects":   {typ: tftypes.Map{ElementType: object}, json: `{"a\"": {"n": 1, "b": true}, "z": null}`},
		"a tuple":   {typ: tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.Bool, tftypes.String}}, json: `[false, ""]`},
		"dynamic":   {typ: tftypes.DynamicPseudoType, json: `{"type": ["list", "number"], "value": [1, 2.5]}`},
	} {
		t.Run(name, func(t *testing.T) {
			shape, typ := typed(test.typ), tftypes.Object{AttributeTypes: map[string]tftypes.Type{"x": test.typ}}
			want, err := tfprotov6.DynamicValue{JSON: []byte(`{"x": ` + test.json + "}")}.Unmarshal(typ)
			if err != nil {
				t.Fatal(err)
			}
			theirs, _ := tfprotov6.NewDynamicValue(typ, want)
			decoded, err := value.Decode((*value.Encoded)(&theirs))
			if err != nil || !shape.Equal(decoded, x(t, test.json)) {
				t.Fatalf("msgpack gives %s and %v", decoded.JSON(), err)
			}
			for _, ours := range []*value.Encoded{shape.Encode(shape.State(decoded)), {JSON: shape.State(decoded).JSON()}} {
				if got, err := (*tfprotov6.DynamicValue)(ours).Unmarshal(typ); err != nil || !got.Equal(want) {
					t.Errorf("got %v and %v, want %v", got, err, want)
				}
			}
		})
	}
}

func TestBadValues(t *testing.T) {
	nan, _ := msgpack.Marshal(math.NaN())
	for name, test := range map[string]struct {
		encoded value.Encoded
		want    error
	}{
		"nothing":             {want: value.ErrMalformed},
		"NaN":                 {encoded: value.Encoded{MsgPack: nan}, want: value.ErrMalformed},
		"a repeated key":      {encoded: value.Encoded{MsgPack: []byte{0x82, 0xa1, 'a', 1, 0xa1, 'a', 2}}, want: value.ErrMalformed},
		"repeated in JSON":    {encoded: value.Encoded{JSON: []byte(`{"a": 1, "a": 2}`)}, want: value.ErrMalformed},
		"a length that lies":  {encoded: value.Encoded{MsgPack: []byte{0xdd, 0x7f, 0xff, 0xff, 0xff}}, want: value.ErrMalformed},
		"an endless number":   {encoded: value.Encoded{JSON: []byte("1e99999999")}, want: value.ErrMalformed},
		"as deep as allowed":  {encoded: value.Encoded{MsgPack: append(bytes.Repeat([]byte{0x91}, value.MaxDepth), 0xc0)}},
		"ten million levels":  {encoded: value.Encoded{MsgPack: bytes.Repeat([]byte{0x91}, 1e7)}, want: value.ErrTooDeep},
		"ten million in JSON": {encoded: value.Encoded{JSON: bytes.Repeat([]byte("["), 1e7)}, want: value.ErrTooDeep},
	} {
		if _, err := value.Decode(&test.encoded); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

const (
	a, b         = `{"name": "a", "zone": null}`, `{"name": "b", "zone": null}`
	zoneA, zoneB = `{"name": "a", "zone": "1"}`, `{"name": "b", "zone": "2"}`
)

func of(items ...string) string { return "[" + strings.Join(items, ",") + "]" }

func TestDiff(t *testing.T) {
	texts := typed(tftypes.Map{ElementType: tftypes.String})
	for name, test := range map[string]struct {
		shape    *value.Shape
		from, to string
		want     []string
	}{
		"a set in another order":    {shape: rules(set), from: of(a, b), to: of(b, a)},
		"a list in another order":   {shape: rules(list), from: of(a, b), to: of(b, a), want: []string{`x.name "a" "b"`, `x.name "b" "a"`}},
		"the leaves of a set":       {shape: rules(set), from: of(zoneA, zoneB), to: of(b, a), want: []string{`x.zone "1" null`, `x.zone "2" null`}},
		"a set that grows":          {shape: rules(set), from: of(zoneB), to: of(a, b), want: []string{`x.zone "2" null`, "x resized"}},
		"keys are left out":         {shape: rules(table), from: `{"key": ` + a + "}", to: `{"key": ` + b + "}", want: []string{`x.name "a" "b"`}},
		"a null entry":              {shape: texts, from: `{}`, to: `{"key": null}`, want: []string{"x null entry"}},
		"only a null entry":         {shape: texts, from: "null", to: `{"key": null}`, want: []string{"x null entry"}},
		"the order, with no schema": {from: of(a, b), to: of(b, a), want: []string{" reordered"}},
	} {
		var got []string
		for _, c := range value.Diff(value.Root(test.shape), x(t, test.from), x(t, test.to)) {
			what := fmt.Sprintf("%s %s", c.From.JSON(), c.To.JSON())
			switch {
			case c.NullEntry:
				what = "null entry"
			case c.Reordered:
				what = "reordered"
			case len(c.From.Items) != len(c.To.Items):
				what = "resized"
			}
			got = append(got, c.Path.String()+" "+what)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestPropose(t *testing.T) {
	for name, test := range map[string]struct {
		nesting             tfprotov6.SchemaObjectNestingMode
		prior, config, want string
	}{
		"unset":         {nesting: single, prior: zoneA, config: b, want: `{"name": "b", "zone": "1"}`},
		"set":           {nesting: single, prior: zoneA, config: zoneB, want: zoneB},
		"removed":       {nesting: single, prior: zoneA, config: "null", want: "null"},
		"added":         {nesting: single, prior: "null", config: a, want: a},
		"a longer list": {nesting: list, prior: of(zoneA), config: of(a, b), want: of(zoneA, b)},
		"an empty list": {nesting: list, prior: of(zoneA), config: of(), want: of()},
		"a set":         {nesting: set, prior: of(zoneB), config: of(a, b), want: of(a, zoneB)},
		"a map":         {nesting: table, prior: `{"y": ` + zoneB + "}", config: `{"x": ` + a + `, "y": ` + b + "}", want: `{"x": ` + a + `, "y": ` + zoneB + "}"},
	} {
		shape := rules(test.nesting)
		if got := shape.Propose(x(t, test.prior), x(t, test.config)); !shape.Equal(got, x(t, test.want)) {
			t.Errorf("%s: got %s", name, got.JSON())
		}
	}
}

func TestStateOfAnotherSchema(t *testing.T) {
	for name, test := range map[string]struct {
		shape       *value.Shape
		given, want string
	}{
		"dropped and added":  {shape: rules(list), given: `[{"name": "a", "gone": 1}]`, want: `[{"name":"a","zone":null}]`},
		"a list of one":      {shape: rules(single), given: of(zoneA), want: `{"name":"a","zone":"1"}`},
		"a single block":     {shape: rules(set), given: zoneA, want: `[{"name":"a","zone":"1"}]`},
		"a number from text": {shape: typed(tftypes.Number), given: `"1.50"`, want: "1.5"},
		"no number":          {shape: typed(tftypes.Number), given: `"many"`, want: "null"},
		"text from a bool":   {shape: typed(tftypes.String), given: "true", want: `"true"`},
		"no text":            {shape: typed(tftypes.String), given: "[1]", want: "null"},
		"write-only":         {shape: shapeOf(schemaOf(&attribute{Name: "x", Type: tftypes.String, WriteOnly: true})), given: `"a"`, want: "null"},
	} {
		if got := string(test.shape.State(x(t, test.given)).Fields["x"].JSON()); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestFingerprintOutlivesTheCLI(t *testing.T) {
	sent := x(t, `{"set": ["b", "e\u0301"], "blocks": null, "number": "0.1"}`)
	if value.Fingerprint(sent) != value.Fingerprint(x(t, `{"set": ["\u00e9", "b"], "blocks": [], "number": 0.1}`)) {
		t.Error("the value is not recognised")
	}
	if value.Fingerprint(sent) == value.Fingerprint(x(t, `{"set": ["b"], "blocks": ["e\u0301"], "number": "0.1"}`)) {
		t.Error("another value is taken for it")
	}
}

// Memory stands in for time: every comparison of two elements allocates.
func TestSetsCostLinearMemory(t *testing.T) {
	allocated := func(count int) uint64 {
		var stored, configured []string
		for i := range count {
			stored = append(stored, fmt.Sprintf(`{"name": "%d", "zone": "z%[1]d"}`, i))
			configured = append(configured, fmt.Sprintf(`{"name": "%d", "zone": null}`, count-1-i))
		}
		shape, prior, config := rules(set), x(t, of(stored...)), x(t, of(configured...))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		changes, proposed := value.Diff(value.Root(shape), prior, config), shape.Propose(prior, config)
		runtime.ReadMemStats(&after)
		if len(changes) != count || !shape.Equal(proposed, prior) {
			t.Fatalf("got %d changes in %d elements, or another proposal", len(changes), count)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(500), allocated(5000); large > 20*small {
		t.Errorf("500 elements take %d bytes, and 5,000 take %d", small, large)
	}
}

func TestSetElementsPairDespiteEmptyAgainstNull(t *testing.T) {
	rule := func(key string, a, b value.Value) value.Value {
		return value.KeyedOf(map[string]value.Value{"key": value.Text(key), "a": a, "b": b})
	}
	null, empty := value.Value{}, value.Text("")
	from := []value.Value{rule("1", value.Text("x"), empty), rule("2", empty, value.Text("y"))}
	to := []value.Value{rule("2", null, value.Text("y")), rule("1", value.Text("x"), null)}
	if got := (*value.Shape)(nil).Pair(from, to); !slices.Equal(got, []int{1, 0}) {
		t.Errorf("got %v, want each paired with the other's", got)
	}
}
