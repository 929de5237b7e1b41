package tf6muxserver_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"
	"github.com/hashicorp/terraform-plugin-log/tfsdklogtest"

	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

func withoutLogVariables(t *testing.T) {
	t.Helper()
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "TF_") {
			t.Setenv(name, "")
		}
	}
}

// logLines returns the module, member and message of each line that a call logs.
func logLines(t *testing.T, rpc string) (lines []string) {
	t.Helper()
	_, b := twoFakes()
	b.Before = on(rpc, func(ctx context.Context) error {
		tflog.Info(ctx, "by the provider")
		tfsdklog.SubsystemInfo(tfsdklog.NewSubsystem(ctx, "half", tfsdklog.WithRootFields()), "half", "by the SDK")
		return nil
	})
	s := must(tf6muxserver.New(mux.Options{}, tf6muxserver.V6("b", b.Factory)))
	if rpc != "GetMetadata" {
		wantSuccess(t, rpctest.Call(t.Context(), s, "GetMetadata", ""))
	}

	var out bytes.Buffer
	wantSuccess(t, rpctest.Call(tfsdklogtest.RootLogger(tflogtest.RootLogger(t.Context(), &out), &out), s, rpc, "t_b"))
	for _, entry := range must(tflogtest.MultilineJSONDecode(&out)) {
		lines = append(lines, fmt.Sprint(entry["@module"], " ", entry["tf_mux_provider"], " ", entry["@message"]))
	}
	return lines
}

func TestLogLinesNameTheMember(t *testing.T) {
	withoutLogVariables(t)
	eachRPC(t, allRPCs, func(t *testing.T, rpc string) {
		wantEqual(t, "lines", logLines(t, rpc), []string{"provider b by the provider", "sdk.half b by the SDK"})
	})
}

func TestRoutingIsTracedWhenLogsAreAskedFor(t *testing.T) {
	for setting, traced := range map[string]bool{
		"TF_LOG=trace": true, "TF_LOG_PROVIDER=TRACE": true, "TF_LOG_SDK_MUX=TRACE": true, "TF_TEMP_LOG_PATH=file": true,
		"TF_LOG= Off ": false, "TF_LOG_SDK_MUX=WARN": false,
	} {
		t.Run(setting, func(t *testing.T) {
			withoutLogVariables(t)
			name, value, _ := strings.Cut(setting, "=")
			t.Setenv(name, value)
			wantEqual(t, "traced", logLines(t, "ReadResource")[0] == "sdk.mux b Calling member", traced)
		})
	}
}
