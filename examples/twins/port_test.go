package twins

import (
	"cmp"
	"context"
	"maps"
	"math/big"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/sdkcompat"
)

type portProvider struct{}

func (portProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (portProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (portProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}
func (portProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (portProvider) Resources(context.Context) []func() resource.Resource {
	resources := []func() resource.Resource{newModern}
	for name, arguments := range resourceTypes {
		attributes, blocks := portSchema(arguments)
		resources = append(resources, func() resource.Resource { return newPort(name, attributes, blocks) })
	}
	return resources
}

func portSchema(arguments args) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes := map[string]schema.Attribute{}
	blocks := map[string]schema.Block{}
	for name, a := range arguments {
		var object schema.NestedBlockObject
		object.Attributes, object.Blocks = portSchema(a.nested)
		switch a.kind {
		case "list block":
			blocks[name] = schema.ListNestedBlock{NestedObject: object, PlanModifiers: modifiers[planmodifier.List](a)}
		case "set block":
			blocks[name] = schema.SetNestedBlock{NestedObject: object, PlanModifiers: modifiers[planmodifier.Set](a)}
		default:
			attributes[name] = portAttribute(a)
		}
	}
	return attributes, blocks
}

// modifiers follows the table in docs/migration.md.
func modifiers[M any](a arg) []M {
	var result []M
	onlyOptional := !a.required && !a.computed && !a.readOnly && !a.writeOnly
	if a.inSet {
		result = append(result, sdkcompat.Default(types.StringValue(a.byDefault.(string))).(M))
	} else if onlyOptional && a.nested == nil {
		result = append(result, sdkcompat.KeepEmpty().(M))
	}
	if a.computed {
		result = append(result, stringplanmodifier.UseStateForUnknown().(M))
	}
	if a.suppress != nil {
		result = append(result, sdkcompat.Suppress(a.suppress).(M))
	}
	if a.stateFunc != nil {
		result = append(result, sdkcompat.StateFunc(a.stateFunc).(M))
	}
	if a.forceNew {
		result = append(result, sdkcompat.ForceNew().(M))
	}
	return result
}

func portAttribute(a arg) schema.Attribute {
	optional := !a.required && !a.readOnly
	computed := !a.required && !a.writeOnly
	switch a.kind {
	case "bool":
		attribute := schema.BoolAttribute{Optional: optional, Computed: computed, PlanModifiers: modifiers[planmodifier.Bool](a)}
		if value, ok := a.byDefault.(bool); ok {
			attribute.Default = booldefault.StaticBool(value)
		}
		return attribute
	case "int":
		attribute := schema.Int64Attribute{Required: a.required, Optional: optional, Computed: computed, PlanModifiers: modifiers[planmodifier.Int64](a)}
		if value, ok := a.byDefault.(int); ok {
			attribute.Default = int64default.StaticInt64(int64(value))
		}
		return attribute
	case "float":
		return schema.Float64Attribute{Optional: optional, Computed: computed, PlanModifiers: modifiers[planmodifier.Float64](a)}
	case "list":
		return schema.ListAttribute{ElementType: types.StringType, Optional: optional, Computed: computed, PlanModifiers: modifiers[planmodifier.List](a)}
	case "set":
		return schema.SetAttribute{ElementType: types.StringType, Optional: optional, Computed: computed, PlanModifiers: modifiers[planmodifier.Set](a)}
	case "map":
		return schema.MapAttribute{ElementType: types.StringType, Optional: optional, Computed: computed, PlanModifiers: modifiers[planmodifier.Map](a)}
	}
	attribute := schema.StringAttribute{
		Required:      a.required,
		Optional:      optional,
		Computed:      computed,
		WriteOnly:     a.writeOnly,
		PlanModifiers: modifiers[planmodifier.String](a),
	}
	if value, ok := a.byDefault.(string); ok && !a.inSet {
		attribute.Default = stringdefault.StaticString(value)
	}
	return attribute
}

// A port stores whatever its API returns, and leaves the rest to sdkcompat.
type port struct {
	name   string
	schema schema.Schema
}

func newPort(name string, attributes map[string]schema.Attribute, blocks map[string]schema.Block) resource.Resource {
	attributes = maps.Clone(attributes)
	attributes["id"] = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	return port{name: name, schema: schema.Schema{Version: 2, Attributes: attributes, Blocks: blocks}}
}

func (p port) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = p.name
}

func (p port) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = p.schema
}

