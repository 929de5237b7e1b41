package tf6muxserver_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

var (
	allRPCs       = rpctest.RPCs(&tf6muxserver.Server{})
	routedRPCs    = slices.DeleteFunc(slices.Clone(allRPCs), func(rpc string) bool { return rpctest.KindOf(rpc) == 0 })
	broadcastRPCs = slices.DeleteFunc(slices.Clone(allRPCs), func(rpc string) bool { return rpctest.KindOf(rpc) != 0 })

	null = &tfprotov6.DynamicValue{MsgPack: []byte{0xc0}}
)

// twoFakes returns members with a type of every kind, named "t_a" and "t_b".
func twoFakes() (a, b *fake6.Server) {
	return fake6.New(rpctest.Types("t_a")), fake6.New(rpctest.Types("t_b"))
}

// newMux names its members "a", "b" and so on.
func newMux(t *testing.T, opts mux.Options, fakes ...*fake6.Server) *tf6muxserver.Server {
	t.Helper()
	var members []tf6muxserver.Member
	for i, fake := range fakes {
		members = append(members, tf6muxserver.V6(string(rune('a'+i)), fake.Factory))
	}
	return must(tf6muxserver.New(opts, members...))
}

// started is newMux with members that have been built, so that a stop reaches them.
func started(t *testing.T, a, b *fake6.Server) *tf6muxserver.Server {
	t.Helper()
	return startedWith(t, mux.Options{}, a, b)
}

func startedWith(t *testing.T, opts mux.Options, a, b *fake6.Server) *tf6muxserver.Server {
	t.Helper()
	s := newMux(t, opts, a, b)
	must(inspect.Open(s)).BuildAll()
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eachRPC(t *testing.T, rpcs []string, test func(t *testing.T, rpc string)) {
	t.Helper()
	for _, rpc := range rpcs {
		t.Run(rpc, func(t *testing.T) { test(t, rpc) })
	}
}

// on runs do ahead of one RPC of a fake.
func on(rpc string, do func(context.Context) error) func(context.Context, fake6.Call) error {
	return func(ctx context.Context, call fake6.Call) error {
		if call.RPC != rpc {
			return nil
		}
		return do(ctx)
	}
}

func explode(context.Context) error { panic("kaboom") }

func wantSuccess(t *testing.T, o rpctest.Outcome) {
	t.Helper()
	if o.Failure() != "" {
		t.Fatalf("the call failed: %s", o.Failure())
	}
}

// wantReported checks that a call failed without a Go error, and what it said.
func wantReported(t *testing.T, o rpctest.Outcome, parts ...string) {
	t.Helper()
	if o.Err != nil || len(o.Errors) == 0 {
		t.Fatalf("got Go error %v and errors %q, want an error in the response", o.Err, o.Errors)
	}
	wantText(t, o.Failure(), parts...)
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", parts)
	}
	wantText(t, err.Error(), parts...)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			t.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func optional(name string) *tfprotov6.SchemaAttribute {
	return &tfprotov6.SchemaAttribute{Name: name, Type: tftypes.String, Optional: true}
}

func schemaOf(attributes ...*tfprotov6.SchemaAttribute) *tfprotov6.Schema {
	return &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Attributes: attributes}}
}

// object encodes a value of a schema of strings. Those not given are null.
func object(schema *tfprotov6.Schema, given map[string]string) *tfprotov6.DynamicValue {
	values := map[string]tftypes.Value{}
	for _, attribute := range schema.Block.Attributes {
		values[attribute.Name] = tftypes.NewValue(attribute.Type, nil)
		if value, ok := given[attribute.Name]; value == unknown {
			values[attribute.Name] = tftypes.NewValue(tftypes.String, tftypes.UnknownValue)
		} else if ok {
			values[attribute.Name] = tftypes.NewValue(tftypes.String, value)
		}
	}
	encoded := must(tfprotov6.NewDynamicValue(schema.ValueType(), tftypes.NewValue(schema.ValueType(), values)))
	return &encoded
}

func pathTo(name string) *tftypes.AttributePath {
	return tftypes.NewAttributePath().WithAttributeName(name)
}

func failure(summary string) *tfprotov6.Diagnostic {
	return &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: summary}
}

func warning(summary string) *tfprotov6.Diagnostic {
	return &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityWarning, Summary: summary}
}
