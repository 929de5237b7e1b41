package sdkcompat_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/sdkcompat"
)

//nolint:unparam // an UpgradeFunc must return an error
func TestUpgraders(t *testing.T) {
	type steps = map[int64]sdkcompat.UpgradeFunc
	both := steps{
		0: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
			if state["comment"] == "bad" {
				return nil, errors.New("a bad comment")
			}
			state["note"] = state["comment"]
			return state, nil
		},
		1: func(_ context.Context, state map[string]any, meta any) (map[string]any, error) {
			state["zone"] = fmt.Sprintf("%v %v %T", meta, state["note"], state["size"])
			return state, nil
		},
	}

	for name, test := range map[string]struct {
		steps           steps
		from            int64
		stored          string
		want, wantError string
	}{
		"every step runs":      {steps: both, stored: `{"comment": "c", "size": 1}`, want: `"note": "c", "size": 1, "zone": "client c float64"`},
		"earlier steps do not": {steps: both, from: 1, stored: `{"note": "n", "size": 0.1}`, want: `"note": "n", "size": 0.1, "zone": "client n float64"`},
		"a large number":       {steps: both, from: 1, stored: `{"size": 9007199254740993}`, want: `"size": 9007199254740993, "zone": "client <nil> json.Number"`},
		"a step is missing":    {steps: steps{0: both[0]}, stored: `{}`, wantError: "no step from version 1"},
		"a step fails":         {steps: both, stored: `{"comment": "bad"}`, wantError: "from version 0 failed: a bad comment"},
		"a state of flat text": {steps: both, wantError: "Terraform 0.11"},
		"a value does not fit": {steps: both, stored: `{"labels": []}`, wantError: "labels"},
	} {
		t.Run(name, func(t *testing.T) {
			req := resource.UpgradeStateRequest{RawState: &tfprotov6.RawState{JSON: []byte(test.stored)}}
			resp := resource.UpgradeStateResponse{State: tfsdk.State{Schema: testSchema}}
			sdkcompat.Upgraders("client", test.steps)[test.from].StateUpgrader(t.Context(), req, &resp)
			failure := fmt.Sprint(resp.Diagnostics)
			if resp.Diagnostics.HasError() != (test.wantError != "") || !strings.Contains(failure, test.wantError) {
				t.Fatalf("got %s, want %q", failure, test.wantError)
			}
			if test.wantError == "" {
				wantObject(t, resp.State.Raw, test.want)
			}
		})
	}
}
