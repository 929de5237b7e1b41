package ports

import (
	"context"
	"errors"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
)

// atRunTime holds the cases that the guard has to cope with.
var atRunTime = map[string]Case{
	"plans null for an empty string": {Port: planNull},
	"reads the API's default": {Old: adding("tier", forceNewString), Port: func(p *Port, faulty bool) {
		if p.Attributes["tier"] = forceNewAttribute(); faulty {
			storing(p, "tier", "standard")
		}
	}},
	"has an upgrader that forgets": {Config: `tier = "gold"`, Old: adding("tier", forceNewString), Port: func(p *Port, faulty bool) {
		if p.Attributes["tier"] = forceNewAttribute(); faulty {
			raiseVersion(p, "tier")
		} else {
			raiseVersion(p)
		}
	}},
	"makes a password write-only": {
		Old: adding("password", forceNewString), Accept: []string{"password"},
		Port: func(p *Port, faulty bool) {
			p.Attributes["password"] = schema.StringAttribute{Optional: true, WriteOnly: true}
			planNull(p, faulty)
			raiseVersion(p)
		},
	},
	"sits beside an ignored digest": {Old: adding("key", hashed), Port: func(p *Port, faulty bool) {
		p.Attributes["key"] = keyAttribute(false)
		planNull(p, faulty)
	}},
	"drops timeouts": {Old: withTimeouts, Port: planNull, Accept: []string{"timeouts"}},
	"has an old CustomizeDiff that fails": {Port: planNull, Old: func(o *Old) {
		o.CustomizeDiff = func(_ context.Context, d *sdk.ResourceDiff, _ any) error {
			if text := d.Get("text").(string); d.Id() != "" && text == "secret panic" {
				panic(text)
			} else if d.Id() != "" {
				return errors.New(text)
			}
			return nil
		}
	}},
	"leaves the id unknown": {Port: func(p *Port, faulty bool) {
		if faulty {
			p.Attributes["id"] = schema.StringAttribute{Computed: true}
		}
	}},
	"plans null inside a set": {Config: `rule { port = "80" }`, Old: adding("rule", ruleSet), Port: func(p *Port, faulty bool) {
		attributes := optionalStrings("zone")
		attributes["port"] = schema.StringAttribute{Required: true}
		if !faulty {
			attributes["zone"] = schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("")}
		}
		p.Blocks["rule"] = schema.SetNestedBlock{
			NestedObject: schema.NestedBlockObject{Attributes: attributes}, PlanModifiers: []planmodifier.Set{setplanmodifier.RequiresReplace()},
		}
	}},
	"sees a null map entry": {Config: `keepers = { a = "1", b = null }`, Old: adding("keepers", forceNewMap), Port: func(p *Port, faulty bool) {
		p.Attributes["keepers"] = keepersAttribute(faulty)
	}},
	"lost a default": {
		Old: adding("tier", func() *sdk.Schema {
			return &sdk.Schema{Type: sdk.TypeString, Optional: true, ForceNew: true, Default: "standard"}
		}),
		Port: func(p *Port, faulty bool) {
			p.Attributes["tier"] = schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("standard"), PlanModifiers: replace}
			if faulty {
				p.Attributes["tier"] = forceNewAttribute()
			}
		},
	},
	"compares the text with a digest": {Config: `key = "hunter2"`, Old: adding("key", hashed), Port: func(p *Port, faulty bool) {
		p.Attributes["key"] = keyAttribute(faulty)
	}},
	"adds a token": {Accept: []string{"token"}, Port: func(p *Port, _ bool) {
		p.Attributes["token"] = stable()
		p.OnCreate = func(ctx context.Context, resp *resource.CreateResponse) {
			resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("token"), "secret")...)
		}
	}},
	"adds an argument": {Port: func(p *Port, _ bool) { p.Attributes["tier"] = forceNewAttribute() }},
	"has private data": {Old: withTimeouts, Port: func(p *Port, _ bool) {
		p.Blocks["timeouts"] = schema.SingleNestedBlock{Attributes: optionalStrings("default", "delete")}
		p.OnCreate = func(ctx context.Context, resp *resource.CreateResponse) {
			resp.Diagnostics.Append(resp.Private.SetKey(ctx, "etag", []byte(`"first"`))...)
		}
		p.OnRead = func(ctx context.Context, backend *Backend, req resource.ReadRequest, resp *resource.ReadResponse) {
			etag, _ := req.Private.GetKey(ctx, "etag")
			report(&resp.Diagnostics, backend.Tell("etag", string(etag)))
		}
	}},
}

func withTimeouts(o *Old) {
	o.Timeouts = &sdk.ResourceTimeout{Default: sdk.DefaultTimeout(20 * time.Minute), Delete: sdk.DefaultTimeout(20 * time.Minute)}
}

func ruleSet() *sdk.Schema {
	rules := forceNew(sdk.TypeSet)
	rules.Elem = &sdk.Resource{Schema: halves.Arguments{"port": {Type: sdk.TypeString, Required: true, ForceNew: true}, "zone": forceNewString()}}
	return rules
}
