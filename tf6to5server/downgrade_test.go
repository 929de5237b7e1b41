package tf6to5server_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/golden"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf5muxserver"
	"github.com/providermux/providermux/tf6to5server"
)

func ExampleDowngradeServer() {
	framework := &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_manifest"}}}

	ctx := context.Background()
	downgraded, err := tf6to5server.DowngradeServer(ctx, framework.V6)
	if err != nil {
		log.Fatal(err)
	}
	resp, err := downgraded.GetMetadata(ctx, &tfprotov5.GetMetadataRequest{})
	fmt.Println(resp.Resources, err)
	// Output: [{files_manifest}] <nil>
}

func withNestedAttributes() *tfprotov6.Schema {
	nested := func(name string) *tfprotov6.SchemaAttribute {
		return &tfprotov6.SchemaAttribute{Name: name, NestedType: &tfprotov6.SchemaObject{}}
	}
	return &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{
		Attributes: []*tfprotov6.SchemaAttribute{nested("zone"), nil, {Name: "plain"}},
		BlockTypes: []*tfprotov6.SchemaNestedBlock{nil, {TypeName: "rule", Block: &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{nested("match")}}}},
	}}
}

func TestWhatProtocol5CannotCarry(t *testing.T) {
	fake := fake6.New(rpctest.Types("t"))
	fake.Types[mux.Resource] = []string{"t", "plain", "a"}
	fake.Provider, fake.ProviderMeta = withNestedAttributes(), withNestedAttributes()
	fake.Schemas = map[string]*tfprotov6.Schema{"t": withNestedAttributes(), "a": withNestedAttributes()}

	_, err := tf6to5server.DowngradeServer(t.Context(), fake.Factory)
	golden.Check(t, "uncarried", fmt.Sprint(err))
}

// A mux finds the same without a schema call at start-up, one obstacle at a time.
func TestEachObstacleIsADiagnosticInAMux(t *testing.T) {
	for _, kind := range rpctest.Kinds {
		if kind == mux.Function {
			continue // it has no schema
		}
		fake := fake6.New(fake6.Types{kind: {"t"}})
		if kind != mux.StateStore {
			fake.Schemas = map[string]*tfprotov6.Schema{"t": withNestedAttributes()}
		}
		s, err := tf5muxserver.New(mux.Options{}, tf5muxserver.V6("framework", fake.Factory))
		if err != nil || len(fake.Calls()) > 0 {
			t.Fatalf("got %v after the calls %v, want neither", err, fake.Calls())
		}
		for _, text := range []string{rpctest.Call(t.Context(), s, "GetProviderSchema", "").Failure(), fmt.Sprint(s.Validate(t.Context()))} {
			if !strings.Contains(text, `"framework" uses what protocol 5 cannot carry`) || !strings.Contains(text, kind.String()+` "t"`) {
				t.Errorf("the %s is not reported in:\n%s", kind, text)
			}
		}
	}
}

func TestBadServers(t *testing.T) {
	failing := func(before func() error) func() tfprotov6.ProviderServer {
		fake := fake6.New(nil)
		fake.Before = func(context.Context, fake6.Call) error { return before() }
		return fake.Factory
	}
	silent, cyclic := fake6.New(nil), fake6.New(nil)
	silent.Silent = []string{"GetProviderSchema"}
	cyclic.Provider.Block.BlockTypes = []*tfprotov6.SchemaNestedBlock{{Block: cyclic.Provider.Block}, {Block: cyclic.Provider.Block}}

	for want, factory := range map[string]func() tfprotov6.ProviderServer{
		"is nil":       nil,
		"returned nil": func() tfprotov6.ProviderServer { return nil },
		"kaboom":       failing(func() error { panic("kaboom") }),
		"out to lunch": failing(func() error { return errors.New("out to lunch") }),
		"no response":  silent.Factory,
		"cyclic":       cyclic.Factory,
	} {
		if _, err := tf6to5server.DowngradeServer(t.Context(), factory); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFactoryRunsOnce(t *testing.T) {
	built := 0
	downgraded, err := tf6to5server.DowngradeServer(t.Context(), func() tfprotov6.ProviderServer { built++; return fake6.New(nil) })
	if err != nil {
		t.Fatal(err)
	}
	if _, err := downgraded.GetProviderSchema(t.Context(), nil); err != nil || built != 1 {
		t.Errorf("got %v and %d servers, want one", err, built)
	}
}
