package sdkcompat_test

import (
	"cmp"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// The whole matrix runs against SDKv2 and real CLIs in examples/twins. These need neither.
func TestPlan(t *testing.T) {
	const (
		first  = `{"port": 1, "note": "", "zone": "", "protocol": "tcp", "ref": "a"}`
		second = `{"port": 2, "note": "n", "protocol": "udp", "ref": "b"}`
		zoned  = `{"port": 3, "zone": "z", "protocol": "tcp", "ref": "c"}`
	)
	for name, test := range map[string]struct {
		prior, config string
		proposed      string // what the CLI proposes, if that is not the configuration
		want          string // if that is not the prior state
		replace       bool
		warning       bool
	}{
		"empty values stay when they are not set": {prior: `"zone": "", "size": 0, "labels": {}`, proposed: `"zone": "", "size": 0, "labels": {}`},
		"null stays beside an empty default":      {prior: `"etag": "e"`, proposed: `"etag": "e"`},
		"empty against null is an update":         {config: `"zone": "", "size": 0`, want: `"zone": "", "size": 0, "etag": "?", "network": "?"`},
		"a removal makes computed values unknown": {
			prior:    `"id": "i", "etag": "e", "note": "n", "backups": false`,
			proposed: `"id": "i", "etag": "e", "note": "n", "backups": false`,
			want:     `"id": "i", "etag": "?", "network": "?", "backups": false`,
		},
		"a removal replaces":              {prior: `"zone": "z"`, proposed: `"zone": "z"`, want: `"etag": "?", "network": "?"`, replace: true},
		"an unknown value replaces":       {prior: `"zone": ""`, config: `"zone": "?"`, want: `"zone": "?", "etag": "?", "network": "?"`, replace: true},
		"an unknown value is a change":    {prior: `"note": "n"`, config: `"note": "?"`, want: `"note": "?", "etag": "?", "network": "?"`},
		"a computed value never replaces": {prior: `"network": "n"`, config: `"note": "n"`, want: `"note": "n", "etag": "?", "network": "?"`},
		"a null entry is absent":          {prior: `"labels": {"a": "1"}`, config: `"labels": {"a": "1", "b": null}`},
		"an empty entry is not": {
			prior:   `"labels": {}`,
			config:  `"labels": {"b": ""}`,
			want:    `"labels": {"b": ""}, "etag": "?", "network": "?"`,
			replace: true,
		},
		"a suppressed change leaves nothing unknown": {prior: `"image": "a", "etag": "e"`, config: `"image": "A"`},
		"a suppressed change from null is an update": {config: `"seed": "s"`, want: `"seed": "s", "etag": "?", "network": "?"`},
		"a stored digest stays":                      {prior: `"script": "digest of a"`, config: `"script": "a"`},
		"a new text is stored as it is": {
			prior:   `"script": "digest of a"`,
			config:  `"script": "b"`,
			want:    `"script": "b", "etag": "?", "network": "?"`,
			replace: true,
		},
		"another modifier's unknown value stays": {
			prior:    `"token": "expired", "backups": false`,
			proposed: `"token": "expired", "backups": false`,
			want:     `"token": "?", "etag": "?", "network": "?", "backups": false`,
		},
		"without Computed an empty value goes": {prior: `"careless": ""`, want: `"etag": "?", "network": "?"`, warning: true},
		"a set is paired by value": {
			prior:    `"rule": [` + first + `,` + second + `]`,
			config:   `"rule": [{"port": 2, "note": "n", "protocol": "udp"}, {"port": 1}]`,
			proposed: `"rule": [` + first + `,` + second + `]`,
		},
		"an edited element loses its computed values": {
			prior:    `"rule": [` + first + `,` + second + `]`,
			config:   `"rule": [{"port": 2}, {"port": 1}]`,
			proposed: `"rule": [` + first + `,` + second + `]`,
			want:     `"rule": [` + first + `, {"port": 2, "protocol": "tcp", "ref": "?"}], "etag": "?", "network": "?"`,
		},
		"an element that may be a stored one has no spelling yet": {
			prior:  `"rule": [` + first + `]`,
			config: `"rule": [{"port": 1, "note": "?"}]`,
			want:   `"rule": [{"port": 1, "note": "?", "zone": "?", "protocol": "?", "ref": "?"}], "etag": "?", "network": "?"`,
		},
		"the last element goes, with a ForceNew argument": {prior: `"rule": [` + zoned + `]`, want: `"etag": "?", "network": "?"`, replace: true},
		"the last element goes, without one":              {prior: `"rule": [` + first + `]`, want: `"etag": "?", "network": "?"`},
		"a ForceNew block goes":                           {prior: `"disk": [` + first + `]`, want: `"etag": "?", "network": "?"`, replace: true},
	} {
		t.Run(name, func(t *testing.T) {
			planned, resp := plan(t, withModifyPlan{}, object(test.prior), object(test.config), object(cmp.Or(test.proposed, test.config)))
			wantObject(t, planned, cmp.Or(test.want, test.prior))
			if replace := len(resp.RequiresReplace) > 0; replace != test.replace {
				t.Errorf("RequiresReplace is %v", resp.RequiresReplace)
			}
			if warning := len(resp.Diagnostics) > 0; warning != test.warning {
				t.Errorf("got %d warnings", len(resp.Diagnostics))
			}
		})
	}
}

func TestPlanOfACreateAndADestroy(t *testing.T) {
	config := object(`"zone": "z", "seed": "s", "disk": [{"port": 1}]`)
	none := tftypes.NewValue(config.Type(), nil)

	planned, resp := plan(t, withModifyPlan{}, none, config, config)
	wantObject(t, planned, `"zone": "z", "seed": "s", "disk": [{"port": 1, "protocol": "tcp", "ref": "?"}],
		"backups": false, "id": "?", "etag": "?", "network": "?"`)
	if len(resp.RequiresReplace) > 0 {
		t.Errorf("a create replaces for %v", resp.RequiresReplace)
	}

	planned, _ = plan(t, withModifyPlan{}, config, none, none)
	if !planned.IsNull() {
		t.Errorf("a destroy plans %v", planned)
	}
}

// The edited element has nothing in its ForceNew argument, and its stored self is no longer in the plan.
func TestForceNewInASetNeedsNoModifyPlan(t *testing.T) {
	for zone, wantReplace := range map[string]bool{"z": true, "": false} {
		prior := object(`"rule": [{"port": 1, "note": "n", "zone": "` + zone + `", "protocol": "tcp"}]`)
		_, resp := plan(t, testResource{}, prior, object(`"rule": [{"port": 1}]`), prior)
		if replace := len(resp.RequiresReplace) > 0; replace != wantReplace {
			t.Errorf("from the zone %q, RequiresReplace is %v", zone, resp.RequiresReplace)
		}
	}
}
