package sdkv2_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

// things finds three, and is careless: it goes on when it is told to stop.
func things() *sdkv2.List {
	return &sdkv2.List{
		Schema:      arguments{"prefix": {Type: schema.TypeString, Optional: true, Default: "thing"}},
		DisplayName: func(d *schema.ResourceData) string { return d.Get("name").(string) },
		Find: func(ctx context.Context, q sdkv2.Query, yield func(*schema.ResourceData) bool) diag.Diagnostics {
			prefix := q.Config.Get("prefix").(string)
			yield(q.NewData()) // one that is gone
			for i := range 3 {
				d := q.NewData()
				if d.SetId("it"); prefix != "anonymous" {
					trace(ctx, d, q.Meta)
				}
				_ = d.Set("name", fmt.Sprint(prefix, i))
				if yield(d); prefix == "broken" {
					return diag.Errorf("the backend broke")
				}
			}
			return nil
		},
	}
}

func listing(list func() *sdkv2.List, name string) tfprotov5.ProviderServerWithListResource { //nolint:staticcheck // it has both interfaces
	f := newFixture()
	f.SetMeta("the client")
	f.types.ListResources = map[string]func() *sdkv2.List{name: list}
	return f.lazy().(tfprotov5.ProviderServerWithListResource) //nolint:staticcheck // as above
}

func TestList(t *testing.T) {
	for name, test := range map[string]struct {
		prefix          string // none leaves the config block out
		limit           int64
		includeResource bool
		readAtMost      int
		want            []string
	}{
		"no config block":       {want: []string{"thing0", "thing1", "thing2"}},
		"a limit":               {prefix: "a", limit: 2, want: []string{"a0", "a1"}},
		"with the resource":     {prefix: "a", limit: 1, includeResource: true, want: []string{"a0"}},
		"a consumer that stops": {prefix: "broken", readAtMost: 1, want: []string{"broken0"}},
		"an error halfway":      {prefix: "broken", want: []string{"broken0", "the backend broke: \n"}},
		"no identity":           {prefix: "anonymous", want: []string{"the list resource t_thing yielded an object without its identity: \n"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { // which fails if a goroutine is left behind
				server := listing(things, "t_thing")
				schemas := schemasOf(t, server)
				req := &tfprotov5.ListResourceRequest{TypeName: "t_thing", Limit: test.limit, IncludeResource: test.includeResource}
				if req.Config = (&tfprotov5.DynamicValue{MsgPack: []byte{0xc0}}); test.prefix != "" {
					req.Config = object(schemas.ListResourceSchemas["t_thing"], map[string]string{"prefix": test.prefix})
				}

				var got []string
				for result := range must(server.ListResource(t.Context(), req)).Results {
					got = append(got, result.DisplayName+errorText(result.Diagnostics))
					checkResult(t, result, schemas.ResourceSchemas["t_thing"], test.includeResource)
					if len(got) == test.readAtMost {
						break
					}
				}
				if !slices.Equal(got, test.want) {
					t.Errorf("got %q, want %q", got, test.want)
				}
			})
		})
	}
}

func checkResult(t *testing.T, result tfprotov5.ListResourceResult, s *tfprotov5.Schema, includeResource bool) {
	t.Helper()
	switch {
	case result.Diagnostics != nil:
	case result.Identity == nil || (result.Resource != nil) != includeResource:
		t.Errorf("got %+v", result)
	case includeResource && !strings.Contains(must(result.Resource.Unmarshal(s.ValueType())).String(), "the client"):
		t.Errorf("got the state %q", result.Resource.MsgPack)
	}
}

func TestValidateList(t *testing.T) {
	with := func(change func(*sdkv2.List)) func() *sdkv2.List {
		return func() *sdkv2.List {
			list := things()
			change(list)
			return list
		}
	}
	for name, test := range map[string]struct {
		list           func() *sdkv2.List
		typeName, want string
	}{
		"a sound one":        {list: things, typeName: "t_thing"},
		"a missing argument": {list: with(func(l *sdkv2.List) { l.Schema["zone"] = &schema.Schema{Type: schema.TypeString, Required: true} }), typeName: "t_thing", want: `"zone" is required`},
		"an optional block": {list: with(func(l *sdkv2.List) {
			l.Schema["filter"] = &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: part()}
		}), typeName: "t_thing"},
		"no Find":             {list: with(func(l *sdkv2.List) { l.Find = nil }), typeName: "t_thing", want: "no Find function"},
		"a resource lacks it": {list: things, typeName: "t_part", want: "list resource t_part: this server has no resource of that name with an Identity"},
		"no resource":         {list: things, typeName: "t_none", want: "no resource of that name"},
	} {
		resp := must(listing(test.list, test.typeName).ValidateListResourceConfig(t.Context(), &tfprotov5.ValidateListResourceConfigRequest{TypeName: test.typeName}))
		if said := errorText(resp.Diagnostics); !strings.Contains(said, test.want) || (said == "") != (test.want == "") {
			t.Errorf("%s: got %q, want %q", name, said, test.want)
		}
	}
}
