package sdkcompat_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/sdkcompat"
)

// This is the port of an argument that was Optional and ForceNew.
func ExampleKeepEmpty() {
	_ = schema.SetAttribute{
		ElementType:   types.StringType,
		Optional:      true,
		Computed:      true,
		PlanModifiers: []planmodifier.Set{sdkcompat.KeepEmpty(), sdkcompat.ForceNew()},
	}
}

// A disk more or fewer replaces the object, and so does another size.
func ExampleForceNew() {
	_ = schema.ListNestedBlock{
		PlanModifiers: []planmodifier.List{sdkcompat.ForceNew()},
		NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
			"size": schema.Int64Attribute{Required: true, PlanModifiers: []planmodifier.Int64{sdkcompat.ForceNew()}},
		}},
	}
}

func ExampleDefault() {
	_ = schema.SetNestedBlock{
		NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
			"protocol": schema.StringAttribute{
				Optional:      true,
				Computed:      true,
				PlanModifiers: []planmodifier.String{sdkcompat.Default(types.StringValue("tcp"))},
			},
		}},
	}
}

func ExampleSuppress() {
	_ = schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{sdkcompat.Suppress(strings.EqualFold), sdkcompat.ForceNew()},
	}
}

// SDKv2 stored the digest of this argument.
func ExampleStateFunc() {
	digest := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	_ = schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{sdkcompat.StateFunc(digest), sdkcompat.ForceNew()},
	}
}

func ExampleRestoreComputed() {
	// This is the resource's ModifyPlan method.
	_ = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		sdkcompat.RestoreComputed(ctx, req, resp)
		// What was in CustomizeDiff goes here.
	}
}

func ExampleRestoreEmpty() {
	ctx := context.Background()
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"note":  schema.StringAttribute{Optional: true},
		"owner": schema.StringAttribute{Optional: true},
	}}
	req := resource.ReadRequest{State: tfsdk.State{Schema: s, Raw: tftypes.NewValue(s.Type().TerraformType(ctx), nil)}}
	req.State.SetAttribute(ctx, path.Root("owner"), "ann")
	resp := resource.ReadResponse{State: req.State}

	// The API has "" for the note, which was never set, and for the owner, who was removed.
	resp.State.SetAttribute(ctx, path.Root("note"), "")
	resp.State.SetAttribute(ctx, path.Root("owner"), "")
	sdkcompat.RestoreEmpty(ctx, req.State, &resp.State)

	var note, owner types.String
	resp.State.GetAttribute(ctx, path.Root("note"), &note)
	resp.State.GetAttribute(ctx, path.Root("owner"), &owner)
	fmt.Println(note, owner)
	// Output: <null> ""
}

//nolint:unparam // an UpgradeFunc must return an error
func ExampleUpgraders() {
	steps := map[int64]sdkcompat.UpgradeFunc{
		0: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
			state["region"] = state["zone"]
			return state, nil
		},
	}
	// This is the UpgradeState method of a resource whose schema has version 1.
	_ = func(context.Context) map[int64]resource.StateUpgrader {
		return sdkcompat.Upgraders(nil, steps)
	}
}