func (port) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return sdkcompat.Upgraders(nil, map[int64]sdkcompat.UpgradeFunc{0: renameComment, 1: countInPairs})
}

func (port) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func (port) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	sdkcompat.RestoreComputed(ctx, req, resp)
}

func (p port) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = p.callAPI(ctx, req.Plan.Raw, &resp.State)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), "it")...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("revision"), 1)...)
	sdkcompat.RestoreEmpty(ctx, req.Plan, &resp.State)
}

func (p port) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics = p.callAPI(ctx, req.State.Raw, &resp.State)
	sdkcompat.RestoreEmpty(ctx, req.State, &resp.State)
}

func (p port) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var revision types.Int64
	resp.Diagnostics = req.State.GetAttribute(ctx, path.Root("revision"), &revision)
	resp.Diagnostics.Append(p.callAPI(ctx, req.Plan.Raw, &resp.State)...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("revision"), revision.ValueInt64()+1)...)
	sdkcompat.RestoreEmpty(ctx, req.Plan, &resp.State)
}

func (port) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

// callAPI stores an object as an API would return it: with its own spelling of empty values,
// without null map entries, with the region in lower case, and with what it computes.
func (port) callAPI(ctx context.Context, sent tftypes.Value, state *tfsdk.State) diag.Diagnostics {
	var sparse types.Bool
	state.Raw = sent
	diagnostics := state.GetAttribute(ctx, path.Root("sparse"), &sparse)

	var err error
	state.Raw, err = tftypes.Transform(sent, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if at.LastStep() == tftypes.AttributeName("region") {
			return tftypes.NewValue(tftypes.String, strings.ToLower(cmp.Or(goValue[string](v), "chosen"))), nil
		}
		if _, isAttribute := at.LastStep().(tftypes.AttributeName); isAttribute {
			return respell(v, sparse.ValueBool()), nil
		}
		attributes := maps.Clone(goValue[map[string]tftypes.Value](v))
		if _, hasRef := attributes["ref"]; !hasRef {
			return v, nil
		}
		number := goValue[big.Float](attributes["port"])
		port, _ := number.Int64()
		attributes["ref"] = tftypes.NewValue(tftypes.String, refOf(port, goValue[string](attributes["note"])))
		return tftypes.NewValue(v.Type(), attributes), nil
	})
	if err != nil {
		diagnostics.AddError("The API Failed", err.Error())
	}
	return diagnostics
}

func goValue[T any](v tftypes.Value) T {
	var result T
	if !v.IsNull() {
		_ = v.As(&result) // an unknown value, or one of another type, gives the zero T
	}
	return result
}

func respell(v tftypes.Value, sparse bool) tftypes.Value {
	var empty any
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set:
		empty = []tftypes.Value{}
	case tftypes.Map:
		empty = map[string]tftypes.Value{}
		entries := map[string]tftypes.Value{}
		for key, entry := range goValue[map[string]tftypes.Value](v) {
			if !entry.IsNull() {
				entries[key] = entry
			}
		}
		v = tftypes.NewValue(v.Type(), entries)
	default:
		empty = map[string]any{"tftypes.String": "", "tftypes.Bool": false, "tftypes.Number": 0}[v.Type().String()]
	}
	emptyValue := tftypes.NewValue(v.Type(), empty)
	hasValue := v.IsKnown() && !v.IsNull() && !v.Equal(emptyValue)
	switch {
	case hasValue:
		return v
	case sparse:
		return tftypes.NewValue(v.Type(), nil)
	default:
		return emptyValue
	}
}
