package sdkcompat

import (
	"context"
	"reflect"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A field is what the schema says of an attribute, a block, or an element of either.
type field struct {
	block     bool
	computed  bool
	readOnly  bool // Computed, and not Optional
	writeOnly bool
	dynamic   bool

	defaultValue     *tftypes.Value
	frameworkDefault bool // the default is the attribute's own, and not a modifier's

	keepsEmpty     bool
	forcesNew      bool
	suppressors    []modifier
	otherModifiers bool // it has a plan modifier that is not of this package

	// nested returns the attributes and blocks inside. They are read on first use, since
	// every call of a modifier starts from the schema, which may be very large.
	nested func() map[string]*field
}

// plain describes a value that has no schema of its own, such as an entry of a map.
var plain = &field{}

func (f *field) isNested() bool   { return f.nested != nil }
func (f *field) hasDefault() bool { return f.defaultValue != nil }

// computedByAPI reports whether an unset value is the API's to choose, as under SDKv2's Computed.
func (f *field) computedByAPI() bool {
	return f.computed && !f.keepsEmpty && !f.hasDefault()
}

func (f *field) orDefault(config tftypes.Value) tftypes.Value {
	if config.IsNull() && f.hasDefault() {
		return *f.defaultValue
	}
	return config
}

func (f *field) attribute(name string) *field {
	if !f.isNested() || f.nested()[name] == nil {
		return plain
	}
	return f.nested()[name]
}

// element describes an element of the collection f, to which f's own flags do not apply.
func (f *field) element() *field {
	if !f.isNested() {
		return plain
	}
	return &field{nested: f.nested}
}

// setDefault skips a value that cannot be converted, which no plan could hold either.
func (f *field) setDefault(ctx context.Context, value attr.Value) {
	if value == nil {
		return
	}
	if raw, err := value.ToTerraformValue(ctx); err == nil {
		f.defaultValue = &raw
	}
}

func (f *field) add(ctx context.Context, m modifier) {
	f.setDefault(ctx, m.defaultValue)
	f.keepsEmpty = f.keepsEmpty || m.keepsEmpty
	f.forcesNew = f.forcesNew || m.forcesNew
	if m.same != nil {
		f.suppressors = append(f.suppressors, m)
	}
}

// resourceField describes the whole resource.
func resourceField(ctx context.Context, state tfsdk.State) *field {
	if state.Schema == nil {
		return plain
	}
	return &field{nested: nestedFields(ctx, state.Schema.GetAttributes, state.Schema.GetBlocks)}
}

// nestedFields is generic because the framework's getters return types that are internal to it.
func nestedFields[As ~map[string]A, A schema.Attribute, B schema.Block](
	ctx context.Context, attributes func() As, blocks func() map[string]B,
) func() map[string]*field {
	return sync.OnceValue(func() map[string]*field {
		fields := map[string]*field{}
		for name, attribute := range attributes() {
			fields[name] = attributeField(ctx, attribute)
		}
		for name, block := range blocks() {
			fields[name] = blockField(ctx, block)
		}
		return fields
	})
}

func noBlocks() map[string]schema.Block { return nil }

func attributeField(ctx context.Context, attribute schema.Attribute) *field {
	f := &field{
		computed:  attribute.IsComputed(),
		readOnly:  attribute.IsComputed() && !attribute.IsOptional(),
		writeOnly: attribute.IsWriteOnly(),
	}
	_, f.dynamic = attribute.GetType().(basetypes.DynamicTypable)
	f.setDefault(ctx, defaultOf(ctx, attribute))
	f.frameworkDefault = f.hasDefault()
	f.addModifiersOf(ctx, attribute)
	if nested, ok := attribute.(schema.NestedAttribute); ok {
		f.nested = nestedFields(ctx, nested.GetNestedObject().GetAttributes, noBlocks)
	}
	return f
}

func blockField(ctx context.Context, block schema.Block) *field {
	object := block.GetNestedObject()
	f := &field{block: true, nested: nestedFields(ctx, object.GetAttributes, object.GetBlocks)}
	f.addModifiersOf(ctx, block)
	return f
}

func (f *field) addModifiersOf(ctx context.Context, attributeOrBlock any) {
	modifiers := structField(attributeOrBlock, "PlanModifiers")
	if modifiers.Kind() != reflect.Slice {
		return
	}
	for _, value := range modifiers.Seq2() {
		if m, ok := value.Interface().(modifier); ok {
			f.add(ctx, m)
		} else {
			f.otherModifiers = true
		}
	}
}

// structField reads a field that all the framework's attribute types have, each with a type of its own.
func structField(attributeOrBlock any, name string) reflect.Value {
	value := reflect.Indirect(reflect.ValueOf(attributeOrBlock))
	if value.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return value.FieldByName(name)
}

// defaultOf returns the attribute's Default, or nil.
func defaultOf(ctx context.Context, attribute schema.Attribute) attr.Value {
	if declared := structField(attribute, "Default"); !declared.IsValid() || declared.IsZero() {
		return nil
	}
	switch a := attribute.(type) {
	case interface{ BoolDefaultValue() defaults.Bool }:
		return ask(ctx, a.BoolDefaultValue().DefaultBool).PlanValue
	case interface{ DynamicDefaultValue() defaults.Dynamic }:
		return ask(ctx, a.DynamicDefaultValue().DefaultDynamic).PlanValue
	case interface{ Float32DefaultValue() defaults.Float32 }:
		return ask(ctx, a.Float32DefaultValue().DefaultFloat32).PlanValue
	case interface{ Float64DefaultValue() defaults.Float64 }:
		return ask(ctx, a.Float64DefaultValue().DefaultFloat64).PlanValue
	case interface{ Int32DefaultValue() defaults.Int32 }:
		return ask(ctx, a.Int32DefaultValue().DefaultInt32).PlanValue
	case interface{ Int64DefaultValue() defaults.Int64 }:
		return ask(ctx, a.Int64DefaultValue().DefaultInt64).PlanValue
	case interface{ ListDefaultValue() defaults.List }:
		return ask(ctx, a.ListDefaultValue().DefaultList).PlanValue
	case interface{ MapDefaultValue() defaults.Map }:
		return ask(ctx, a.MapDefaultValue().DefaultMap).PlanValue
	case interface{ NumberDefaultValue() defaults.Number }:
		return ask(ctx, a.NumberDefaultValue().DefaultNumber).PlanValue
	case interface{ ObjectDefaultValue() defaults.Object }:
		return ask(ctx, a.ObjectDefaultValue().DefaultObject).PlanValue
	case interface{ SetDefaultValue() defaults.Set }:
		return ask(ctx, a.SetDefaultValue().DefaultSet).PlanValue
	case interface{ StringDefaultValue() defaults.String }:
		return ask(ctx, a.StringDefaultValue().DefaultString).PlanValue
	}
	return nil
}

func ask[Request, Response any](ctx context.Context, method func(context.Context, Request, *Response)) Response {
	var req Request
	var resp Response
	method(ctx, req, &resp)
	return resp
}
