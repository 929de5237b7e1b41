// Package porting holds the parts of a ported resource that docs/migration.md shows.
package porting

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/providermux/providermux/sdkcompat"
)

// A Server is a resource that was ported from SDKv2.
type Server struct {
	client any
}

// Schema has one attribute for each common row of the page's table.
func (r *Server) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Version = 1
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
		},
		"keys": schema.SetAttribute{ // was Optional and ForceNew
			ElementType:   types.StringType,
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.Set{sdkcompat.KeepEmpty(), sdkcompat.ForceNew()},
		},
		"backups": schema.BoolAttribute{ // was Optional, with a Default
			Optional:      true,
			Computed:      true,
			Default:       booldefault.StaticBool(false),
			PlanModifiers: []planmodifier.Bool{sdkcompat.KeepEmpty()},
		},
		"region": schema.StringAttribute{ // was Required and ForceNew, with a StateFunc
			Required:      true,
			PlanModifiers: []planmodifier.String{sdkcompat.StateFunc(strings.ToLower), sdkcompat.ForceNew()},
		},
	}
}

// ModifyPlan has nothing of its own to add.
func (r *Server) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	sdkcompat.RestoreComputed(ctx, req, resp)
}

// UpgradeState reuses the old resource's upgrader.
//
//nolint:unparam // an UpgradeFunc must return an error
func (r *Server) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return sdkcompat.Upgraders(r.client, map[int64]sdkcompat.UpgradeFunc{
		0: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
			state["region"] = state["zone"]
			return state, nil
		},
	})
}
