package sdkcompat

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// An UpgradeFunc takes a stored state from its schema version to the next. It has the
// signature of SDKv2's StateUpgradeFunc, so those functions move to the port unchanged.
type UpgradeFunc = func(ctx context.Context, state map[string]any, meta any) (map[string]any, error)

// Upgraders returns the result for a resource's UpgradeState method. The steps are listed by
// the version that they start from, and each is passed meta.
//
// The framework runs one upgrader, which must reach the current version. Upgraders runs each
// step from the stored version on, as SDKv2 does, and then drops the attributes that the
// schema no longer has. Numbers are float64, except that one of 2^53 or more, which
// would lose digits, is a json.Number.
func Upgraders(meta any, steps map[int64]UpgradeFunc) map[int64]resource.StateUpgrader {
	upgraders := map[int64]resource.StateUpgrader{}
	for version := range steps {
		upgraders[version] = resource.StateUpgrader{
			StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				if err := upgrade(ctx, meta, steps, version, req, resp); err != nil {
					resp.Diagnostics.AddError("Unable to Upgrade Resource State", fmt.Sprintf("The state is of version %d: %v.", version, err))
				}
			},
		}
	}
	return upgraders
}

func upgrade(ctx context.Context, meta any, steps map[int64]UpgradeFunc, from int64, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) error {
	if len(req.RawState.JSON) == 0 {
		return errors.New("it was written by Terraform 0.11 or earlier, so first refresh it with an earlier version of the provider")
	}
	var state map[string]any
	decoder := json.NewDecoder(bytes.NewReader(req.RawState.JSON))
	decoder.UseNumber()
	if err := decoder.Decode(&state); err != nil {
		return err
	}
	toFloats(state)

	for version := from; version < resp.State.Schema.GetVersion(); version++ {
		step := steps[version]
		if step == nil {
			return fmt.Errorf("the provider has no step from version %d", version)
		}
		next, err := step(ctx, state, meta)
		if err != nil {
			return fmt.Errorf("the step from version %d failed: %w", version, err)
		}
		state = next
	}

	upgraded, err := json.Marshal(state)
	if err != nil {
		return err
	}
	options := tfprotov6.UnmarshalOpts{ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}}
	resp.State.Raw, err = tfprotov6.RawState{JSON: upgraded}.UnmarshalWithOpts(resp.State.Schema.Type().TerraformType(ctx), options)
	return err
}

// toFloats turns the numbers in a decoded value into the float64 that SDKv2's functions expect.
func toFloats(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, entry := range value {
			value[key] = toFloats(entry)
		}
	case []any:
		for i, element := range value {
			value[i] = toFloats(element)
		}
	case json.Number:
		// From here on a float64 loses digits, which would change an ID.
		const limit = 1 << 53
		if number, err := value.Float64(); err == nil && math.Abs(number) < limit {
			return number
		}
	}
	return value
}
