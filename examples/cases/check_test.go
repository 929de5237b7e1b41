package cases

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/examples/internal/ports"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf5to6server"
	"github.com/providermux/providermux/tf6muxserver"
)

// recorder collects failures and notes in place of reporting them.
type recorder struct {
	testing.TB
	failures, notes []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) Logf(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

// want checks that there is one failure or none, and a note. An empty part means none.
func (r *recorder) want(failure, note string) {
	r.Helper()
	if len(r.failures) != min(1, len(failure)) || !strings.Contains(strings.Join(r.failures, ""), failure) {
		r.TB.Errorf("want a failure with %q, got:\n%s", failure, strings.Join(r.failures, "\n---\n"))
	}
	if !strings.Contains(strings.Join(r.notes, ""), note) {
		r.TB.Errorf("want a note with %q, got:\n%s", note, strings.Join(r.notes, "\n---\n"))
	}
}

func tokenPair(fallback any) halves.Pair {
	arguments, block := halves.TokenBlocks()
	arguments["token"].DefaultFunc = sdk.EnvDefaultFunc(halves.TokenEnv, fallback)
	return halves.Pair{SDK: &sdk.Provider{Schema: arguments}, Framework: halves.Framework{Block: block}}
}

// leftover is a provider that has given up its block, and still validates it.
type leftover struct{ halves.Framework }

func (leftover) ValidateConfig(ctx context.Context, req provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse) {
	var region types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("region"), &region)...)
}

func leftoverPair() halves.Pair {
	return halves.Pair{SDK: &sdk.Provider{Schema: arguments{"region": text()}}, Framework: leftover{}, Borrower: "framework"}
}

// changing returns a faulty port, with something more changed.
func changing(kind string, change func(*ports.Case)) func() halves.Pair {
	c := ports.Cases[kind]
	change(&c)
	return func() halves.Pair { return c.Pair("", true) }
}

func accepting(kind string, accept ...string) func() halves.Pair {
	return func() halves.Pair {
		pair := ports.Cases[kind].Pair("", true)
		pair.Options.Migrations[0].Accept = accept
		return pair
	}
}

var plansWithClient = changing("", func(c *ports.Case) {
	c.Port = func(p *ports.Port, _ bool) {
		p.OnPlan = func(_ context.Context, backend *ports.Backend, _ resource.ModifyPlanRequest, _ *resource.ModifyPlanResponse) {
			_ = backend.Path("any")
		}
	}
})

func TestCheck(t *testing.T) {
	computed := arguments{"status": {Type: sdk.TypeList, Computed: true, Elem: &sdk.Resource{Schema: arguments{"phase": {Type: sdk.TypeString, Computed: true}}}}}
	phases := types.ObjectType{}.WithAttributeTypes(map[string]attr.Type{"phase": types.StringType})

	for name, test := range map[string]struct {
		newPair       func() halves.Pair
		token         string // the variable that Check is not told about
		failure, note string
	}{
		"a DefaultFunc whose variable is set": {
			newPair: func() halves.Pair { return tokenPair(nil) }, token: "set", failure: "token is Required and has a DefaultFunc",
		},
		"a DefaultFunc whose variable is unset": {
			failure: "update.server is Required and has a DefaultFunc",
			newPair: func() halves.Pair {
				arguments, block := halves.UpdateBlocks()
				delete(arguments["update"].Elem.(*sdk.Resource).Schema, "gssapi")
				delete(block.Blocks["update"].(schema.ListNestedBlock).NestedObject.Blocks, "gssapi")
				return halves.Pair{SDK: &sdk.Provider{Schema: arguments}, Framework: halves.Framework{Block: block}}
			},
		},
		"a DefaultFunc with a fallback": {newPair: func() halves.Pair { return tokenPair("anonymous") }},
		"a leftover ValidateConfig":     {newPair: leftoverPair, failure: `"framework", which is marked WithoutConfig`},
		"a description that SDKv2 cannot give": {note: "description", newPair: func() halves.Pair {
			return halves.Pair{SDK: &sdk.Provider{}, Framework: halves.Framework{Block: schema.Schema{Description: "Manages files."}}}
		}},
		"a computed block as a list of objects": {newPair: migratingPair(computed, resourceschema.Schema{
			Attributes: map[string]resourceschema.Attribute{"status": resourceschema.ListAttribute{Computed: true, ElementType: phases}},
		})},
		"a computed block as a block": {failure: `status: list(object({phase = string})) in "sdkv2"`, newPair: migratingPair(computed, resourceschema.Schema{
			Attributes: map[string]resourceschema.Attribute{}, Blocks: map[string]resourceschema.Block{"status": resourceschema.ListNestedBlock{}},
		})},
		"an accepted path":     {newPair: accepting("lost a ForceNew", " Topic ")},
		"an accepted code":     {newPair: accepting("has no import", "import-fails")},
		"another accepted one": {newPair: accepting("lost a ForceNew", "text", "action-differs"), failure: "differs, in topic"},
		"a misspelled path":    {newPair: accepting("adds an argument", "teir"), failure: `accepts "teir"`},
		"a raised version":     {newPair: accepting("has an upgrader that forgets", "tier"), note: "cannot be rolled back"},
		"a bound that depends on another argument": {newPair: changing("lost a validator", func(c *ports.Case) {
			correct := c.Port
			c.Port = func(p *ports.Port, _ bool) {
				correct(p, false)
				inRange := p.OnValidate
				p.OnValidate = func(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
					var port types.Int64
					var topic types.String
					req.Config.GetAttribute(ctx, path.Root("topic"), &topic)
					if req.Config.GetAttribute(ctx, path.Root("port"), &port); port.ValueInt64() == 65535 && !topic.IsNull() {
						resp.Diagnostics.AddAttributeError(path.Root("port"), "Reserved", "The API has always refused this.")
					}
					inRange(ctx, req, resp)
				}
			}
		})},
		"a lost MaxItems":                     {note: "MaxItems was not ported", newPair: func() halves.Pair { return ports.Cases["has a single block for a list"].Pair("", false) }},
		"what only Read can confirm":          {newPair: accepting("stores an empty string against null"), note: `in place: "" -> null`},
		"an accepted finding":                 {newPair: accepting("lost a ForceNew", "action-differs:topic")},
		"another finding at an accepted path": {newPair: accepting("lost a ForceNew", "validation-differs:topic"), failure: `add "action-differs:topic"`},
		"no plan, which is accepted": {newPair: func() halves.Pair {
			pair := plansWithClient()
			pair.Options.Migrations[0].Accept = []string{"not-tried"}
			return pair
		}},
		"a default of the empty value": {note: `null -> ""`, newPair: changing("", func(c *ports.Case) {
			c.Port = func(p *ports.Port, _ bool) {
				p.Attributes["topic"] = resourceschema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString(""), PlanModifiers: replaces}
			}
		})},
		"a port that plans with its client": {failure: `No plan of the resource "files_thing" could be compared`, newPair: plansWithClient},
		"an old one that plans with its client": {failure: "the old implementation fails, and may need its client", newPair: changing("", func(c *ports.Case) {
			c.Old = func(o *ports.Old) {
				o.CustomizeDiff = func(_ context.Context, _ *sdk.ResourceDiff, meta any) error {
					_, err := meta.(*ports.Backend).Get("any")
					return err
				}
			}
		})},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(halves.TokenEnv, test.token)
			v5, v6 := &recorder{TB: t}, &recorder{TB: t}
			muxtest.Check(v5, func() (*tf5muxserver.Server, error) { return test.newPair().V5() })
			muxtest.Check(v6, func() (*tf6muxserver.Server, error) { return test.newPair().V6() })
			v5.want(test.failure, test.note)
			v6.want(test.failure, test.note)
		})
	}
}

