package sdkcompat_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/sdkcompat"
)

func optionalString(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: modifiers}
}

func isOlder(stored, configured string) bool { return configured < stored }

func fakeDigest(text string) string { return "digest of " + text }

var block = schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
	"port":     schema.Int64Attribute{Required: true},
	"note":     optionalString(sdkcompat.KeepEmpty()),
	"zone":     optionalString(sdkcompat.KeepEmpty(), sdkcompat.ForceNew()),
	"protocol": optionalString(sdkcompat.Default(types.StringValue("tcp"))),
	"ref":      schema.StringAttribute{Computed: true},
}}

var testSchema = schema.Schema{
	Version: 2,
	Attributes: map[string]schema.Attribute{
		"id":       schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"etag":     schema.StringAttribute{Computed: true},
		"token":    schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{renewIfExpired{}}},
		"note":     optionalString(sdkcompat.KeepEmpty()),
		"zone":     optionalString(sdkcompat.KeepEmpty(), sdkcompat.ForceNew()),
		"network":  optionalString(sdkcompat.ForceNew()),
		"image":    optionalString(sdkcompat.KeepEmpty(), sdkcompat.Suppress(strings.EqualFold), sdkcompat.ForceNew()),
		"version":  optionalString(sdkcompat.KeepEmpty(), sdkcompat.Suppress(isOlder)),
		"seed":     optionalString(sdkcompat.Suppress(func(stored, _ string) bool { return stored == "" }), sdkcompat.KeepEmpty(), sdkcompat.ForceNew()),
		"script":   optionalString(sdkcompat.KeepEmpty(), sdkcompat.StateFunc(fakeDigest), sdkcompat.ForceNew()),
		"careless": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{sdkcompat.KeepEmpty(), sdkcompat.ForceNew()}},
		"size":     schema.NumberAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.Number{sdkcompat.KeepEmpty(), sdkcompat.ForceNew()}},
		"backups": schema.BoolAttribute{
			Optional:      true,
			Computed:      true,
			Default:       booldefault.StaticBool(false),
			PlanModifiers: []planmodifier.Bool{sdkcompat.KeepEmpty()},
		},
		"labels": schema.MapAttribute{
			ElementType:   types.StringType,
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.Map{sdkcompat.KeepEmpty(), sdkcompat.ForceNew()},
		},
		"limits": schema.ListAttribute{
			ElementType: types.ObjectType{AttrTypes: map[string]attr.Type{"most": types.Int64Type}},
			Optional:    true,
		},
	},
	Blocks: map[string]schema.Block{
		"rule": schema.SetNestedBlock{NestedObject: block},
		"disk": schema.ListNestedBlock{NestedObject: block, PlanModifiers: []planmodifier.List{sdkcompat.ForceNew()}},
	},
}

// renewIfExpired is an author's own modifier, which plans an unknown value on purpose.
type renewIfExpired struct{ planmodifier.Describer }

func (renewIfExpired) Description(context.Context) string { return "" }

func (renewIfExpired) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.PlanValue = req.StateValue
	if req.StateValue.ValueString() == "expired" {
		resp.PlanValue = types.StringUnknown()
	}
}

// object reads the attributes of a resource from JSON. What is left out is null, and "?" is unknown.
func object(attributes string) tftypes.Value {
	raw := tfprotov6.RawState{JSON: json.RawMessage("{" + attributes + "}")}
	value := must(raw.Unmarshal(testSchema.Type().TerraformType(context.Background())))
	return must(tftypes.Transform(value, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.Equal(tftypes.NewValue(tftypes.String, "?")) {
			return tftypes.NewValue(tftypes.String, tftypes.UnknownValue), nil
		}
		return v, nil
	}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wantObject takes a block that is left out for one without elements, as the framework does.
func wantObject(t *testing.T, got tftypes.Value, attributes string) {
	t.Helper()
	for _, name := range []string{"rule", "disk"} {
		var blocks []tftypes.Value
		value := must(got.ApplyTerraform5AttributePathStep(tftypes.AttributeName(name))).(tftypes.Value)
		if value.As(&blocks) == nil && len(blocks) == 0 && !value.IsNull() {
			attributes = strings.TrimSuffix(`"`+name+`": [],`+attributes, ",")
		}
	}
	if want := object(attributes); !got.Equal(want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// testProvider has one resource, of which only the planning methods are called.
type testProvider struct {
	provider.Provider
	resource resource.Resource
}

type testResource struct{ resource.Resource }

type withModifyPlan struct{ testResource }

func (testProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (testProvider) DataSources(context.Context) []func() datasource.DataSource                     { return nil }

func (p testProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.resource }}
}

func (testResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test"
}

func (testResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = testSchema
}

func (withModifyPlan) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	sdkcompat.RestoreComputed(ctx, req, resp)
}

// plan has the framework plan a change, and returns the planned state with the response.
func plan(t testing.TB, r resource.Resource, prior, config, proposed tftypes.Value) (tftypes.Value, *tfprotov6.PlanResourceChangeResponse) {
	t.Helper()
	encode := func(v tftypes.Value) *tfprotov6.DynamicValue {
		encoded := must(tfprotov6.NewDynamicValue(config.Type(), v))
		return &encoded
	}
	resp := must(providerserver.NewProtocol6(testProvider{resource: r})().PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{
		TypeName:         "test",
		PriorState:       encode(prior),
		Config:           encode(config),
		ProposedNewState: encode(proposed),
	}))
	for _, d := range resp.Diagnostics {
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			t.Fatalf("%s: %s", d.Summary, d.Detail)
		}
	}
	return must(resp.PlannedState.Unmarshal(config.Type())), resp
}
