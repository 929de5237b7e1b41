package proposals

// Random schemas, and a prior state and a configuration for each.

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A field is an attribute, a nested attribute or a block.
type field struct {
	name               string
	optional, computed bool // an attribute that is neither is required

	plain *plainType // of an attribute that is not nested

	isBlock  bool
	nesting  string // "single", "group", "list", "set" or "map"
	children []*field
}

// A plainType is a type, and a few of its values in HCL. They are few so that set elements
// often look alike.
type plainType struct {
	typ    tftypes.Type
	values []string
}

var (
	pair = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"n": tftypes.Number}}

	plainTypes = []*plainType{
		{typ: tftypes.String, values: []string{`"a"`, `"b"`}},
		{typ: tftypes.String, values: []string{`""`, `"a"`, `"a b"`, `"é\""`}},
		{typ: tftypes.Number, values: []string{"0", "9", "10", "-1.5"}},
		{typ: tftypes.Bool, values: []string{"true", "false"}},
		{typ: tftypes.List{ElementType: tftypes.String}, values: []string{"[]", `["a"]`, `["b", "a"]`}},
		{typ: tftypes.Set{ElementType: tftypes.String}, values: []string{"[]", `["a"]`, `["a b", "a"]`}},
		{typ: tftypes.Set{ElementType: tftypes.Number}, values: []string{"[9]", "[10, 9]", "[10, 11]"}},
		{typ: tftypes.Set{ElementType: pair}, values: []string{"[]", "[{n = 9}]", "[{n = 9}, {n = 10}]"}},
		{typ: tftypes.Map{ElementType: tftypes.String}, values: []string{"{}", `{k = "a"}`, `{k = null}`}},
		{typ: pair, values: []string{"{n = 1}", "{n = null}"}},
	}
	dynamic = &plainType{typ: tftypes.DynamicPseudoType, values: []string{`"a"`, "1", `["a", 1]`, "{k = true}"}}
)

// unknown is an expression that the CLI cannot evaluate in a plan, and that fits any type.
const unknown = "local.unknown"

type generator struct{ *rand.Rand }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g generator, options ...T) T { return options[g.IntN(len(options))] }

// A place says what the CLI allows in an object.
type place struct {
	depth           int
	blocks, dynamic bool
	inMap           bool
	// The CLI crashes on a nested attribute in a block that lies in a map of blocks.
	onlyBlocks bool
}

func (g generator) schema() []*field {
	return g.fields(place{blocks: true, dynamic: true})
}

func (g generator) fields(in place) []*field {
	fields := make([]*field, 2+g.IntN(3))
	for i := range fields {
		fields[i] = g.field(fmt.Sprint("f", i), in)
	}
	return fields
}

func (g generator) field(name string, in place) *field {
	const maxDepth = 3
	f := &field{name: name, optional: !g.oneIn(4), computed: g.oneIn(2)}
	if in.depth == maxDepth || !g.oneIn(1+2*in.depth) {
		f.plain = pick(g, plainTypes...)
		if in.dynamic && g.oneIn(4) {
			f.plain = dynamic
		}
		return f
	}

	f.nesting = pick(g, "single", "list", "map", "set", "set", "set")
	mayBeBlock := in.blocks && g.oneIn(2)
	if in.onlyBlocks || mayBeBlock {
		f = &field{name: name, isBlock: true, nesting: f.nesting}
		if g.oneIn(8) {
			f.nesting = "group"
		}
	}
	// The CLI allows no dynamic type in a set, and crashes on a list or map attribute whose
	// elements come to differ in type.
	mayDifferInType := f.nesting == "single" || (f.isBlock && f.nesting != "set")
	f.children = g.fields(place{
		depth:      in.depth + 1,
		blocks:     f.isBlock,
		dynamic:    in.dynamic && mayDifferInType,
		inMap:      in.inMap || f.nesting == "map",
		onlyBlocks: in.inMap && f.isBlock,
	})
	return f
}

// A setting is what a field is set to. A nil *setting leaves the field out.
type setting struct {
	expression string   // of a plain attribute, or of anything that is null or unknown
	objects    []object // of a block or a nested attribute
}

