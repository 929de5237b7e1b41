package cases

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	framework "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/examples/internal/ports"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf5muxserver"
)

// withNonces gives both sides a value that is new on every read, and a salt that is new on every import.
var withNonces = ports.Case{
	Old: func(o *ports.Old) {
		o.Schema["nonce"], o.Schema["salt"] = &sdk.Schema{Type: sdk.TypeString, Computed: true}, &sdk.Schema{Type: sdk.TypeString, Computed: true}
		o.OnRead = func(d *sdk.ResourceData, _ *ports.Backend) error { return d.Set("nonce", rand.Text()) }
		o.Importer.StateContext = func(_ context.Context, d *sdk.ResourceData, _ any) ([]*sdk.ResourceData, error) {
			return []*sdk.ResourceData{d}, d.Set("salt", rand.Text())
		}
	},
	Port: func(p *ports.Port, _ bool) {
		p.Attributes["nonce"] = schema.StringAttribute{Computed: true}
		p.Attributes["salt"] = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
		p.OnRead = func(ctx context.Context, _ *ports.Backend, _ framework.ReadRequest, resp *framework.ReadResponse) {
			if !resp.State.Raw.IsNull() {
				resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("nonce"), rand.Text())...)
			}
		}
	},
}

// withPurge adds an argument that the backend does not store, and that the old importer sets to false.
func withPurge(oldDefault any, ported schema.BoolAttribute) ports.Case {
	return ports.Case{
		Old: func(o *ports.Old) {
			o.Schema["text"].Sensitive = true
			o.Schema["purge"] = &sdk.Schema{Type: sdk.TypeBool, Optional: true, Default: oldDefault}
			o.Importer.StateContext = func(_ context.Context, d *sdk.ResourceData, _ any) ([]*sdk.ResourceData, error) {
				return []*sdk.ResourceData{d}, d.Set("purge", false)
			}
		},
		Port: func(p *ports.Port, _ bool) { p.Attributes["purge"] = ported },
	}
}

// onPlan gives the port a ModifyPlan, and makes the text sensitive on the old side alone.
func onPlan(do func(text string, resp *framework.ModifyPlanResponse)) ports.Case {
	return ports.Case{
		Old: func(o *ports.Old) { o.Schema["text"].Sensitive = true },
		Port: func(p *ports.Port, _ bool) {
			p.OnPlan = func(ctx context.Context, _ *ports.Backend, req framework.ModifyPlanRequest, resp *framework.ModifyPlanResponse) {
				var text types.String
				if req.Config.GetAttribute(ctx, path.Root("text"), &text); !text.IsNull() {
					do(text.ValueString(), resp)
				}
			}
		},
	}
}

// The subtests run in parallel, and each must hear only of its own port.
func TestShadow(t *testing.T) {
	cli.EachForPluginTesting(t, func(t *testing.T) {
		for name, test := range map[string]struct {
			port    ports.Case
			accept  []string
			failure string
		}{
			"values that differ every time": {port: withNonces},
			"an error that quotes a secret": {failure: "Too Weak: (sensitive value)", port: onPlan(func(text string, resp *framework.ModifyPlanResponse) {
				resp.Diagnostics.AddError("Too Weak", text)
			})},
			"a long text with a secret in it": {failure: "characters)", port: onPlan(func(text string, resp *framework.ModifyPlanResponse) {
				resp.Diagnostics.AddError("Unreachable", fmt.Sprintf("%q", strings.Repeat("a", 33)+text+strings.Repeat("z", 80)))
			})},
			"an import that leaves out a default": {
				failure: "in place: null -> false",
				port:    withPurge(false, schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(false)}),
			},
			"an import that leaves out what is not set": {port: withPurge(nil, schema.BoolAttribute{Optional: true})},
			"a panic":             {failure: "panicked", port: onPlan(func(text string, _ *framework.ModifyPlanResponse) { panic(text) })},
			"an accepted code":    {port: ports.Cases["has no import"], accept: []string{"import-fails"}},
			"an accepted path":    {port: ports.Cases["plans null for an empty string"], accept: []string{"topic"}},
			"an accepted finding": {port: ports.Cases["plans null for an empty string"], accept: []string{"action-differs:topic"}},
		} {
			t.Run(name, func(t *testing.T) {
				r := &recorder{TB: t}
				t.Cleanup(func() { // runs after Shadow's own
					if r.want(test.failure, ""); strings.Contains(strings.ToLower(fmt.Sprint(r.failures, r.notes)), "hunter") {
						t.Errorf("a sensitive value shows: %s %s", r.failures, r.notes)
					}
				})
				shadowALifecycle(t, r, test.port, test.accept)
			})
		}
	})
}

func shadowALifecycle(t *testing.T, r *recorder, port ports.Case, accept []string) {
	t.Helper()
	var appliedByPort atomic.Bool
	dir := t.TempDir()
	name := newPrefix().typeOf("thing")
	newServer := func() (*tf5muxserver.Server, error) {
		pair := ports.Together(map[string]ports.Case{name: port}, dir, true)
		pair.Options.Migrations[0].Accept = accept
		pair.Options.Interceptors = []mux.Interceptor{func(ctx context.Context, call mux.Call, next func(context.Context) error) error {
			appliedByPort.CompareAndSwap(false, call.RPC == "ApplyResourceChange" && call.Member == "framework")
			return next(ctx)
		}}
		return pair.V5()
	}
	const config = "resource %q \"it\" {\n name = \"it\"\n text = %q\n}"
	resource.ParallelTest(t, resource.TestCase{
		ProtoV5ProviderFactories: muxtest.V5Factories("files", muxtest.Shadow(r, newServer)),
		Steps: []resource.TestStep{
			{Config: fmt.Sprintf(config, name, "hunter2")},
			{Config: fmt.Sprintf(config, name, "hunter3"), Check: resource.TestCheckResourceAttr(name+".it", "topic", "")},
			{ResourceName: name + ".it", ImportState: true},
		},
	})
	if appliedByPort.Load() {
		t.Error("the port applied")
	}
}
