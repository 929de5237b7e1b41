package sdkcompat_test

import (
	"cmp"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/providermux/providermux/sdkcompat"
)

func TestRestoreEmpty(t *testing.T) {
	for name, test := range map[string]struct {
		earlier, fromAPI string
		want             string
		wantInRead       string // if that is not the same
	}{
		"null stays":                  {earlier: `"id": "i"`, fromAPI: `"id": "i", "note": "", "size": 0, "labels": {}, "limits": []`, want: `"id": "i"`},
		"empty stays":                 {earlier: `"note": "", "size": 0, "labels": {}`, want: `"note": "", "size": 0, "labels": {}`},
		"a value that has gone shows": {earlier: `"note": "n", "labels": {"a": ""}`, fromAPI: `"note": "", "labels": {}`, want: `"note": "", "labels": {}`},
		"a new value shows":           {fromAPI: `"note": "n", "limits": [{}]`, want: `"note": "n", "limits": [{}]`},
		"null entries stay":           {earlier: `"labels": {"a": "1", "b": null}`, fromAPI: `"labels": {"a": "2", "c": null}`, want: `"labels": {"a": "2", "b": null}`},
		"inside an attribute":         {earlier: `"limits": [{}, {"most": 1}]`, fromAPI: `"limits": [{"most": 0}, {"most": 0}]`, want: `"limits": [{}, {"most": 0}]`},
		"what was unknown is filled":  {earlier: `"etag": "?"`, fromAPI: `"etag": ""`, want: `"etag": ""`},
		"a Read fills what was never read": {
			earlier:    `"id": "i"`,
			fromAPI:    `"id": "i", "etag": "", "backups": false`,
			want:       `"id": "i"`,
			wantInRead: `"id": "i", "etag": "", "backups": false`,
		},
		"a set in another order, with a new computed value": {
			earlier: `"rule": [{"port": 1, "note": "", "protocol": "tcp", "ref": "a"}, {"port": 2, "protocol": "tcp", "ref": "?"}]`,
			fromAPI: `"rule": [{"port": 2, "note": "", "protocol": "tcp", "ref": "b"}, {"port": 1, "protocol": "tcp", "ref": "c"}]`,
			want:    `"rule": [{"port": 1, "note": "", "protocol": "tcp", "ref": "c"}, {"port": 2, "protocol": "tcp", "ref": "b"}]`,
		},
		"a set with another element": {
			earlier: `"rule": [{"port": 1}]`,
			fromAPI: `"rule": [{"port": 2, "note": ""}]`,
			want:    `"rule": [{"port": 2, "note": ""}]`,
		},
		"another spelling":                         {earlier: `"image": "A", "script": "digest of a"`, fromAPI: `"image": "a", "script": "a"`, want: `"image": "A", "script": "digest of a"`},
		"another meaning":                          {earlier: `"image": "A", "script": "digest of a"`, fromAPI: `"image": "b", "script": "b"`, want: `"image": "b", "script": "b"`},
		"a rule that holds one way hides no drift": {earlier: `"version": "1"`, fromAPI: `"version": "2"`, want: `"version": "1"`, wantInRead: `"version": "2"`},
	} {
		t.Run(name, func(t *testing.T) {
			applied := tfsdk.State{Schema: testSchema, Raw: object(test.fromAPI)}
			read := applied
			sdkcompat.RestoreEmpty(t.Context(), tfsdk.Plan{Schema: testSchema, Raw: object(test.earlier)}, &applied)
			wantObject(t, applied.Raw, test.want)
			sdkcompat.RestoreEmpty(t.Context(), tfsdk.State{Schema: testSchema, Raw: object(test.earlier)}, &read)
			wantObject(t, read.Raw, cmp.Or(test.wantInRead, test.want))
		})
	}
}

func TestRestoreEmptyLeavesARemovedResourceRemoved(t *testing.T) {
	prior := tfsdk.State{Schema: testSchema, Raw: object(``)}
	state := prior
	state.RemoveResource(t.Context())
	sdkcompat.RestoreEmpty(t.Context(), prior, &state)
	if !state.Raw.IsNull() {
		t.Errorf("the state is %v", state.Raw)
	}
}
