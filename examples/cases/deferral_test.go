package cases

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/providermux/providermux/examples/internal/halves"
)

// lending returns a pair in which one half has the provider block and defers on request. The
// other is careless: it takes the client for granted. Both have a resource unless bare is set.
func lending(borrower string, defers, bare bool, behave halves.Behaviour) halves.Pair {
	var client *string
	configure := func(allowed bool) (deferred bool) {
		if client = new(string); defers && allowed {
			client = nil
		}
		return client == nil
	}
	sdkHalf := withResource("files_sdkv2", halves.SDKThing(behave))
	framework := halves.Framework{Types: []func() resource.Resource{halves.FrameworkThing("files_framework", behave)}}

	if borrower == "framework" {
		sdkHalf.Schema = arguments{"region": text()}
		sdkHalf.ConfigureProvider = func(_ context.Context, req sdk.ConfigureProviderRequest, resp *sdk.ConfigureProviderResponse) {
			if configure(req.DeferralAllowed) {
				resp.Deferred = &sdk.Deferred{Reason: sdk.DeferredReasonProviderConfigUnknown}
			}
		}
		framework.OnConfigure = func(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
			resp.ResourceData = *client
		}
	} else {
		framework.Block = schema.Schema{Attributes: attributes{"region": schema.StringAttribute{Optional: true}}}
		framework.OnConfigure = func(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
			if configure(req.ClientCapabilities.DeferralAllowed) {
				resp.Deferred = &provider.Deferred{Reason: provider.DeferredReasonProviderConfigUnknown}
			}
		}
		sdkHalf.ConfigureContextFunc = func(context.Context, *sdk.ResourceData) (any, diag.Diagnostics) { return *client, nil }
	}
	if bare {
		framework.Types = nil
	}
	return halves.Pair{SDK: sdkHalf, Framework: framework, Borrower: borrower}
}

// A selfDeferring resource defers its own plans.
type selfDeferring struct {
	resource.Resource
	reason     resource.DeferredReason
	regardless bool // it does so even where the request does not allow it
}

func (r selfDeferring) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	r.Resource.Metadata(ctx, req, resp)
	resp.ResourceBehavior.ProviderDeferred.EnablePlanModification = true
}

func (r selfDeferring) ModifyPlan(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if r.regardless || req.ClientCapabilities.DeferralAllowed {
		resp.Deferred = &resource.Deferred{Reason: r.reason}
	}
}

func (r selfDeferring) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if r.regardless || req.ClientCapabilities.DeferralAllowed {
		resp.Deferred = &resource.Deferred{Reason: r.reason}
	}
}

func TestResourcesOwnDeferralIsNotTheProviders(t *testing.T) {
	behave := func(context.Context, string, string, string) error { return nil }
	for name, own := range map[string]selfDeferring{
		"an absent prerequisite":              {reason: resource.DeferredReasonAbsentPrereq},
		"an unknown argument":                 {reason: resource.DeferredReasonResourceConfigUnknown},
		"the reason that a provider gives":    {reason: resource.DeferredReasonProviderConfigUnknown},
		"an absent prerequisite, not allowed": {reason: resource.DeferredReasonAbsentPrereq, regardless: true},
		"an unknown argument, not allowed":    {reason: resource.DeferredReasonResourceConfigUnknown, regardless: true},
	} {
		own.Resource = halves.FrameworkThing("files_framework", behave)()
		for _, providerDefers := range []bool{false, true} {
			pair := func() halves.Pair {
				p := lending("sdkv2", providerDefers, false, behave)
				framework := p.Framework.(halves.Framework)
				framework.Types = []func() resource.Resource{func() resource.Resource { return own }}
				p.Framework = framework
				return p
			}
			t.Run(fmt.Sprintf("%s, the provider defers: %t", name, providerDefers), func(t *testing.T) {
				eachWay(t, "56", pair, func(t *testing.T, s server, _ bool) {
					configured := send(t, s, "ConfigureProvider", "", object{"Config": object{"region": "north"}})
					if configured.Failure() != "" {
						t.Fatal(configured.Failure())
					}
					thing := object{"id": "it", "name": "it", "mode": nil, "timeouts": nil}
					read := send(t, s, "ReadResource", "files_sdkv2", object{"CurrentState": thing})
					deferred := read.Fields["Deferred.Reason"] == "PROVIDER_CONFIG_UNKNOWN"
					if deferred != providerDefers || read.Failure() != "" {
						t.Errorf("the borrower's read gave %v, want deferred to be %t", read.Fields, providerDefers)
					}
				})
			})
		}
	}
}

// None of the CLIs that the tests run allows a deferral, so this plays one that does.
func TestMuxDefersForABorrower(t *testing.T) {
	unknown := msgpack.RawMessage{0xd4, 0, 0}
	for name, test := range map[string]struct {
		borrower     string
		region       any
		defers, bare bool
	}{
		"SDKv2 defers":                     {borrower: "framework", region: unknown, defers: true},
		"SDKv2 defers for its own reasons": {borrower: "framework", region: "north", defers: true},
		"SDKv2 carries on":                 {borrower: "framework", region: unknown},
		"the framework defers":             {borrower: "sdkv2", region: "north", defers: true},
		"the framework carries on":         {borrower: "sdkv2", region: unknown},
		"one without resources defers":     {borrower: "sdkv2", region: unknown, defers: true, bare: true},
		"one without resources carries on": {borrower: "sdkv2", region: "north", bare: true},
	} {
		t.Run(name, func(t *testing.T) {
			behave := func(ctx context.Context, operation, name, _ string) error {
				if test.defers || name != "it" {
					t.Errorf("provider code was run to %s %q", operation, name)
				}
				return ctx.Err()
			}
			thing := object{"name": "it", "mode": nil}
			if test.borrower == "sdkv2" {
				thing["id"], thing["timeouts"] = "it", nil
			}
			eachWay(t, "56", func() halves.Pair { return lending(test.borrower, test.defers, test.bare, behave) }, func(t *testing.T, s server, _ bool) {
				if o := send(t, s, "ConfigureProvider", "", object{"Config": object{"region": test.region}}); o.Failure() != "" {
					t.Fatal(o.Failure())
				}
				for rpc, values := range map[string]object{
					"ReadResource":       {"CurrentState": thing},
					"PlanResourceChange": {"PriorState": nil, "Config": thing, "ProposedNewState": thing},
				} {
					o := send(t, s, rpc, "files_"+test.borrower, values)
					if deferred := o.Fields["Deferred.Reason"] == "PROVIDER_CONFIG_UNKNOWN"; deferred != test.defers || o.Failure() != "" {
						t.Errorf("%s: got %v, want deferred to be %t", rpc, o.Fields, test.defers)
					}
				}
			})
		})
	}
}