// An object holds settings by the fields' names. A nil object is an unknown one.
type object map[string]*setting

// state returns an object in which computed attributes are mostly set too.
func (g generator) state(fields []*field) object {
	state := object{}
	for _, f := range fields {
		state[f.name] = g.setting(f)
	}
	return state
}

func (g generator) setting(f *field) *setting {
	required := !f.isBlock && !f.optional && !f.computed
	if !required && g.oneIn(5) {
		return nil
	}
	if f.plain != nil {
		return &setting{expression: pick(g, f.plain.values...)}
	}
	if !f.repeats() {
		return &setting{objects: []object{g.state(f.children)}}
	}

	var objects []object
	for i := range g.IntN(4) {
		next := g.state(f.children)
		if i > 0 && g.oneIn(2) { // one that differs from the last in a single field
			changed := pick(g, f.children...)
			next = maps.Clone(objects[i-1])
			next[changed.name] = g.setting(changed)
		}
		objects = append(objects, next)
	}
	return &setting{objects: objects}
}

func (f *field) repeats() bool { return f.nesting != "single" && f.nesting != "group" }

// config returns a configuration from which a state could have come, with a few edits.
func (g generator) config(fields []*field, state object) object {
	config := object{}
	for _, f := range fields {
		config[f.name] = g.configured(f, state[f.name])
	}
	return config
}

func (g generator) configured(f *field, stored *setting) *setting {
	if f.computed && !f.optional {
		return nil
	}
	if f.computed && g.oneIn(2) {
		return nil
	}
	if !f.isBlock && g.oneIn(40) {
		return &setting{expression: unknown}
	}
	if g.oneIn(15) {
		stored = g.setting(f)
	}
	if stored == nil || f.plain != nil {
		return stored
	}

	states := slices.Clone(stored.objects)
	if f.repeats() && g.oneIn(8) {
		states = append(states, g.state(f.children))
	}
	if f.repeats() && len(states) > 0 && g.oneIn(10) {
		states = states[1:]
	}
	configs := make([]object, len(states))
	for i, state := range states {
		if !g.oneIn(40) {
			configs[i] = g.config(f.children, state)
		}
	}
	return &setting{objects: configs}
}

// hcl returns the body of a block or an object.
func hcl(fields []*field, o object) string {
	var out strings.Builder
	for _, f := range fields {
		switch s := o[f.name]; {
		case s == nil:
		case f.isBlock:
			out.WriteString(f.blocks(s.objects))
		default:
			fmt.Fprintf(&out, "%s = %s\n", f.name, f.expression(s))
		}
	}
	return out.String()
}

func (f *field) blocks(objects []object) string {
	mayBeUnknown := f.nesting == "list" || f.nesting == "set"

	var out strings.Builder
	for i, o := range objects {
		switch {
		case o == nil && mayBeUnknown:
			fmt.Fprintf(&out, "dynamic %q {\nfor_each = %s\ncontent {\n%s}\n}\n", f.name, unknown, hcl(f.children, f.minimal()))
		case o == nil:
		case f.nesting == "map":
			fmt.Fprintf(&out, "%s \"k%d\" {\n%s}\n", f.name, i, hcl(f.children, o))
		default:
			fmt.Fprintf(&out, "%s {\n%s}\n", f.name, hcl(f.children, o))
		}
	}
	return out.String()
}

// minimal returns a block that sets only what is required.
func (f *field) minimal() object {
	o := object{}
	for _, child := range f.children {
		if !child.isBlock && !child.optional && !child.computed {
			o[child.name] = &setting{expression: unknown}
		}
	}
	return o
}

func (f *field) expression(s *setting) string {
	if s.expression != "" {
		return s.expression
	}
	elements := make([]string, len(s.objects))
	for i, o := range s.objects {
		elements[i] = unknown
		if o != nil {
			elements[i] = "{\n" + hcl(f.children, o) + "}"
		}
		if f.nesting == "map" {
			elements[i] = fmt.Sprintf("k%d = %s", i, elements[i])
		}
	}
	switch f.nesting {
	case "single":
		return elements[0]
	case "map":
		return "{" + strings.Join(elements, ", ") + "}"
	}
	return "[" + strings.Join(elements, ", ") + "]"
}
