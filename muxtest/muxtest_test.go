package muxtest_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/rpcname"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/golden"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf6muxserver"
)

// recorder collects failures in place of failing.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) String() string { return strings.Join(r.failures, "\n\n---\n") }

type build = func() (opts mux.Options, old, ported *fake6.Server)

func onV6(build build) func() (*tf6muxserver.Server, error) {
	return func() (*tf6muxserver.Server, error) {
		opts, old, ported := build()
		return tf6muxserver.New(opts, tf6muxserver.V6("old", old.Factory), tf6muxserver.V6("new", ported.Factory))
	}
}

func onV5(build build) func() (*tf5muxserver.Server, error) {
	return func() (*tf5muxserver.Server, error) {
		opts, old, ported := build()
		return tf5muxserver.New(opts, tf5muxserver.V6("old", old.Factory), tf5muxserver.V6("new", ported.Factory))
	}
}

// check returns what Check reports, which must be the same on both protocols.
func check(t *testing.T, build build, envVars ...string) string {
	t.Helper()
	v5, v6 := &recorder{TB: t}, &recorder{TB: t}
	muxtest.Check(v5, onV5(build), envVars...)
	muxtest.Check(v6, onV6(build), envVars...)
	if withoutStack(v5.String()) != withoutStack(v6.String()) {
		t.Errorf("protocol 5 reports:\n%s\nbut protocol 6:\n%s", v5, v6)
	}
	return v6.String()
}

func withoutStack(text string) string {
	text, _, _ = strings.Cut(text, "kaboom")
	return rpcname.Neutral(text)
}

func schema(version int64, attributes ...tfprotov6.SchemaAttribute) *tfprotov6.Schema {
	s := &tfprotov6.Schema{Version: version, Block: &tfprotov6.SchemaBlock{}}
	for _, attribute := range attributes {
		if attribute.Type == nil {
			attribute.Type = tftypes.String
		}
		attribute.Optional = !attribute.Required
		s.Block.Attributes = append(s.Block.Attributes, &attribute)
	}
	return s
}

type (
	attribute  = tfprotov6.SchemaAttribute
	schemas    = map[string]*tfprotov6.Schema
	identities = map[string]*tfprotov6.ResourceIdentitySchema
)

func healthy() (opts mux.Options, old, ported *fake6.Server) {
	old = fake6.New(fake6.Types{mux.Resource: {"t_moved", "t_listed"}})
	old.Schemas = schemas{"t_moved": schema(1, attribute{Name: "x", Required: true})}
	old.Identities = identities{"t_listed": {}}
	ported = fake6.New(fake6.Types{mux.Resource: {"t_moved"}, mux.ListResource: {"t_listed", "t_moved"}})
	ported.Schemas = schemas{"t_moved": schema(2, attribute{Name: "x", Sensitive: true, Description: "New."}, attribute{Name: "added"})}
	ported.Identities = identities{"t_moved": {}}
	return mux.Options{Migrations: []mux.Migration{{Name: "t_moved", From: "old", To: "new"}}}, old, ported
}

func TestHealthyProviderPasses(t *testing.T) {
	if got := check(t, healthy, "MUXTEST_TOKEN"); got != "" {
		t.Error(got)
	}
}

func TestEverythingIsReportedAtOnce(t *testing.T) {
	golden.Check(t, "everything", check(t, func() (mux.Options, *fake6.Server, *fake6.Server) {
		opts, old, ported := healthy()
		opts.Renames = map[string]string{"t_former": "t_listed"}
		old.Provider, ported.Provider = schema(0, attribute{Name: "region", Description: "A region."}), schema(0, attribute{Name: "region"})

		old.Types = fake6.Types{mux.Resource: {"t_moved", "t_listed", "t_former"}, mux.DataSource: {"t_twice"}}
		old.Schemas["t_former"] = schema(1, attribute{Name: "lost"})
		old.Schemas["t_moved"] = schema(3, attribute{Name: "dropped"}, attribute{Name: "retyped"}, attribute{Name: "tightened"}, attribute{Name: "secret", Sensitive: true})
		old.Schemas["t_moved"].Block.BlockTypes = []*tfprotov6.SchemaNestedBlock{{TypeName: "rule", Nesting: tfprotov6.SchemaNestedBlockNestingModeList}}
		old.Identities = identities{"t_moved": {Version: 2}}

		ported.Types[mux.DataSource] = []string{"t_twice"}
		ported.Types[mux.ListResource] = []string{"t_listed", "t_orphan"}
		ported.Schemas["t_moved"] = schema(0, attribute{Name: "retyped", Type: tftypes.Number}, attribute{Name: "tightened", Required: true}, attribute{Name: "secret"}, attribute{Name: "added", Required: true})
		ported.Schemas["t_moved"].Block.BlockTypes = []*tfprotov6.SchemaNestedBlock{{TypeName: "rule", Nesting: tfprotov6.SchemaNestedBlockNestingModeSingle}}
		ported.Identities = identities{"t_moved": {Version: 1}, "t_listed": {}}
		ported.On.GetMetadata = fake6.New(fake6.Types{mux.Resource: {"t_moved", "t_phantom"}, mux.DataSource: {"t_twice"}}).On.GetMetadata
		return opts, old, ported
	}))
}