func TestCheckFindsADefaultFuncThroughNewMuxServer(t *testing.T) {
	t.Setenv(halves.TokenEnv, "set")
	r := &recorder{TB: t}
	muxtest.Check(r, func() (*tf6muxserver.Server, error) {
		pair := tokenPair(nil)
		upgraded := must(tf5to6server.UpgradeServer(t.Context(), pair.SDK.GRPCProvider))
		return tf6muxserver.NewMuxServer(t.Context(), func() tfprotov6.ProviderServer { return upgraded }, providerserver.NewProtocol6(pair.Framework))
	})
	r.want("token is Required and has a DefaultFunc", "")
}

func TestLeftoverValidationIsExplainedAtRunTime(t *testing.T) {
	eachWay(t, "56", leftoverPair, func(t *testing.T, s server, _ bool) {
		o := send(t, s, "ValidateProviderConfig", "", object{"Config": object{"region": "north"}})
		wantText(t, o.Failure(), `"framework", which is marked WithoutConfig`, "ValidateConfig")
	})
}

func TestValidateGivesTheErrorFirst(t *testing.T) {
	pair := ports.Cases["made an argument read-only"].Pair("", true)
	described := pair.Framework.(halves.Framework)
	pair.SDK.Schema, described.Block.Attributes = arguments{"x": text()}, attributes{"x": schema.StringAttribute{Optional: true, Description: "Only here."}}
	pair.Framework = described
	err := must(pair.V6()).Validate(t.Context())

	var all mux.Findings
	var conflict *mux.Conflict
	if !errors.As(err, &all) || len(all) != 2 || all[0].Code != mux.CodeSchemaChange || all[0].Member != "framework" || all[1].Severity != mux.SeverityWarning {
		t.Errorf("got %v, want the error and then the warning", err)
	}
	if !errors.As(err, &conflict) || conflict.Warning() {
		t.Errorf("errors.As gives %v, want the error", conflict)
	}
}

// BenchmarkCheck shows that the time is in step with the number of attributes.
func BenchmarkCheck(b *testing.B) {
	for _, count := range []int{10, 100, 200, 400} {
		old, ported := arguments{}, map[string]resourceschema.Attribute{}
		for i := range count {
			name := fmt.Sprint("argument_", i)
			old[name], ported[name] = text(), resourceschema.StringAttribute{Optional: true}
			if i%4 == 0 {
				old[name] = &sdk.Schema{Type: sdk.TypeString, Required: true, ForceNew: true}
				ported[name] = resourceschema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
			}
		}
		newPair := migratingPair(old, resourceschema.Schema{Attributes: ported})
		b.Run(fmt.Sprint(count, " attributes"), func(b *testing.B) {
			for b.Loop() {
				muxtest.Check(&recorder{TB: b}, func() (*tf6muxserver.Server, error) { return newPair().V6() })
			}
		})
	}
}
