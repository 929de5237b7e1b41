// Package parity runs this library and terraform-plugin-mux on the same members,
// and compares what they do. It treats the other as a black box.
package parity

import (
	"context"
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	their5 "github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	theirUp "github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	their6 "github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	theirDown "github.com/hashicorp/terraform-plugin-mux/tf6to5server"

	"github.com/providermux/providermux/internal/rpcname"
	"github.com/providermux/providermux/internal/testing/fake5"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf5to6server"
	"github.com/providermux/providermux/tf6muxserver"
	"github.com/providermux/providermux/tf6to5server"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A script sets how the member that owns "t_b" answers an RPC.
type script = func(rpc string, answer func(req, resp reflect.Value) reflect.Value)

// A subject builds one library's mux or adapter, on fresh members.
type subject = func(ctx context.Context, ours bool) (rpctest.Server, script)

func members5() (a, b *fake5.Server, s script) {
	a, b = fake5.New(rpctest.Types("t_a")), fake5.New(rpctest.Types("t_b"))
	a.Identities, b.Identities = map[string]*tfprotov5.ResourceIdentitySchema{"t_a": {Version: 1}}, map[string]*tfprotov5.ResourceIdentitySchema{"t_b": {Version: 2}}
	return a, b, func(rpc string, answer func(req, resp reflect.Value) reflect.Value) {
		rpctest.Script(&b.On, rpcname.Old(rpc), answer)
	}
}

func members6() (a, b *fake6.Server, s script) {
	a, b = fake6.New(rpctest.Types("t_a")), fake6.New(rpctest.Types("t_b"))
	a.Identities, b.Identities = map[string]*tfprotov6.ResourceIdentitySchema{"t_a": {Version: 1}}, map[string]*tfprotov6.ResourceIdentitySchema{"t_b": {Version: 2}}
	return a, b, func(rpc string, answer func(req, resp reflect.Value) reflect.Value) {
		rpctest.Script(&b.On, rpcname.Neutral(rpc), answer)
	}
}

func mux6(ctx context.Context, ours bool, a, b *fake6.Server) tfprotov6.ProviderServer {
	if ours {
		return must(tf6muxserver.NewMuxServer(ctx, a.Factory, b.Factory)).ProviderServer()
	}
	return must(their6.NewMuxServer(ctx, a.Factory, b.Factory)).ProviderServer()
}

var subjects = map[string]subject{
	"mux5": func(ctx context.Context, ours bool) (rpctest.Server, script) {
		a, b, script := members5()
		if ours {
			return must(tf5muxserver.NewMuxServer(ctx, a.Factory, b.Factory)).ProviderServer(), script
		}
		return must(their5.NewMuxServer(ctx, a.Factory, b.Factory)).ProviderServer(), script
	},
	"mux6": func(ctx context.Context, ours bool) (rpctest.Server, script) {
		a, b, script := members6()
		return mux6(ctx, ours, a, b), script
	},
	"upgrade": func(ctx context.Context, ours bool) (rpctest.Server, script) {
		_, b, script := members5()
		if ours {
			return must(tf5to6server.UpgradeServer(ctx, b.Factory)), script
		}
		return must(theirUp.UpgradeServer(ctx, b.Factory)), script
	},
	"downgrade": func(ctx context.Context, ours bool) (rpctest.Server, script) {
		_, b, script := members6()
		delete(b.Types, mux.StateStore)
		if ours {
			return must(tf6to5server.DowngradeServer(ctx, b.Factory)), script
		}
		return must(theirDown.DowngradeServer(ctx, b.Factory)), script
	},
}

// observe makes one call with every field set, and returns the request that the
// member received and the response that came back.
func observe(ctx context.Context, name string, ours bool, rpc string) map[string]string {
	server, script := subjects[name](ctx, ours)
	if name == "upgrade" && rpctest.KindOf(rpc) == mux.StateStore { // protocol 5 has none
		return map[string]string{"outcome": outcome(ctx, server, rpc)}
	}
	seen := map[string]string{}
	req := rpctest.Fill(rpctest.NewRequest(server, rpc, ""), 1, 0)
	rpctest.Aim(req, "t_b")
	// A mux's listings keep their fakes' answers, which agree with each other.
	if req.Elem().NumField() > 0 || !strings.HasPrefix(name, "mux") {
		script(rpc, func(req, resp reflect.Value) reflect.Value {
			for path, value := range rpctest.Flatten(req) {
				seen["request."+path] = value
			}
			return rpctest.Fill(resp, 2, 0)
		})
	}
	maps.Copy(seen, rpctest.Send(ctx, server, rpc, req).Fields)
	return seen
}

// intended lists the fields in which the libraries differ on healthy members, by
// subject and RPC. Each is in docs/switching.md.
var intended = map[string][]string{
	// Theirs drops what a member reports after its first error.
	"mux5/ConfigureProvider": {"Diagnostics[1]"},
	"mux6/ConfigureProvider": {"Diagnostics[1]"},

	// Their adapters drop these.
	"upgrade/GetMetadata":                  {"ServerCapabilities.GenerateResourceConfig"},
	"upgrade/GetProviderSchema":            {"ServerCapabilities.GenerateResourceConfig"},
	"upgrade/ListResource":                 {"request.IncludeResource", "request.Limit"},
	"upgrade/ValidateListResourceConfig":   {"request.IncludeResource", "request.Limit"},
	"downgrade/GetMetadata":                {"ServerCapabilities.GenerateResourceConfig"},
	"downgrade/GetProviderSchema":          {"ServerCapabilities"},
	"downgrade/ListResource":               {"request.IncludeResource", "request.Limit"},
	"downgrade/ValidateListResourceConfig": {"request.IncludeResource", "request.Limit"},
}

func TestHealthyMembers(t *testing.T) {
	for name, subject := range subjects {
		server, _ := subject(t.Context(), true)
		for _, rpc := range rpctest.RPCs(server) {
			t.Run(name+"/"+rpc, func(t *testing.T) {
				theirs, ours := observe(t.Context(), name, false, rpc), observe(t.Context(), name, true, rpc)
				for _, field := range intended[name+"/"+rpc] {
					if maps.Equal(take(theirs, field), take(ours, field)) {
						t.Errorf("%s is listed as a difference, but is the same", field)
					}
				}
				if diff := cmp.Diff(theirs, ours); diff != "" {
					t.Errorf("(-theirs +ours):\n%s", diff)
				}
			})
		}
	}
}

// take removes and returns the fields whose paths hold a name.
func take(fields map[string]string, name string) map[string]string {
	taken := maps.Clone(fields)
	maps.DeleteFunc(taken, func(path, _ string) bool { return !strings.Contains(path, name) })
	maps.DeleteFunc(fields, func(path, _ string) bool { return strings.Contains(path, name) })
	return taken
}
