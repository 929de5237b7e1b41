// Package cases replays, on the real SDKs and without a CLI, the kinds of failure
// that published providers have shipped.
package cases

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/internal/testing/fake5"
	"github.com/providermux/providermux/internal/testing/golden"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf5muxserver"
)

type (
	arguments  = halves.Arguments
	attributes = halves.Attributes
)

type server interface {
	Validate(context.Context) error
}

// eachWay runs a test on both protocols and in both member orders.
func eachWay(t *testing.T, protocols string, newPair func() halves.Pair, test func(t *testing.T, s server, frameworkFirst bool)) {
	t.Helper()
	for protocol := range strings.SplitSeq(protocols, "") {
		for _, frameworkFirst := range []bool{false, true} {
			t.Run(fmt.Sprintf("protocol %s, framework first %t", protocol, frameworkFirst), func(t *testing.T) {
				pair := newPair()
				pair.FrameworkFirst = frameworkFirst
				if protocol == "5" {
					test(t, must(pair.V5()), frameworkFirst)
				} else {
					test(t, must(pair.V6()), frameworkFirst)
				}
			})
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func text() *sdk.Schema { return &sdk.Schema{Type: sdk.TypeString, Optional: true} }

func textWith(change func(*sdk.Schema)) *sdk.Schema {
	argument := text()
	change(argument)
	return argument
}

func numbered(count int) (arguments, attributes) {
	sdkHalf, frameworkHalf := arguments{}, attributes{}
	for i := range count {
		name := fmt.Sprintf("argument_%02d", i)
		sdkHalf[name], frameworkHalf[name] = text(), schema.StringAttribute{Optional: true}
	}
	return sdkHalf, frameworkHalf
}

type schemaCase struct {
	sdk       arguments
	framework schema.Schema
	env       string // set for the test
	onlyV6    bool
	verdict   string // "error", "warning" or "" for none
	served    [2]string
}

func schemaCases() map[string]schemaCase {
	updateSDK, updateFramework := halves.UpdateBlocks()
	tokenSDK, tokenFramework := halves.TokenBlocks()
	four, _ := numbered(4)
	_, three := numbered(3)
	seventeen, _ := numbered(17)

	one := func(attribute schema.Attribute) schema.Schema {
		return schema.Schema{Attributes: attributes{"x": attribute}}
	}
	block := func(block schema.Block) schema.Schema {
		return schema.Schema{Blocks: map[string]schema.Block{"x": block}}
	}
	inner, object := attributes{"name": schema.StringAttribute{Optional: true}}, &sdk.Resource{Schema: arguments{"name": text()}}
	single := arguments{"x": {Type: sdk.TypeList, Optional: true, MaxItems: 1, Elem: object}}
	mapOfResources := arguments{"x": {Type: sdk.TypeMap, Optional: true, Elem: object}}
	described := arguments{"x": textWith(func(s *sdk.Schema) { s.Description = "The region to use." })}

	return map[string]schemaCase{
		"default_func_set":         {sdk: updateSDK, framework: updateFramework, env: halves.ServerEnv, verdict: "error"},
		"default_func_unset":       {sdk: updateSDK, framework: updateFramework},
		"optional_copy_unset":      {sdk: tokenSDK, framework: tokenFramework, verdict: "error"},
		"optional_copy_set":        {sdk: tokenSDK, framework: tokenFramework, env: halves.TokenEnv},
		"one_attribute_is_missing": {sdk: four, framework: schema.Schema{Attributes: three}, verdict: "error"},
		"empty_copy":               {sdk: seventeen, verdict: "error"},
		"sensitive": {
			sdk: arguments{"x": textWith(func(s *sdk.Schema) { s.Sensitive = true })}, framework: one(schema.StringAttribute{Optional: true}), verdict: "error",
		},
		"single_nested_block": {sdk: single, framework: block(schema.SingleNestedBlock{Attributes: inner}), verdict: "error"},
		"list_nested_block": {
			sdk: single, framework: block(schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: inner}}),
			served: [2]string{"Provider.Block.BlockTypes[0].MaxItems", "1"},
		},
		"map_of_objects": {
			sdk: mapOfResources, verdict: "error",
			framework: one(schema.MapAttribute{Optional: true, ElementType: types.ObjectType{AttrTypes: map[string]attr.Type{"name": types.StringType}}}),
		},
		"map_nested_attribute": {
			sdk: mapOfResources, verdict: "error", onlyV6: true,
			framework: one(schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inner}}),
		},
		"config_mode_attr": {
			sdk: arguments{"x": {Type: sdk.TypeList, Optional: true, ConfigMode: sdk.SchemaConfigModeAttr, Elem: object}}, verdict: "error", onlyV6: true,
			framework: one(schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inner}}),
		},
		"full_stop": {sdk: described, framework: one(schema.StringAttribute{Optional: true, Description: "The region to use"}), verdict: "warning"},
		"markdown":  {sdk: described, framework: one(schema.StringAttribute{Optional: true, MarkdownDescription: "The region to use."}), verdict: "warning"},
		"deprecation_wording": {
			sdk:       arguments{"x": textWith(func(s *sdk.Schema) { s.Deprecated = "Use y." })},
			framework: one(schema.StringAttribute{Optional: true, DeprecationMessage: "Use y instead."}), verdict: "warning",
		},
		"block_description": {
			framework: schema.Schema{Description: "Manages files."}, verdict: "warning", served: [2]string{"Provider.Block.Description", "Manages files."},
		},
	}
}

