package sdkv2_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

type (
	arguments    = map[string]*schema.Schema
	constructors = map[string]func() *schema.Resource
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func optional() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} }

// A fixture is a provider whose every function leaves a trace of the meta that it was given.
type fixture struct {
	*schema.Provider
	types sdkv2.Types

	mu      sync.Mutex
	built   []string
	stopped context.Context
}

func newFixture() *fixture {
	f := &fixture{}
	f.Provider = &schema.Provider{
		Schema:             arguments{"region": {Type: schema.TypeString, Optional: true, Default: "north"}},
		ProviderMetaSchema: arguments{"module": optional()},
		ResourcesMap:       map[string]*schema.Resource{"t_own": thing()},
		DataSourcesMap:     map[string]*schema.Resource{"t_own": lookup()},
		ConfigureProvider: func(ctx context.Context, req schema.ConfigureProviderRequest, resp *schema.ConfigureProviderResponse) {
			f.stopped, _ = schema.StopContext(ctx) //nolint:staticcheck // it is deprecated, and providers use it
			switch resp.Meta = req.ResourceData.Get("region").(string) + " under " + f.TerraformVersion; req.ResourceData.Get("region") {
			case "later":
				resp.Deferred = &schema.Deferred{Reason: schema.DeferredReasonProviderConfigUnknown}
			case "nowhere":
				resp.Diagnostics = diag.Errorf("no such region")
			}
		},
	}
	f.types = sdkv2.Types{
		Resources:   f.counted("", constructors{"t_thing": thing, "t_part": part, "t_legacy": legacy}),
		DataSources: f.counted("data.", constructors{"t_thing": lookup}),
	}
	return f
}

func (f *fixture) counted(prefix string, all constructors) constructors {
	for name, construct := range all {
		all[name] = func() *schema.Resource {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.built = append(f.built, prefix+name)
			return construct()
		}
	}
	return all
}

func (f *fixture) lazy() tfprotov5.ProviderServer { return sdkv2.Server(f.Provider, f.types)() }

// eager is the provider as its author would have written it without this package.
func (f *fixture) eager() tfprotov5.ProviderServer {
	for name, construct := range f.types.Resources {
		f.ResourcesMap[name] = construct()
	}
	for name, construct := range f.types.DataSources {
		f.DataSourcesMap[name] = construct()
	}
	return f.GRPCProvider()
}

func trace(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var providerMeta struct {
		Module *string `cty:"module"`
	}
	err := d.GetProviderMeta(&providerMeta)
	if d.SetId("it"); providerMeta.Module != nil {
		meta = fmt.Sprint(meta, " in ", *providerMeta.Module)
	}
	if identity, missing := d.Identity(); missing == nil {
		err = errors.Join(err, identity.Set("key", "it"))
	}
	return diag.FromErr(errors.Join(err, d.Set("trace", fmt.Sprint(meta))))
}

func thing() *schema.Resource {
	upgrade := func(name string) func(context.Context, map[string]any, any) (map[string]any, error) {
		return func(_ context.Context, state map[string]any, meta any) (map[string]any, error) {
			state[name] = fmt.Sprint("upgraded by ", meta)
			return state, nil
		}
	}
	r := &schema.Resource{
		SchemaVersion: 1,
		Schema:        arguments{"name": optional(), "trace": {Type: schema.TypeString, Computed: true}},
		Timeouts:      &schema.ResourceTimeout{Create: schema.DefaultTimeout(time.Minute)},
		Identity: &schema.ResourceIdentity{
			Version:           1,
			SchemaFunc:        func() arguments { return arguments{"key": {Type: schema.TypeString, RequiredForImport: true}} },
			IdentityUpgraders: []schema.IdentityUpgrader{{Upgrade: upgrade("key")}},
		},
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, meta any) error {
			return d.SetNew("trace", fmt.Sprint(meta))
		},
		Importer: &schema.ResourceImporter{StateContext: func(_ context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
			return withParts(d, meta)
		}},
		CreateContext: trace, ReadContext: trace, UpdateContext: trace, DeleteContext: schema.NoopContext,
	}
	r.StateUpgraders = []schema.StateUpgrader{{Type: r.CoreConfigSchema().ImpliedType(), Upgrade: upgrade("trace")}}
	return r
}

// withParts imports an object of another type as well.
func withParts(d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
	other := part().Data(nil)
	other.SetType("t_part")
	other.SetId(fmt.Sprint(meta))
	return []*schema.ResourceData{d, other}, nil
}

func part() *schema.Resource {
	return &schema.Resource{
		Schema:        arguments{"name": {Type: schema.TypeString, Optional: true, ForceNew: true}, "trace": {Type: schema.TypeString, Computed: true}},
		CreateContext: trace, ReadContext: trace, DeleteContext: schema.NoopContext,
	}
}

func legacy() *schema.Resource {
	r := part()
	r.SchemaFunc, r.Schema = func() arguments { return part().Schema }, nil
	r.Importer = &schema.ResourceImporter{State: withParts}
	return r
}

func lookup() *schema.Resource {
	return &schema.Resource{Schema: arguments{"name": optional(), "trace": {Type: schema.TypeString, Computed: true}}, ReadContext: trace}
}

// object encodes some strings as a value of a schema. The rest of it is null.
func object(s *tfprotov5.Schema, given map[string]string) *tfprotov5.DynamicValue {
	values := map[string]tftypes.Value{}
	for name, typ := range s.ValueType().(tftypes.Object).AttributeTypes {
		if values[name] = tftypes.NewValue(typ, nil); given[name] != "" {
			values[name] = tftypes.NewValue(typ, given[name])
		}
	}
	encoded := must(tfprotov5.NewDynamicValue(s.ValueType(), tftypes.NewValue(s.ValueType(), values)))
	return &encoded
}

func schemasOf(t *testing.T, server tfprotov5.ProviderServer) *tfprotov5.GetProviderSchemaResponse {
	t.Helper()
	return must(server.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{}))
}

func errorText(diagnostics []*tfprotov5.Diagnostic) (text string) {
	for _, d := range diagnostics {
		text += d.Summary + ": " + d.Detail + "\n"
	}
	return text
}
