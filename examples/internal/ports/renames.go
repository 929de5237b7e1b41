package ports

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
)

// Renames returns a provider in which files_thing is on SDKv2 alone, and files_renamed is
// its new name. Other names lead elsewhere, each with a trap for the move.
func Renames(dir string, faulty bool) halves.Pair {
	pair := Case{Port: func(p *Port, faulty bool) {
		p.Name = "files_renamed"
		planNull(p, faulty)
	}}.Pair(dir, faulty)
	pair.Options.Migrations = nil
	pair.Options.Renames = map[string]string{
		Type: "files_renamed", "files_a": "files_b", "files_b": "files_c",
		"files_wide": "files_narrow", "files_deep": "files_shallow", "files_early": "files_late",
		"files_protected": "files_open", "files_locked": "files_sealed",
	}
	if !faulty {
		pair.Options.RenameAccept = map[string][]string{"files_wide": {"tier"}, "files_deep": {"rule.zone"}, "files_protected": {"protected"}}
	}

	for name, change := range map[string]func(*Old){
		"files_a": withIdentity, "files_b": withIdentity, "files_c": withIdentity,
		"files_wide": adding("tier", forceNewString), "files_narrow": func(*Old) {},
		"files_deep": func(o *Old) { o.Schema["rule"], o.SchemaVersion = ruleSet(), 1 },
		"files_shallow": func(o *Old) {
			o.Schema["rule"] = ruleSet()
			delete(o.Schema["rule"].Elem.(*sdk.Resource).Schema, "zone")
		},
		"files_early": func(*Old) {}, "files_late": upgradingWithTheClient,
		"files_protected": adding("protected", forceNewString), "files_open": enabling(func(map[string]any) any { return "true" }),
		"files_locked": adding("protected", forceNewString), "files_sealed": enabling(func(state map[string]any) any { return state["protected"] }),
	} {
		old := newOld()
		change(old)
		pair.SDK.ResourcesMap[name] = old.Resource
	}
	return pair
}

// withIdentity gives an identity at version 1, whose upgrader shows each time that it runs.
func withIdentity(o *Old) {
	o.Identity = &sdk.ResourceIdentity{
		Version: 1,
		SchemaFunc: func() halves.Arguments {
			return halves.Arguments{"key": {Type: sdk.TypeString, RequiredForImport: true}}
		},
		IdentityUpgraders: []sdk.IdentityUpgrader{{
			Type: tftypes.Object{AttributeTypes: map[string]tftypes.Type{"key": tftypes.String}},
			Upgrade: func(_ context.Context, identity map[string]any, _ any) (map[string]any, error) {
				return map[string]any{"key": "v1/" + identity["key"].(string)}, nil
			},
		}},
	}
	o.OnRead = func(d *sdk.ResourceData, _ *Backend) error {
		identity, err := d.Identity()
		if err != nil {
			return err
		}
		return identity.Set("key", "v1/"+d.Id())
	}
}

func upgradingWithTheClient(o *Old) {
	o.SchemaVersion = 1
	o.StateUpgraders = []sdk.StateUpgrader{{
		Type: o.CoreConfigSchema().ImpliedType(),
		Upgrade: func(_ context.Context, state map[string]any, meta any) (map[string]any, error) {
			_, err := meta.(*Backend).Get(state["id"].(string))
			return state, err
		},
	}}
}

// enabling adds an attribute, and an upgrader that fills it.
func enabling(from func(state map[string]any) any) func(*Old) {
	return func(o *Old) {
		o.Schema["enabled"] = &sdk.Schema{Type: sdk.TypeString, Computed: true}
		o.SchemaVersion = 1
		o.StateUpgraders = []sdk.StateUpgrader{{
			Type: o.CoreConfigSchema().ImpliedType(),
			Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
				state["enabled"] = from(state)
				return state, nil
			},
		}}
	}
}