func TestProviderSchemas(t *testing.T) {
	for name, test := range schemaCases() {
		t.Run(name, func(t *testing.T) {
			t.Setenv(halves.ServerEnv, "")
			t.Setenv(halves.TokenEnv, "")
			if test.env != "" {
				t.Setenv(test.env, "set")
			}
			protocols := "56"
			if test.onlyV6 {
				protocols = "6"
			}
			newPair := func() halves.Pair {
				return halves.Pair{SDK: &sdk.Provider{Schema: test.sdk}, Framework: halves.Framework{Block: test.framework}}
			}
			eachWay(t, protocols, newPair, func(t *testing.T, s server, frameworkFirst bool) {
				said, o := wantVerdict(t, s, test.verdict)
				if field, want := test.served[0], test.served[1]; o.Fields[field] != want {
					t.Errorf("served %s = %q, want %q", field, o.Fields[field], want)
				}
				switch {
				case said == "":
				case !frameworkFirst:
					golden.Check(t, name, said)
				case hints(said) != hints(string(must(os.ReadFile("testdata/"+name+".txt")))):
					t.Errorf("the hints depend on the order of the members:\n%s", said)
				}
			})
		})
	}
}

// wantVerdict checks that GetProviderSchema and Validate agree on one problem or none.
func wantVerdict(t *testing.T, s server, verdict string) (said string, o rpctest.Outcome) {
	t.Helper()
	o = rpctest.Call(t.Context(), s, "GetProviderSchema", "")
	said = strings.Join(append(o.Errors, o.Warnings...), "\n")
	if got := strings.Repeat("error", len(o.Errors)) + strings.Repeat("warning", len(o.Warnings)); got != verdict {
		t.Fatalf("got %q, want %q:\n%s", got, verdict, said)
	}
	err := s.Validate(t.Context())
	onlyANote := strings.Contains(said, "SDKv2 cannot describe the block itself")
	if wantNil := said == "" || onlyANote; wantNil != (err == nil) {
		t.Errorf("Validate says %v, but the diagnostic:\n%s", err, said)
	}
	if err != nil && !strings.HasSuffix(said, err.Error()) {
		t.Errorf("Validate words it otherwise than the diagnostic:\n%v\n%s", err, said)
	}
	if lines := strings.Count(said, "\n") + 1; lines > 12 {
		t.Errorf("the detail has %d lines", lines)
	}
	return said, o
}

func hints(detail string) (text string) {
	for line := range strings.Lines(detail + "\n") {
		if strings.HasPrefix(line, "    ") {
			text += line
		}
	}
	return text
}

func TestProviderSchemaVersion(t *testing.T) {
	raw := fake5.New(nil)
	raw.Provider = &tfprotov5.Schema{Version: 1, Block: &tfprotov5.SchemaBlock{}}
	sdkHalf, rawHalf := tf5muxserver.V5("sdkv2", (&sdk.Provider{}).GRPCProvider), tf5muxserver.V5("raw", raw.Factory)

	wantVerdict(t, must(tf5muxserver.New(mux.Options{}, rawHalf, sdkHalf)), "warning")
	said, _ := wantVerdict(t, must(tf5muxserver.New(mux.Options{}, sdkHalf, rawHalf)), "warning")
	golden.Check(t, "version", said)
}
