package tf6muxserver_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
)

func forgettingID() *fake6.Server { return planningValues(replacing(xy), arguments{"id": unknown}) }

func TestUpdateKeepsTheID(t *testing.T) {
	for name, test := range map[string]struct {
		old    *fake6.Server
		accept []string
		want   string
	}{
		"the old one keeps it":            {old: replacing(xy), want: "id"},
		"it cannot be asked":              {old: failing(replacing(xy), "PlanResourceChange", leak), want: "id"},
		"it replaces for a dropped one":   {old: planningValues(replacing(xyz, "z"), arguments{"z": "default"}), want: "id"},
		"it replaces for an ignored one":  {old: legacy(planningValues(replacing(xy, "x"), arguments{"x": "a digest"})), want: "id"},
		"it makes the id unknown too":     {old: forgettingID(), want: unknown},
		"it replaces":                     {old: replacing(xy, "y"), want: "id"},
		"it replaces for an accepted one": {old: planningValues(replacing(xy, "x"), arguments{"x": "2"}), accept: []string{"x"}, want: unknown},
		"it keeps an accepted one":        {old: replacing(xy, "x"), accept: []string{"x"}, want: "id"},
		"an accepted one is unknown":      {old: replacing(xy), accept: []string{"y"}, want: unknown},
		"the id is accepted":              {old: replacing(xy), accept: []string{"id"}, want: unknown},
	} {
		// The CLI plans an update again as it applies it, with no read, and maybe with other variables.
		for _, allowed := range []string{"t", ""} {
			t.Setenv("TF_MUX_ALLOW_REPLACE", allowed)
			r := start(t, test.old, forgettingID(), false, test.accept...)
			resp := r.plan(instance{state: arguments{"id": "id", "x": "1"}}, arguments{"x": "1", "y": unknown})
			wantEqual(t, name, resp.Diagnostics, nil)
			wantEqual(t, name, argumentsOf(xy, resp.PlannedState), arguments{"id": test.want, "x": "1", "y": unknown})
			wantEqual(t, name+": reads", test.old.Count("ReadResource"), 0)
		}
	}
}

func TestOldImplementationsUnknownIDStaysUnderARollback(t *testing.T) {
	r := start(t, forgettingID(), replacing(xy), true)
	resp := r.plan(instance{state: arguments{"id": "id"}}, arguments{"y": "new"})
	wantEqual(t, "the id", argumentsOf(xy, resp.PlannedState)["id"], unknown)
}

func TestConfiguredIDStaysUnknown(t *testing.T) {
	configurable := thing(0, "x", "y")
	configurable.Block.Attributes[0].Optional = true
	r := start(t, replacing(xy), planningValues(replacing(configurable), arguments{"id": unknown}), false)
	resp := r.plan(instance{state: arguments{"id": "id"}}, arguments{"id": unknown})
	wantEqual(t, "the id", argumentsOf(xy, resp.PlannedState)["id"], unknown)
}

func TestUpdateMayChangeAnIDThatThePlanKept(t *testing.T) {
	for id, tolerated := range map[string]bool{"id": false, "another": true} {
		ported := forgettingID()
		ported.On.ApplyResourceChange = func(context.Context, *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
			return &tfprotov6.ApplyResourceChangeResponse{NewState: object(xy, arguments{"id": id})}, nil
		}
		state := object(xy, arguments{"id": "id"})
		req := &tfprotov6.ApplyResourceChangeRequest{TypeName: "t", PriorState: state, PlannedState: state}
		resp := must(start(t, replacing(xy), ported, false).server.ApplyResourceChange(t.Context(), req))
		wantEqual(t, "tolerates "+id, resp.UnsafeToUseLegacyTypeSystem, tolerated) //nolint:staticcheck // as SDKv2 does
	}
}
