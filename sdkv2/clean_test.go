package sdkv2_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

// account is a resource whose Read sets write-only values, at three depths. It also has
// ordinary values under the same names.
func account() *schema.Resource {
	writeOnly := &schema.Schema{Type: schema.TypeString, Optional: true, WriteOnly: true}
	block := func(typ schema.ValueType, inner arguments) *schema.Schema {
		return &schema.Schema{Type: typ, Optional: true, Elem: &schema.Resource{Schema: inner}}
	}
	r := thing()
	r.Timeouts = &schema.ResourceTimeout{Create: schema.DefaultTimeout(time.Minute)}
	r.Schema = arguments{
		"password": writeOnly,
		"labels":   {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"hint":     block(schema.TypeSet, arguments{"password": optional()}),
		"unused":   block(schema.TypeList, arguments{"password": writeOnly}),
		"login": block(schema.TypeList, arguments{
			"user":     optional(),
			"password": writeOnly,
			"backup":   block(schema.TypeList, arguments{"password": writeOnly}),
		}),
	}
	r.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		type values = map[string]any
		login := values{"user": "kept", "password": "secret", "backup": []any{values{"password": "secret"}}}
		return diag.FromErr(errors.Join(
			must(d.Identity()).Set("key", "it"),
			d.Set("password", "secret"),
			d.Set("labels", values{"password": "kept"}),
			d.Set("hint", []any{values{"password": "kept"}}),
			d.Set("login", []any{login, login}),
		))
	}
	return r
}

func TestListResultIsCleanedAsAReadIs(t *testing.T) {
	list := &sdkv2.List{Find: func(ctx context.Context, q sdkv2.Query, yield func(*schema.ResourceData) bool) diag.Diagnostics {
		d := q.NewData()
		d.SetId("it")
		diagnostics := account().ReadContext(ctx, d, q.Meta)
		yield(d)
		return diagnostics
	}}
	server := sdkv2.Server(&schema.Provider{}, sdkv2.Types{
		Resources:     constructors{"t_account": account},
		ListResources: map[string]func() *sdkv2.List{"t_account": func() *sdkv2.List { return list }},
	})().(tfprotov5.ProviderServerWithListResource) //nolint:staticcheck // it has both interfaces
	s := schemasOf(t, server).ResourceSchemas["t_account"]

	stream := must(server.ListResource(t.Context(), &tfprotov5.ListResourceRequest{TypeName: "t_account", IncludeResource: true}))
	results := slices.Collect(stream.Results)
	if len(results) != 1 || results[0].Resource == nil {
		t.Fatalf("got %+v, want one object", results)
	}
	got := must(results[0].Resource.Unmarshal(s.ValueType()))
	if strings.Contains(got.String(), "secret") || strings.Count(got.String(), "kept") != 4 {
		t.Errorf("got %s, want every value but the write-only ones", got)
	}

	read := must(server.ReadResource(t.Context(), &tfprotov5.ReadResourceRequest{TypeName: "t_account", CurrentState: object(s, map[string]string{"id": "it"})}))
	want := must(read.NewState.Unmarshal(s.ValueType()))
	if !got.Equal(want) {
		t.Errorf("the list gave\n%s\nand a Read gave\n%s", got, want)
	}
}
