package diff_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/schema/diff"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

// An edit is a single change to a schema, and how it must be reported.
type edit struct {
	path, field string
	warning     bool
	apply       func()
}

// A generator builds a random schema, and lists every edit that it allows. The
// content follows from one source and the order and nil-ness from another.
type generator struct {
	content, layout *rand.Rand
	edits           []edit
}

func generate(content, layout uint64) (*tfprotov6.Schema, []edit) {
	g := &generator{content: rand.New(rand.NewPCG(content, 0)), layout: rand.New(rand.NewPCG(layout, 1))}
	schema := &tfprotov6.Schema{Block: g.block("", 0)}
	g.allow("", mux.FieldVersion, true, func() { schema.Version++ })
	return schema, g.edits
}

func (g *generator) allow(path, field string, warning bool, apply func()) {
	g.edits = append(g.edits, edit{path, field, warning, apply})
}

func (g *generator) flag() bool { return g.content.IntN(2) == 0 }

func arrange[T any](g *generator, items []*T) []*T {
	if g.layout.IntN(2) == 0 {
		items = append(items, nil)
	}
	g.layout.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func (g *generator) block(path string, depth int) *tfprotov6.SchemaBlock {
	b := &tfprotov6.SchemaBlock{Description: "Text.", Attributes: g.attributes(path, depth)}
	g.allow(path, mux.FieldDescription, true, func() { b.Description = "Text" })
	g.allow(path, mux.FieldDeprecated, true, func() { b.Deprecated = true })
	g.allow(tree.Join(path, "added"), mux.FieldPresence, false, func() {
		b.Attributes = append(b.Attributes, &tfprotov6.SchemaAttribute{Name: "added", Type: tftypes.Bool})
	})
	for i := range g.content.IntN(3 - depth) {
		name := fmt.Sprint("block", i)
		path := tree.Join(path, name)
		nested := &tfprotov6.SchemaNestedBlock{TypeName: name, Nesting: tfprotov6.SchemaNestedBlockNestingModeList, Block: g.block(path, depth+1)}
		g.allow(path, mux.FieldNesting, false, func() { nested.Nesting = tfprotov6.SchemaNestedBlockNestingModeSet })
		g.allow(path, mux.FieldMinItems, false, func() { nested.MinItems++ })
		g.allow(path, mux.FieldMaxItems, false, func() { nested.MaxItems++ })
		b.BlockTypes = append(b.BlockTypes, nested)
	}
	b.BlockTypes = arrange(g, b.BlockTypes)
	return b
}

func (g *generator) attributes(parent string, depth int) (attributes []*tfprotov6.SchemaAttribute) {
	for i := range g.content.IntN(4) {
		a := &tfprotov6.SchemaAttribute{Name: fmt.Sprint("attribute", i), Required: g.flag(), Sensitive: g.flag(), Description: "Text."}
		path := tree.Join(parent, a.Name)
		if a.Optional = !a.Required; depth < 2 && g.flag() {
			a.NestedType = &tfprotov6.SchemaObject{Nesting: tfprotov6.SchemaObjectNestingModeMap, Attributes: g.attributes(path, depth+1)}
			g.allow(path, mux.FieldNesting, false, func() { a.NestedType.Nesting = tfprotov6.SchemaObjectNestingModeSingle })
		} else {
			a.Type = g.valueType()
			g.allow(path, mux.FieldType, false, func() { a.Type = tftypes.List{ElementType: a.Type} })
		}
		g.allow(path, mux.FieldRequired, false, func() { a.Required, a.Optional = a.Optional, a.Required })
		g.allow(path, mux.FieldOptional, false, func() { a.Optional = !a.Optional })
		g.allow(path, mux.FieldComputed, false, func() { a.Computed = true })
		g.allow(path, mux.FieldSensitive, false, func() { a.Sensitive = !a.Sensitive })
		g.allow(path, mux.FieldWriteOnly, false, func() { a.WriteOnly = true })
		g.allow(path, mux.FieldDescription, true, func() { a.Description = "" })
		g.allow(path, mux.FieldDescriptionKind, true, func() { a.DescriptionKind = tfprotov6.StringKindMarkdown })
		g.allow(path, mux.FieldDeprecated, true, func() { a.Deprecated, a.DeprecationMessage = true, "Gone." })
		g.allow(path, mux.FieldDeprecationMessage, true, func() { a.DeprecationMessage = "Gone." })
		attributes = append(attributes, a)
	}
	return arrange(g, attributes)
}

func (g *generator) valueType() tftypes.Type {
	empty := tftypes.Object{}
	if g.layout.IntN(2) == 0 {
		empty.AttributeTypes = map[string]tftypes.Type{}
	}
	return []tftypes.Type{
		tftypes.String, tftypes.DynamicPseudoType, empty, tftypes.Set{ElementType: tftypes.Number},
		tftypes.Object{AttributeTypes: map[string]tftypes.Type{"x": tftypes.Bool, "y": tftypes.Tuple{ElementTypes: []tftypes.Type{empty}}}},
	}[g.content.IntN(5)]
}

func compare(t *testing.T, a, b *tfprotov6.Schema) []diff.Mismatch {
	t.Helper()
	x, okA := tree.FromSchema(a)
	y, okB := tree.FromSchema(b)
	if !okA || !okB {
		t.Fatal("a schema was refused")
	}
	return diff.Compare(x, y)
}

func addSeeds(f *testing.F) {
	f.Helper()
	for seed := range uint64(40) {
		f.Add(seed, seed*7)
	}
}

func FuzzNoDifferenceFromAShuffledSelf(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, content, layout uint64) {
		a, _ := generate(content, layout)
		b, _ := generate(content, layout+1)
		if mismatches := compare(t, a, b); len(mismatches) > 0 {
			t.Errorf("got %+v, want no difference", mismatches)
		}
		root, _ := tree.FromSchema(b)
		if mismatches := compare(t, a, tree.Merge(root, root).ToSchema()); len(mismatches) > 0 {
			t.Errorf("got %+v after merging it with itself, want no difference", mismatches)
		}
	})
}

func FuzzAnySingleChangeIsFoundAtItsPath(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, content, layout uint64) {
		original, all := generate(content, layout)
		for i := range all {
			changed, edits := generate(content, layout+1)
			e := edits[i]
			e.apply()
			mismatches := compare(t, original, changed)
			if len(mismatches) != 1 {
				t.Fatalf("changing %s of %q gave %+v, want one difference", e.field, e.path, mismatches)
			}
			if d := mismatches[0]; d.Path != e.path || d.Field != e.field || d.Warning != e.warning || d.Values[0] == d.Values[1] {
				t.Errorf("changing %s of %q gave %+v", e.field, e.path, d.Difference)
			}
		}
	})
}
