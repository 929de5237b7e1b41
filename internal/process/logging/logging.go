// Package logging marks members' log lines and writes the mux's own.
package logging

import (
	"context"
	"os"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"

	"github.com/providermux/providermux/mux"
)

// Log filters rely on these names.
const (
	memberField = "tf_mux_provider"
	subsystem   = "mux"
	levelEnv    = "TF_LOG_SDK_MUX"
)

// A Mode says how much is logged around a call.
type Mode int

// The modes.
const (
	Normal Mode = iota // the SDKs log as they would without a mux
	Traced             // and the mux traces its routing
	Quiet              // nobody is listening, so the SDKs log only warnings and errors
)

// FromEnv returns Traced if a variable asks for logs, and otherwise Normal.
//
// The loggers in a context cannot tell: with no variable set they are all at
// TRACE, and the CLI throws their lines away.
func FromEnv() Mode {
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if asksForLogs(name, value) {
			return Traced
		}
	}
	return Normal
}

// asksForLogs is true for TF_LOG=debug and TF_LOG_PATH=plan.log, and false for TF_LOG=off and TF_LOG="".
func asksForLogs(name, value string) bool {
	aboutLogs := strings.HasPrefix(name, "TF_LOG") || name == "TF_TEMP_LOG_PATH" || name == "TF_ACC_LOG_PATH"
	if !aboutLogs {
		return false
	}
	value = strings.TrimSpace(value)
	return value != "" && !strings.EqualFold(value, "off")
}

// Enter returns the context for a call, in which the lines of the provider and
// of its SDK name the member.
func (m Mode) Enter(ctx context.Context, call mux.Call) context.Context {
	if m == Quiet {
		ctx = quieten(ctx)
	}
	ctx = tflog.SetField(ctx, memberField, call.Member)
	ctx = tfsdklog.SetField(ctx, memberField, call.Member)
	if m == Traced {
		tfsdklog.SubsystemTrace(withSubsystem(ctx), subsystem, "Calling member", map[string]any{
			"tf_mux_rpc":  call.RPC,
			"tf_mux_kind": call.Kind.String(),
			"tf_mux_name": call.Name,
		})
	}
	return ctx
}

// quieten raises the level of the logger from which the SDKs derive theirs. The
// provider's own logger is another, and is not touched.
//
// Setting TF_LOG_SDK would save a little more, but every program that the
// provider starts would inherit it.
func quieten(ctx context.Context) context.Context {
	// plugin-log also keeps each logger's level in a global, which plugin-go has just reset.
	// Setting it again silences the lines that plugin-go writes after the call.
	newQuietLoggers()
	return withLoggers{Context: ctx, loggers: quietLoggers()}
}

// The framework keeps the context of every call for good, so all calls share one set.
var quietLoggers = sync.OnceValue(newQuietLoggers)

func newQuietLoggers() context.Context {
	const warnLevel = 4 // hclog.Warn, without depending on hclog
	warn := tfsdklog.WithLevel(warnLevel)
	root := tfsdklog.NewRootSDKLogger(context.Background(), warn, tfsdklog.WithStderrFromInit())
	return tfsdklog.NewSubsystem(root, "proto", warn)
}

// withLoggers is a context that takes its loggers from another.
type withLoggers struct {
	context.Context
	loggers context.Context
}

func (c withLoggers) Value(key any) any {
	if logger := c.loggers.Value(key); logger != nil {
		return logger
	}
	return c.Context.Value(key)
}

// Undelivered logs a failure for which the response has no room. It takes a
// summary alone, since details may quote the provider and so hold values.
func Undelivered(ctx context.Context, summary string) {
	tfsdklog.SubsystemError(withSubsystem(ctx), subsystem, "Failure after the member had answered",
		map[string]any{"diagnostic_summary": summary})
}

// Dropped logs a warning of the mux's own, if there is one, in a call whose warnings the CLIs drop.
func Dropped(ctx context.Context, warning error) {
	if warning != nil {
		tfsdklog.SubsystemWarn(withSubsystem(ctx), subsystem, warning.Error())
	}
}

func withSubsystem(ctx context.Context) context.Context {
	return tfsdklog.NewSubsystem(ctx, subsystem, tfsdklog.WithLevelFromEnv(levelEnv), tfsdklog.WithRootFields())
}
