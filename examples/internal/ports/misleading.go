package ports

// Ports that tempt a comparison into a false finding, or the wrong advice.

import (
	"context"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkcompat"
)

var misleading = map[string]Case{
	// The CLI would reject a port that planned the configured address as unknown.
	"keeps a configured value that the old one recomputes": {
		Config: `address = "a"`,
		Old: func(o *Old) {
			o.Schema["address"] = &sdk.Schema{Type: sdk.TypeString, Optional: true, Computed: true}
			o.CustomizeDiff = func(_ context.Context, d *sdk.ResourceDiff, _ any) error {
				if d.Id() != "" && d.HasChange("text") {
					return d.SetNewComputed("address")
				}
				return nil
			}
		},
		Port: func(p *Port, _ bool) {
			p.Attributes["address"] = schema.StringAttribute{Optional: true, Computed: true}
			restoringComputed(p)
		},
	},
	// An edit of the text leaves cpus alone, and an edit of the size would not.
	"leaves unknown what another update changes": {
		Config: `size = "small"`,
		Old: func(o *Old) {
			o.Schema["size"] = &sdk.Schema{Type: sdk.TypeString, Required: true}
			o.Schema["cpus"] = &sdk.Schema{Type: sdk.TypeInt, Computed: true}
			o.OnRead = func(d *sdk.ResourceData, _ *Backend) error { return d.Set("cpus", len(d.Get("size").(string))) }
		},
		Port: func(p *Port, _ bool) {
			p.Attributes["size"] = schema.StringAttribute{Required: true}
			p.Attributes["cpus"] = schema.Int64Attribute{Computed: true}
			p.OnRead = func(ctx context.Context, _ *Backend, _ resource.ReadRequest, resp *resource.ReadResponse) {
				if !resp.State.Raw.IsNull() {
					resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("cpus"), len(get(ctx, &resp.State, "size").ValueString()))...)
				}
			}
		},
	},
	"suppresses the only change": {Config: `zone = "North"`, Old: adding("zone", caseBlind), Port: func(p *Port, faulty bool) {
		p.Attributes["arn"] = schema.StringAttribute{Computed: true}
		p.Attributes["zone"] = schema.StringAttribute{
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.String{sdkcompat.KeepEmpty(), sdkcompat.Suppress(strings.EqualFold)},
		}
		if !faulty {
			restoringComputed(p)
		}
	}},
	// The message quotes units, which are no values.
	"validates its timeouts": {
		Old: func(o *Old) { o.Timeouts = &sdk.ResourceTimeout{Create: sdk.DefaultTimeout(time.Minute)} },
		Port: func(p *Port, _ bool) {
			p.Blocks["timeouts"] = schema.SingleNestedBlock{Attributes: optionalStrings("create")}
			p.OnValidate = validateTimeout
		},
	},
}

func validateTimeout(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	at := path.Root("timeouts").AtName("create")
	var timeout types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, at, &timeout)...)
	if timeout.IsNull() || timeout.IsUnknown() {
		return
	}
	if _, err := time.ParseDuration(timeout.ValueString()); err != nil {
		resp.Diagnostics.AddAttributeError(at, "Invalid Duration", `Write a number and a unit: "ns", "s" or "m".`)
	}
}
