package tf6muxserver_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
)

// vanishing makes a member's Read find nothing.
func vanishing(fake *fake6.Server) *fake6.Server {
	fake.On.ReadResource = func(context.Context, *readRequest) (*readResponse, error) { return &readResponse{NewState: null}, nil }
	return fake
}

// withToken returns a member whose resource has a computed secret, and a computed value that is none.
func withToken() *fake6.Server {
	return replacing(schemaOf(
		&tfprotov6.SchemaAttribute{Name: "id", Type: tftypes.String, Computed: true},
		&tfprotov6.SchemaAttribute{Name: "token", Type: tftypes.String, Computed: true, Sensitive: true},
		&tfprotov6.SchemaAttribute{Name: "status", Type: tftypes.String, Computed: true},
		&tfprotov6.SchemaAttribute{Name: "password", Type: tftypes.String, Optional: true, Sensitive: true},
	))
}

func TestRefreshLosesNothing(t *testing.T) {
	blanking := func(name string) *fake6.Server { return reading(withToken(), arguments{name: ""}) }
	for name, test := range map[string]struct {
		old, ported *fake6.Server
		accept      []string
		rolledBack  bool
		asksTheOld  bool
		refusal     string
	}{
		"only the port finds nothing": {old: withToken(), ported: vanishing(withToken()), refusal: `still finds it`},
		"both find nothing":           {old: vanishing(withToken()), ported: vanishing(withToken()), asksTheOld: true},
		"the old Read fails":          {old: failing(withToken(), "ReadResource", leak), ported: vanishing(withToken()), refusal: retryAdvice},
		"that is accepted":            {old: withToken(), ported: vanishing(withToken()), accept: []string{"existence-differs"}},
		"something else is accepted":  {old: withToken(), ported: vanishing(withToken()), accept: []string{"token"}, refusal: `accept "existence-differs"`},
		"under a rollback":            {old: vanishing(withToken()), ported: withToken(), rolledBack: true, asksTheOld: true},

		"only the port blanks a secret": {old: withToken(), ported: blanking("token"), refusal: "keeps them"},
		"its upgrader does":             {old: withToken(), ported: upgradingWith(withToken(), arguments{"token": ""}), refusal: "keeps them"},
		"both blank it":                 {old: blanking("token"), ported: blanking("token"), asksTheOld: true},
		"the old one cannot say":        {old: failing(withToken(), "ReadResource", leak), ported: blanking("token"), refusal: retryAdvice},
		"the secret is accepted":        {old: withToken(), ported: blanking("token"), accept: []string{"token"}},
		"only a finding is accepted":    {old: withToken(), ported: blanking("token"), accept: []string{"value-differs:token"}, refusal: `accept "token"`},
		"the secret is rotated":         {old: withToken(), ported: reading(withToken(), arguments{"token": "another"})},
		"it is no secret":               {old: withToken(), ported: blanking("status")},
		"it is not computed":            {old: withToken(), ported: blanking("password")},
	} {
		t.Run(name, func(t *testing.T) {
			refresh := func() string {
				r := start(t, test.old, test.ported, test.rolledBack, test.accept...)
				o, _ := r.upgrade(instance{state: arguments{"id": "id", "token": "hunter2", "status": "ready", "password": "hunter2"}})
				_, said := r.read(o)
				return said
			}
			said := refresh()
			if test.refusal == "" {
				wantEqual(t, "errors", said, "")
				wantEqual(t, "asks the old one", test.old.Count("ReadResource") > 0, test.asksTheOld)
				return
			}
			wantText(t, said, "Refresh Would Lose Data", test.refusal, "TF_MUX_ALLOW_REPLACE=t")
			wantEqual(t, "shows a value", strings.Contains(said, "hunter2"), false)

			t.Setenv("TF_MUX_ALLOW_REPLACE", "t")
			wantEqual(t, "errors when it is allowed", refresh(), "")
		})
	}
}

func TestUpgraderLosesNoSecretWithoutARefresh(t *testing.T) {
	forgetting := func() *fake6.Server { return upgradingWith(withToken(), arguments{"token": ""}) }
	refusal := func(ported *fake6.Server) string {
		r := start(t, withToken(), ported, false)
		loaded, _ := r.upgrade(instance{state: arguments{"id": "id", "token": "hunter2"}})
		return proto6.ErrorText(r.plan(loaded, nil).Diagnostics)
	}
	wantText(t, refusal(forgetting()), "Refresh Would Lose Data", "pin the provider's earlier version")
	wantEqual(t, "if its Read finds the secret again", refusal(reading(forgetting(), arguments{"token": "hunter2"})), "")
}

func TestRefreshAfterARenameLosesNothing(t *testing.T) {
	source := renamed(xy, "files_old")
	target := vanishing(renamed(xy, "files_new"))
	moved := must(newMux(t, renames, source, target).MoveResourceState(t.Context(), newMove()))
	r := run{T: t, server: newMux(t, renames, source, target), schema: xy}
	_, said := r.read(instance{name: "files_new", state: argumentsOf(xy, moved.TargetState), private: moved.TargetPrivate})
	wantText(t, said, "Refresh Would Lose Data", "RenameAccept")
}

func TestRecordChangesOnlyWithTheState(t *testing.T) {
	old := replacing(xy)
	ported := replacing(xy)
	applied := start(t, old, ported, false).apply(instance{}, arguments{"x": "1"})
	earlier := applied
	earlier.private = fmt.Appendf(nil, `{".providermux": %q}`, base64.StdEncoding.EncodeToString([]byte(
		`{"version":1,"holds":"AAAAAA==","may_replace":true,"rewrites":[{"member":"b","in":"read","attribute":"y","path":1,"was":"reordered"}]}`)))

	for name, o := range map[string]instance{"a record of this release": applied, "one of an earlier release": earlier} {
		for _, allowed := range []string{"t", ""} {
			t.Setenv("TF_MUX_ALLOW_REPLACE", allowed)
			wantEqual(t, name, string(start(t, old, ported, false).refresh(o).private), string(o.private))
		}
		withoutMigration := run{T: t, server: newMux(t, mux.Options{}, ported), schema: xy}
		wantEqual(t, name+", once the migration is over", string(withoutMigration.refresh(o).private), string(o.private))
	}

	drifted := start(t, old, reading(replacing(xy), arguments{"y": "2"}), false).refresh(earlier)
	wantEqual(t, "is kept when the state changes", string(drifted.private) == string(earlier.private), false)
}

func TestOldImplementationsReadIsNoRewrite(t *testing.T) {
	r := start(t, reading(replacing(xy), arguments{"x": "found"}), replacing(xy), true)
	wantEqual(t, "private data", string(r.refresh(instance{state: arguments{"id": "id"}}).private), "")
}
