package cases

import (
	"context"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/vmihailenco/msgpack/v5"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/providermux/providermux/examples/files/fwprovider"
	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/internal/rpcname"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf6muxserver"
)

type object = map[string]any

func nothing(context.Context, string, string, string) error { return nil }

// send makes an RPC on either protocol, with the given values in msgpack and every
// client capability.
func send(t *testing.T, s rpctest.Server, rpc, name string, values map[string]any) rpctest.Outcome {
	t.Helper()
	if !slices.Contains(rpctest.RPCs(s), rpc) {
		rpc = rpcname.Old(rpc)
	}
	req := rpctest.NewRequest(s, rpc, name)
	for name, value := range values {
		field := req.Elem().FieldByName(name)
		field.Set(reflect.ValueOf(&tfprotov6.DynamicValue{MsgPack: must(msgpack.Marshal(value))}).Convert(field.Type()))
	}
	if capabilities := req.Elem().FieldByName("ClientCapabilities"); capabilities.IsValid() {
		rpctest.Fill(capabilities.Addr(), 0, 0)
	}
	return rpctest.Send(t.Context(), s, rpc, req)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

func withResource(name string, r *sdk.Resource) *sdk.Provider {
	return &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{name: r}}
}

func TestSDKv2IsSentNoMetaValue(t *testing.T) {
	newPair := func() halves.Pair {
		return halves.Pair{SDK: withResource("files_sdk", halves.SDKThing(nothing)), Framework: halves.WithMeta{}}
	}
	read := map[string]any{"CurrentState": object{"id": "a", "name": "a", "mode": nil, "timeouts": nil}, "ProviderMeta": object{"module": "shop"}}
	if o := send(t, newPair().SDK.GRPCProvider(), "ReadResource", "files_sdk", read); o.Failure() == "" {
		t.Error("SDKv2 alone accepts a meta value that it does not declare")
	}
	eachWay(t, "56", newPair, func(t *testing.T, s server, _ bool) {
		if o := send(t, s, "ReadResource", "files_sdk", read); o.Failure() != "" {
			t.Error(o.Failure())
		}
		if _, o := wantVerdict(t, s, ""); o.Fields["ProviderMeta.Block.Attributes[0].Name"] != "module" {
			t.Errorf("the provider_meta schema is not served: %v", o.Fields)
		}
	})
}

func TestResourceLeftInBothHalves(t *testing.T) {
	newPair := func() halves.Pair {
		return halves.Pair{
			SDK:       withResource("files_thing", halves.SDKThing(nothing)),
			Framework: halves.Framework{Types: []func() resource.Resource{halves.FrameworkThing("files_thing", nothing)}},
		}
	}
	eachWay(t, "56", newPair, func(t *testing.T, s server, _ bool) {
		for _, rpc := range []string{"ReadResource", "GetProviderSchema"} {
			wantText(t, rpctest.Call(t.Context(), s, rpc, "files_thing").Failure(), "files_thing: resource in both", `"sdkv2"`, `"framework"`)
		}
	})
}

func TestHandWrittenMemberBesideTheSDKs(t *testing.T) {
	for _, rawFirst := range []bool{true, false} {
		raw := fake6.New(fake6.Types{mux.Resource: {"files_raw"}})
		raw.On.GetMetadata = nil
		raw.Before = func(_ context.Context, call fake6.Call) error {
			if call.RPC == "GetFunctions" || call.RPC == "GetResourceIdentitySchemas" {
				return status.Error(codes.Unimplemented, "unknown method")
			}
			return nil
		}
		sdkHalf := sdkprovider.New()
		delete(sdkHalf.ResourcesMap, "files_note")
		members := []tf6muxserver.Member{
			tf6muxserver.V5("sdkv2", sdkHalf.GRPCProvider),
			tf6muxserver.V6("framework", providerserver.NewProtocol6(fwprovider.New(sdkHalf.Meta))).WithoutConfig(),
			tf6muxserver.V6("raw", raw.Factory).WithoutConfig(),
		}
		if rawFirst {
			slices.Reverse(members)
		}
		s := must(tf6muxserver.New(mux.Options{}, members...))

		for rpc, field := range map[string]string{"ReadResource": "", "GetFunctions": "Functions[checksum]", "GetResourceIdentitySchemas": "IdentitySchemas[files_file]"} {
			if o := rpctest.Call(t.Context(), s, rpc, "files_raw"); o.Failure() != "" || field != "" && o.Fields[field] == "" {
				t.Errorf("%s: got %v, want a success with %s", rpc, o.Fields, field)
			}
		}
	}
}