func TestNoDifferenceIsLeftOut(t *testing.T) {
	got := check(t, func() (mux.Options, *fake6.Server, *fake6.Server) {
		opts, old, ported := healthy()
		for i := range 45 {
			old.Provider.Block.Attributes = append(old.Provider.Block.Attributes, &attribute{Name: fmt.Sprint("x", i), Sensitive: true})
			ported.Provider.Block.Attributes = append(ported.Provider.Block.Attributes, &attribute{Name: fmt.Sprint("x", i)})
		}
		return opts, old, ported
	})
	if strings.Count(got, "not sensitive") != 45 {
		t.Errorf("want 45 differences in:\n%s", got)
	}
}

func TestEachVariableIsSetAndUnset(t *testing.T) {
	trapped := func() (mux.Options, *fake6.Server, *fake6.Server) {
		opts, old, ported := healthy()
		old.Provider = schema(0, attribute{Name: "token", Required: os.Getenv("MUXTEST_TOKEN") == ""}, attribute{Name: "url", Required: os.Getenv("MUXTEST_URL") != "http://x"})
		ported.Provider = schema(0, attribute{Name: "token"}, attribute{Name: "url", Required: true})
		return opts, old, ported
	}
	t.Setenv("MUXTEST_TOKEN", "from CI")
	golden.Check(t, "environments", check(t, trapped, " MUXTEST_TOKEN", "", "MUXTEST_URL=http://x"))

	if _, set := os.LookupEnv("MUXTEST_URL"); set || os.Getenv("MUXTEST_TOKEN") != "from CI" {
		t.Error("the environment was not restored")
	}
}

func TestPanicsAreReportedByMember(t *testing.T) {
	for _, rpc := range []string{"GetProviderSchema", "GetMetadata", "GetResourceIdentitySchemas", "ValidateProviderConfig"} {
		got := check(t, func() (mux.Options, *fake6.Server, *fake6.Server) {
			opts, old, ported := healthy()
			old.Before = func(_ context.Context, call fake6.Call) error {
				if call.RPC == rpc {
					panic("kaboom")
				}
				return nil
			}
			return opts, old, ported
		})
		if strings.Count(got, rpc+` in "old" panicked`) != 1 || strings.Contains(got, "---") {
			t.Errorf("want one panic of %s, and no more, in:\n%s", rpc, got)
		}
	}
}

func TestServerThatCannotBeBuilt(t *testing.T) {
	for want, newServer := range map[string]func() (*tf6muxserver.Server, error){
		"no luck":      func() (*tf6muxserver.Server, error) { return nil, errors.New("no luck") },
		"returned nil": func() (*tf6muxserver.Server, error) { return nil, nil },
		"kaboom":       func() (*tf6muxserver.Server, error) { panic("kaboom") },
	} {
		r := &recorder{TB: t}
		muxtest.Check(r, newServer)
		server, err := muxtest.V6Factories("t", newServer)["t"]()
		if !strings.Contains(r.String(), want) || server != nil || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %q from Check, and %v and %v from a factory, want %q", r, server, err, want)
		}
	}
}

func TestRolledBack(t *testing.T) {
	for member, newServer := range map[string]func() (*tf5muxserver.Server, error){"new": onV5(healthy), "old": muxtest.RolledBack(onV5(healthy), "t_moved")} {
		server, err := muxtest.V5Factories("t", newServer)["t"]()
		if err != nil {
			t.Fatal(err)
		}
		muxtest.AssertServes(t, server.(*tf5muxserver.Server), member, mux.Resource, "t_moved")
	}
	if _, err := muxtest.RolledBack(onV6(healthy), "t_listed")(); !strings.Contains(fmt.Sprint(err), `"t_listed": it is not in mux.Options.Migrations`) {
		t.Errorf("got %v for a type that is not migrating", err)
	}
}

func TestAssertServesFails(t *testing.T) {
	server, err := onV6(healthy)()
	if err != nil {
		t.Fatal(err)
	}
	r := &recorder{TB: t}
	muxtest.AssertServes(r, server, "new", mux.Resource, "t_listed")
	muxtest.AssertServes(r, server, "new", mux.Action, "t_listed")
	const want = `"old" serves the resource "t_listed", want "new"` + "\n\n---\n" + `no member serves the action "t_listed", want "new"`
	if r.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", r, want)
	}
}
