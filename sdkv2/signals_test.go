package sdkv2_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

// The keys are written out, because other releases of the root module send them just so.
func TestEachContextKeyHasOneMeaning(t *testing.T) {
	onlyPart := func(kind, name string) bool { return kind == "resource" && name == "t_part" }
	unfit := func() *schema.Resource { return &schema.Resource{Schema: arguments{"name": {Type: schema.TypeString}}} }

	for name, test := range map[string]struct {
		key    any
		listed []string
		checks bool
	}{
		"a listing's filter": {key: struct{ ProvidermuxListedTypes bool }{}, listed: []string{"t_part"}},
		"check every type":   {key: struct{ ProvidermuxWantedTypes bool }{}, listed: []string{"t_bad", "t_part"}, checks: true},
	} {
		t.Run(name, func(t *testing.T) {
			ctx := context.WithValue(t.Context(), test.key, onlyPart)
			server := sdkv2.Server(&schema.Provider{}, sdkv2.Types{Resources: constructors{"t_bad": unfit, "t_part": part}})()

			schemas := must(server.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{}))
			if got := slices.Sorted(maps.Keys(schemas.ResourceSchemas)); !slices.Equal(got, test.listed) {
				t.Errorf("listed %v, want %v", got, test.listed)
			}

			emptyBlock := &tfprotov5.DynamicValue{MsgPack: []byte{0x80}}
			validated := must(server.PrepareProviderConfig(ctx, &tfprotov5.PrepareProviderConfigRequest{Config: emptyBlock}))
			if said := errorText(validated.Diagnostics); strings.Contains(said, "t_bad") != test.checks {
				t.Errorf("validating the provider said %q", said)
			}
		})
	}
}
