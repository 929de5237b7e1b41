package main

// Scenarios in which each half has one resource, files_sdk or files_framework.
// They tell the test what happens through files in the working directory.

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"
	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/mux"
)

func things(behave halves.Behaviour, arguments halves.Arguments, framework halves.Framework) halves.Pair {
	framework.Types = append(framework.Types, halves.FrameworkThing("files_framework", behave))
	return halves.Pair{
		SDK:       &sdk.Provider{Schema: arguments, ResourcesMap: map[string]*sdk.Resource{"files_sdk": halves.SDKThing(behave)}},
		Framework: framework,
	}
}

func nothing(context.Context, string, string, string) error { return nil }

func tell(name string, content ...any) {
	if err := os.WriteFile(name, fmt.Append(nil, content...), 0o600); err != nil {
		log.Fatal(err)
	}
}

// await waits until that many files match a pattern.
func await(pattern string, count int) error {
	for range 3000 {
		if matches, _ := filepath.Glob(pattern); len(matches) >= count {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return errors.New("gave up waiting for " + pattern)
}

func faults() halves.Pair {
	pair := things(misbehave, nil, halves.Framework{})
	pair.Options.Renames = map[string]string{"files_gone": "files_sdk", "files_sdk": "files_framework"}
	if os.Getenv("TEST_OLD_RELEASE") != "" {
		pair.SDK.ResourcesMap["files_gone"] = halves.SDKThing(misbehave)
	}
	slots := make(chan struct{}, 2)
	pair.Options.Interceptors = []mux.Interceptor{func(ctx context.Context, call mux.Call, next func(context.Context) error) error {
		if call.RPC == os.Getenv("TEST_REFUSE") {
			return errors.New("as the test asked")
		}
		if os.Getenv("TEST_TWO_AT_A_TIME") != "" {
			slots <- struct{}{}
			defer func() { <-slots }()
		}
		return next(ctx)
	}}
	return pair
}

func misbehave(ctx context.Context, operation, name, mode string) error {
	switch operation + " " + mode {
	case "create slow": // in flight until well after the panic
		tell(name + ".started")
		defer time.Sleep(300 * time.Millisecond)
		return await("panicked", 1)
	case "create panic":
		if err := await("*.started", 8); err != nil {
			return err
		}
		tell("panicked")
		panic("kaboom")
	case "update panic", "delete panic-on-delete":
		panic("kaboom")
	case "create hang":
		tell(name + ".started")
		<-ctx.Done()
		tell(name + ".stopped")
	}
	return nil
}

// copies serves two copies of a provider block, with the fix that TEST_FIX names.
func copies(arguments halves.Arguments, block schema.Schema) halves.Pair {
	fix := os.Getenv("TEST_FIX")
	if fix == "WithoutConfig" {
		block = schema.Schema{}
	}
	pair := things(nothing, arguments, halves.Framework{Block: block})
	if pair.Options.MergeProviderSchemas = fix == "MergeProviderSchemas"; fix == "WithoutConfig" {
		pair.Borrower = "framework"
	}
	return pair
}

// merged gives each half arguments of its own, at the top and in a shared block.
func merged() halves.Pair {
	text := &sdk.Schema{Type: sdk.TypeString, Optional: true}
	endpoint := schema.NestedAttributeObject{Attributes: halves.Attributes{"url": schema.StringAttribute{Required: true}}}
	retry := schema.NestedBlockObject{Attributes: halves.Attributes{"backoff": schema.StringAttribute{Optional: true}}}
	pair := things(nothing, halves.Arguments{"region": text, "retry": halves.ListBlock(halves.Arguments{"limit": text})}, halves.Framework{
		Block: schema.Schema{
			Attributes: halves.Attributes{"endpoints": schema.MapNestedAttribute{Optional: true, NestedObject: endpoint}},
			Blocks:     map[string]schema.Block{"retry": schema.ListNestedBlock{NestedObject: retry}},
		},
		OnConfigure: func(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
			if !req.Config.Raw.IsFullyKnown() {
				tell("framework.unknown", req.Config.Raw)
			}
			if tell("framework.config", req.Config.Raw); strings.Contains(req.Config.Raw.String(), "wrong") {
				resp.Diagnostics.AddAttributeError(path.Root("retry").AtListIndex(1).AtName("backoff"), "Bad Backoff", "")
			}
		},
	})
	pair.SDK.ConfigureContextFunc = func(_ context.Context, d *sdk.ResourceData) (any, sdkdiag.Diagnostics) {
		tell("sdk.config", d.Get("region"), d.Get("retry"))
		return nil, nil
	}
	pair.Options.MergeProviderSchemas = true
	return pair
}

// frameworkDeclares has the SDKv2 half borrow from the framework half.
func frameworkDeclares() halves.Pair {
	var account types.String
	pair := things(nothing, nil, halves.Framework{
		Block: schema.Schema{Attributes: halves.Attributes{"account": schema.StringAttribute{Required: true}}},
		OnConfigure: func(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
			resp.Diagnostics = req.Config.GetAttribute(ctx, path.Root("account"), &account)
		},
	})
	var borrowed string
	pair.SDK.ConfigureContextFunc = func(context.Context, *sdk.ResourceData) (any, sdkdiag.Diagnostics) {
		borrowed = account.ValueString()
		return nil, nil
	}
	pair.SDK.ResourcesMap["files_sdk"] = halves.SDKThing(func(_ context.Context, _, name, _ string) error {
		tell(name+".account", borrowed)
		return nil
	})
	pair.Borrower = "sdkv2"
	return pair
}

// meta gives the framework half a provider_meta block, which the other lacks.
func meta() halves.Pair {
	pair := things(nothing, nil, halves.Framework{})
	framework := pair.Framework.(halves.Framework)
	framework.Types[0] = func() resource.Resource { return metaReader{halves.FrameworkThing("files_framework", nothing)()} }
	pair.Framework = halves.WithMeta{Framework: framework}
	return pair
}

type metaReader struct{ resource.Resource }

func (r metaReader) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	tell("meta", req.ProviderMeta.Raw)
	resp.State.Raw = req.Plan.Raw
}

func (metaReader) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

// legacy has an SDKv2 resource that stores zero values for its unset arguments.
func legacy() halves.Pair {
	store := func(_ context.Context, d *sdk.ResourceData, _ any) sdkdiag.Diagnostics {
		d.SetId("id")
		return sdkdiag.FromErr(errors.Join(d.Set("text", ""), d.Set("number", 0), d.Set("flag", false)))
	}
	pair := things(nothing, nil, halves.Framework{})
	pair.SDK.ResourcesMap["files_legacy"] = &sdk.Resource{
		Schema: halves.Arguments{
			"text":   {Type: sdk.TypeString, Optional: true},
			"number": {Type: sdk.TypeInt, Optional: true},
			"flag":   {Type: sdk.TypeBool, Optional: true},
		},
		CreateContext: store, ReadContext: store, UpdateContext: store, DeleteContext: sdk.NoopContext,
	}
	return pair
}

// logs writes in every way that a provider can, and starts a program.
func logs() halves.Pair {
	return things(func(ctx context.Context, _, name, _ string) error {
		tflog.Trace(ctx, "own trace line of "+name)
		log.Print("[DEBUG] standard line of " + name)
		for _, subsystem := range []string{"helper_schema", "framework"} {
			tfsdklog.SubsystemWarn(ctx, subsystem, "SDK warning of "+name)
		}
		environment, err := exec.CommandContext(ctx, "env").Output()
		tell("child.env", string(environment))
		return err
	}, nil, halves.Framework{})
}
