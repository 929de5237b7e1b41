package twins

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func oldProvider() *schema.Provider {
	resources := map[string]*schema.Resource{}
	for name, arguments := range resourceTypes {
		resources[name] = oldResource(arguments)
	}
	return &schema.Provider{ResourcesMap: resources}
}

func oldResource(arguments args) *schema.Resource {
	read := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		if d.Get("sparse").(bool) {
			return nil
		}
		var err error
		for name, a := range arguments {
			value := d.Get(name)
			switch {
			case a.computed && value == "":
				err = errors.Join(err, d.Set(name, "chosen"))
			case a.stateFunc == nil && !a.writeOnly:
				err = errors.Join(err, d.Set(name, withRefs(a, value)))
			}
		}
		return diag.FromErr(err)
	}
	write := func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		d.SetId("it")
		if err := d.Set("revision", d.Get("revision").(int)+1); err != nil {
			return diag.FromErr(err)
		}
		return read(ctx, d, meta)
	}
	return &schema.Resource{
		Schema:        oldSchema(arguments),
		SchemaVersion: 2,
		StateUpgraders: []schema.StateUpgrader{
			{Version: 0, Type: (&schema.Resource{}).CoreConfigSchema().ImpliedType(), Upgrade: renameComment},
			{Version: 1, Type: (&schema.Resource{}).CoreConfigSchema().ImpliedType(), Upgrade: countInPairs},
		},
		CreateContext: write,
		ReadContext:   read,
		UpdateContext: write,
		DeleteContext: schema.NoopContext,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

// renameComment and countInPairs are SDKv2 upgraders that the port uses as they are.
func renameComment(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	state["note"] = state["comment"]
	return state, nil
}

func countInPairs(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	if size, ok := state["size"].(float64); ok {
		state["size"] = size * 2
	}
	return state, nil
}

func withRefs(a arg, value any) any {
	if a.nested == nil {
		return value
	}
	blocks, ok := value.([]any)
	if !ok {
		blocks = value.(*schema.Set).List()
	}
	for _, block := range blocks {
		values, _ := block.(map[string]any)
		for name, inner := range values {
			values[name] = withRefs(a.nested[name], inner)
		}
		if _, ok := values["ref"]; ok {
			values["ref"] = refOf(int64(values["port"].(int)), values["note"].(string))
		}
	}
	return blocks
}

var oldTypes = map[string]schema.ValueType{
	"string":     schema.TypeString,
	"bool":       schema.TypeBool,
	"int":        schema.TypeInt,
	"float":      schema.TypeFloat,
	"list":       schema.TypeList,
	"set":        schema.TypeSet,
	"map":        schema.TypeMap,
	"list block": schema.TypeList,
	"set block":  schema.TypeSet,
}

func oldSchema(arguments args) map[string]*schema.Schema {
	result := map[string]*schema.Schema{}
	for name, a := range arguments {
		s := &schema.Schema{
			Type:      oldTypes[a.kind],
			Required:  a.required,
			Optional:  !a.required && !a.readOnly,
			Computed:  a.computed || a.readOnly,
			WriteOnly: a.writeOnly,
			ForceNew:  a.forceNew,
			Default:   a.byDefault,
		}
		switch a.kind {
		case "list", "set", "map":
			s.Elem = &schema.Schema{Type: schema.TypeString}
		case "list block", "set block":
			s.Elem = &schema.Resource{Schema: oldSchema(a.nested)}
		}
		if a.suppress != nil {
			s.DiffSuppressFunc = func(_, stored, configured string, _ *schema.ResourceData) bool { return a.suppress(stored, configured) }
		}
		if a.stateFunc != nil {
			s.StateFunc = func(value any) string { return a.stateFunc(value.(string)) }
		}
		result[name] = s
	}
	return result
}
