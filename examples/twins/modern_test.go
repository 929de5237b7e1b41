package twins

import (
	"context"
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/sdkcompat"
)

// newModern returns a resource with what SDKv2 lacks. All but its notes force a replacement.
func newModern() resource.Resource {
	fixed := arg{forceNew: true}
	attributes, _ := portSchema(args{"sparse": {kind: "bool"}, "revision": {kind: "int", readOnly: true}})
	inner, _ := portSchema(args{"port": rule["port"], "note": rule["note"], "ref": rule["ref"]})
	object := schema.NestedAttributeObject{Attributes: inner}
	maps.Copy(attributes, map[string]schema.Attribute{
		"int32":   schema.Int32Attribute{Optional: true, Computed: true, PlanModifiers: modifiers[planmodifier.Int32](fixed)},
		"float32": schema.Float32Attribute{Optional: true, Computed: true, PlanModifiers: modifiers[planmodifier.Float32](fixed)},
		"number":  schema.NumberAttribute{Optional: true, Computed: true, PlanModifiers: modifiers[planmodifier.Number](fixed)},
		"dynamic": schema.DynamicAttribute{Optional: true, Computed: true, PlanModifiers: modifiers[planmodifier.Dynamic](fixed)},
		"custom":  schema.StringAttribute{CustomType: customType{}, Optional: true, Computed: true, PlanModifiers: modifiers[planmodifier.String](fixed)},
		"object": schema.ObjectAttribute{
			AttributeTypes: map[string]attr.Type{"text": customType{}},
			Optional:       true,
			Computed:       true,
			PlanModifiers:  modifiers[planmodifier.Object](fixed),
		},
		"one":  schema.SingleNestedAttribute{Attributes: inner, Optional: true, Computed: true, PlanModifiers: modifiers[planmodifier.Object](fixed)},
		"list": schema.ListNestedAttribute{NestedObject: object, Optional: true, Computed: true, PlanModifiers: modifiers[planmodifier.List](fixed)},
		"set":  schema.SetNestedAttribute{NestedObject: object, Optional: true, Computed: true, PlanModifiers: modifiers[planmodifier.Set](fixed)},
		"map":  schema.MapNestedAttribute{NestedObject: object, Optional: true, Computed: true, PlanModifiers: modifiers[planmodifier.Map](fixed)},
	})
	single := schema.SingleNestedBlock{
		Attributes:    map[string]schema.Attribute{"note": inner["note"]},
		PlanModifiers: []planmodifier.Object{sdkcompat.ForceNew()},
	}
	return newPort("twin_modern", attributes, map[string]schema.Block{"single": single})
}

type customType struct{ basetypes.StringType }

type customValue struct{ basetypes.StringValue }

func (customType) Equal(other attr.Type) bool           { return other == customType{} }
func (customType) ValueType(context.Context) attr.Value { return customValue{} }

func (customType) ValueFromString(_ context.Context, value types.String) (basetypes.StringValuable, diag.Diagnostics) {
	return customValue{value}, nil
}

func (customType) ValueFromTerraform(ctx context.Context, raw tftypes.Value) (attr.Value, error) {
	value, err := types.StringType.ValueFromTerraform(ctx, raw)
	text, _ := value.(types.String)
	return customValue{text}, err
}

func (customValue) Type(context.Context) attr.Type { return customType{} }
func (v customValue) Equal(other attr.Value) bool  { return other == v }

// These have no twin, so the port creates them and the test names each action.
func TestTypesThatSDKv2Lacks(t *testing.T) {
	var edits []edit
	add := func(before, after, want string) {
		edits = append(edits, edit{resourceType: "twin_modern", before: before, after: after, want: want})
	}
	for name, values := range map[string]struct{ empty, set string }{
		"int32":   {`0`, `1`},
		"float32": {`0`, `0.5`},
		"number":  {`0`, `0.1`},
		"dynamic": {`[]`, `{ a = [1], b = null }`},
		"custom":  {`""`, `"a"`},
		"list":    {`[]`, `[{ port = 1 }]`},
		"set":     {`[]`, `[{ port = 1 }, { port = 2, note = "n" }]`},
		"map":     {`{}`, `{ a = { port = 1 } }`},
	} {
		empty := name + " = " + values.empty
		set := name + " = " + values.set
		add(empty, ``, noOp)
		add(``, empty, update)
		add(set, set, noOp)
		add(set, set+"; sparse = true", update)
		add(set, empty, replace)
		add(set, ``, replace)
		add(``, set, replace)
		add(set, name+" = later("+values.set+")", replace)
	}
	add(`dynamic = ""`, `dynamic = 5`, replace)
	add(`dynamic = "1"`, `dynamic = 1`, replace)
	add(`object = { text = "" }`, `object = { text = null }`, noOp)
	add(`object = { text = "a" }`, ``, replace)
	add(`one = { port = 1, note = "" }`, `one = { port = 1 }`, noOp)
	add(`one = { port = 1 }`, `one = { port = 1, note = "n" }`, replace)
	add(`one = { port = 1 }`, ``, replace)
	add(`set = [{ port = 1, note = "" }, { port = 2 }]`, `set = [{ port = 1 }, { port = 2 }]`, noOp)
	add(`map = { a = { port = 1, note = "" } }`, `map = { a = { port = 1 } }`, noOp)
	add(blocks("single", `note = ""`), blocks("single", ``), noOp)
	add(blocks("single", `note = "a"`), blocks("single", ``), update)
	add(blocks("single", ``), ``, replace)
	add(``, blocks("single", ``), replace)

	underEachCLI(t, func(w *workspace) {
		w.write("main.tf", configBefore(edits))
		w.run(portAlone, "apply", "-auto-approve")
		w.write("main.tf", configAfter(edits))
		changes := w.plan(portAlone)
		for i, e := range edits {
			if c := changes[nameOf(i)]; c.action() != e.want {
				w.Errorf("%v: want %s, but the port plans %v", e, e.want, c)
			}
		}
		w.run(portAlone, "apply", portAlone)
		w.wantNothingLeft(edits)
	})
}
