package mux_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

func ExampleInterceptor_timing() {
	timing := func(ctx context.Context, call mux.Call, next func(context.Context) error) error {
		start := time.Now()
		err := next(ctx)
		tflog.Debug(ctx, "Timed "+call.RPC, map[string]any{"took": time.Since(start).String(), "failed": err != nil})
		return err
	}

	var logs bytes.Buffer
	apply(tflogtest.RootLogger(context.Background(), &logs), mux.Options{Interceptors: []mux.Interceptor{timing}})
	lines, err := tflogtest.MultilineJSONDecode(&logs)
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range lines {
		fmt.Println(line["@message"], "in", line["tf_mux_provider"])
	}
	// Output:
	// Timed GetMetadata in sdkv2
	// Timed ApplyResourceChange in sdkv2
}

func ExampleInterceptor_readOnly() {
	readOnly := func(ctx context.Context, call mux.Call, next func(context.Context) error) error {
		if call.RPC == mux.RPCApplyResourceChange || call.RPC == mux.RPCInvokeAction {
			return errors.New("the provider is in read-only mode")
		}
		return next(ctx)
	}

	apply(context.Background(), mux.Options{Interceptors: []mux.Interceptor{readOnly}})
	// Output: ApplyResourceChange of resource "files_file" in "sdkv2" was refused: the provider is in read-only mode
}

func ExampleReportedError() {
	report := func(ctx context.Context, call mux.Call, next func(context.Context) error) error {
		err := next(ctx)
		var reported *mux.ReportedError
		switch {
		case errors.Is(err, mux.ErrPanicked):
			fmt.Println(call.RPC, "panicked")
		case errors.As(err, &reported):
			fmt.Println(call.RPC, reported.Diagnostics)
		}
		return err
	}

	broken := &muxtest.Fake{Before: func(context.Context, muxtest.FakeCall) error { panic("kaboom") }}
	server, err := tf6muxserver.New(mux.Options{Interceptors: []mux.Interceptor{report}}, tf6muxserver.V6("broken", broken.V6))
	if err != nil {
		log.Fatal(err)
	}
	_, _ = server.Routes(context.Background())
	// Output: GetProviderSchema panicked
}

// apply makes one change through a mux, and prints its diagnostics.
func apply(ctx context.Context, opts mux.Options) {
	member := &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_file"}}}
	server, err := tf6muxserver.New(opts, tf6muxserver.V5("sdkv2", member.V5))
	if err != nil {
		log.Fatal(err)
	}
	resp, err := server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{TypeName: "files_file"})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range resp.Diagnostics {
		fmt.Println(d.Detail)
	}
}

func ExampleMigration() {
	types := map[mux.Kind][]string{mux.Resource: {"files_note"}}
	server, err := tf6muxserver.New(
		mux.Options{
			Migrations: []mux.Migration{{Name: "files_note", From: "sdkv2", To: "framework", Accept: []string{"topic"}}},
		},
		tf6muxserver.V5("sdkv2", (&muxtest.Fake{Types: types}).V5),
		tf6muxserver.V6("framework", (&muxtest.Fake{Types: types}).V6),
	)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(server.Routes(context.Background()))
	// Output: [resource files_note -> framework] <nil>
}

func ExampleConflict() {
	fmt.Println(&mux.Conflict{
		Subject: mux.ProviderSchema,
		Members: [2]string{"sdkv2", "framework"},
		Differences: []mux.Difference{
			{Path: "region", Field: mux.FieldDescription, Values: [2]string{`"A region."`, `"A region"`}, Warning: true},
		},
	})
	// Output:
	// "sdkv2" and "framework" document their provider schemas differently. The provider works as it is.
	//
	//   region: description "A region." in "sdkv2", "A region" in "framework"
}

// A conflict is data too. A server's Validate method returns it, for errors.As to find.
func ExampleDifference() {
	withToken := func(sensitive bool) *muxtest.Fake {
		token := &tfprotov6.SchemaAttribute{Name: "token", Type: tftypes.String, Optional: true, Sensitive: sensitive}
		block := &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{token}}
		return &muxtest.Fake{Provider: &tfprotov6.Schema{Block: block}}
	}
	server, err := tf6muxserver.New(mux.Options{},
		tf6muxserver.V5("sdkv2", withToken(true).V5),
		tf6muxserver.V6("framework", withToken(false).V6),
	)
	if err != nil {
		log.Fatal(err)
	}

	var conflict *mux.Conflict
	if !errors.As(server.Validate(context.Background()), &conflict) {
		return
	}
	for _, d := range conflict.Differences {
		if d.Field == mux.FieldSensitive {
			fmt.Printf("In the %s, %s is %s in %s.\n", conflict.Subject, d.Path, d.Values[1], conflict.Members[1])
		}
	}
	// Output: In the provider schema, token is not sensitive in framework.
}