func TestDeprecatedArgumentIsReportedOnce(t *testing.T) {
	newPair := func() halves.Pair {
		deprecated := func() arguments { return arguments{"old": textWith(func(s *sdk.Schema) { s.Deprecated = "Use new." })} }
		sdkHalf := deprecated()
		sdkHalf["inner"] = halves.ListBlock(deprecated())
		sdkHalf["members"] = halves.ListBlock(deprecated())
		sdkHalf["members"].Type = sdk.TypeSet
		same := attributes{"old": schema.StringAttribute{Optional: true, DeprecationMessage: "Use new."}}
		inner := schema.NestedBlockObject{Attributes: same}
		blocks := map[string]schema.Block{"inner": schema.ListNestedBlock{NestedObject: inner}, "members": schema.SetNestedBlock{NestedObject: inner}}
		return halves.Pair{SDK: &sdk.Provider{Schema: sdkHalf}, Framework: halves.Framework{Block: schema.Schema{Attributes: same, Blocks: blocks}}}
	}
	eachWay(t, "56", newPair, func(t *testing.T, s server, _ bool) {
		o := send(t, s, "ValidateProviderConfig", "", object{"Config": object{"old": "a", "inner": []object{{"old": "b"}}, "members": []object{{"old": "c"}}}})
		if len(o.Warnings) != 3 || o.Failure() != "" {
			t.Errorf("got %q and %q, want one warning for each of the three arguments", o.Warnings, o.Errors)
		}
	})
}

func withMap(element any) halves.Pair {
	r := halves.SDKThing(nothing)
	r.Schema = arguments{"name": text(), "mode": text(), "entries": {Type: sdk.TypeMap, Optional: true, Elem: element}}
	r.Timeouts = nil
	return halves.Pair{SDK: withResource("files_map", r), Framework: halves.Framework{}}
}

func mapOfResources() halves.Pair { return withMap(&sdk.Resource{Schema: arguments{"name": text()}}) }

func TestMapsThatSDKv2CannotHandle(t *testing.T) {
	eachWay(t, "56", mapOfResources, func(t *testing.T, s server, _ bool) {
		wantText(t, send(t, s, "ValidateProviderConfig", "", object{"Config": object{}}).Failure(), `In "sdkv2"`, "resource files_map: entries: TypeMap with Elem *Resource")
	})

	mapOfMaps := func() halves.Pair {
		return withMap(&sdk.Schema{Type: sdk.TypeMap, Elem: &sdk.Schema{Type: sdk.TypeString}})
	}
	eachWay(t, "56", mapOfMaps, func(t *testing.T, s server, _ bool) {
		value := object{"id": nil, "name": "a", "mode": nil, "entries": object{"outer": object{"inner": "text"}}}
		o := send(t, s, "ValidateResourceConfig", "files_map", object{"Config": value})
		wantText(t, o.Failure(), `of resource "files_map" in "sdkv2" panicked`, "helper/schema")
	})
}

func TestMuxtestOnTheRealSDKs(t *testing.T) {
	for want, newPair := range map[string]func() halves.Pair{
		"With TEST_TOKEN unset:\nInvalid Provider Server Combination": func() halves.Pair {
			arguments, block := halves.TokenBlocks()
			return halves.Pair{SDK: &sdk.Provider{Schema: arguments}, Framework: halves.Framework{Block: block}}
		},
		"rejects the schemas of \"sdkv2\".\n\n  resource files_map: entries: TypeMap with Elem *Resource": func() halves.Pair {
			pair := mapOfResources()
			// A required argument is no complaint, and a default that fails hides none.
			pair.SDK.Schema, pair.Borrower = arguments{"token": {Type: sdk.TypeString, Required: true}}, "framework"
			pair.SDK.Schema["key"] = textWith(func(s *sdk.Schema) { s.DefaultFunc = func() (any, error) { return nil, os.ErrNotExist } })
			return pair
		},
		`GetProviderSchema in "sdkv2" panicked`: func() halves.Pair {
			return halves.Pair{SDK: withResource("files_bad", &sdk.Resource{SchemaFunc: func() arguments { panic("kaboom") }}), Framework: halves.Framework{}}
		},
	} {
		v5, v6 := &recorder{TB: t}, &recorder{TB: t}
		muxtest.Check(v5, func() (*tf5muxserver.Server, error) { return newPair().V5() }, halves.TokenEnv)
		muxtest.Check(v6, func() (*tf6muxserver.Server, error) { return newPair().V6() }, halves.TokenEnv)
		for _, r := range []*recorder{v5, v6} {
			if len(r.failures) != 1 || !strings.Contains(r.failures[0], want) {
				t.Errorf("got %q, want one failure with %q", r.failures, want)
			}
		}
	}
}
