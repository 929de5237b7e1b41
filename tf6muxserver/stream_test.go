package tf6muxserver_test

import (
	"context"
	"errors"
	"iter"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
)

type (
	listResult  = tfprotov6.ListResourceResult
	actionEvent = tfprotov6.InvokeActionEvent
)

func passThrough(ctx context.Context, _ mux.Call, next func(context.Context) error) error {
	return next(ctx)
}

// bothPaths runs a test without and with an interceptor. Its bubble fails it if a
// goroutine is left behind.
func bothPaths(t *testing.T, test func(*testing.T, mux.Options)) {
	t.Helper()
	for name, opts := range map[string]mux.Options{"plain": {}, "intercepted": {Interceptors: []mux.Interceptor{passThrough}}} {
		t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, opts) }) })
	}
}

func listing(results iter.Seq[listResult]) *fake6.Server {
	fake := fake6.New(rpctest.Types("t"))
	fake.On.ListResource = func(context.Context, *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
		return &tfprotov6.ListResourceServerStream{Results: results}, nil
	}
	return fake
}

func list(t *testing.T, opts mux.Options, fake *fake6.Server) iter.Seq[listResult] {
	t.Helper()
	return must(newMux(t, opts, fake).ListResource(t.Context(), &tfprotov6.ListResourceRequest{TypeName: "t"})).Results
}

func TestStreamsAreLazyAndStop(t *testing.T) {
	bothPaths(t, func(t *testing.T, opts mux.Options) {
		produced := 0
		fake := listing(func(yield func(listResult) bool) {
			for more := true; more; more = yield(listResult{}) {
				produced++
			}
		})
		results := list(t, opts, fake)
		wantEqual(t, "produced while unread", produced, 0)
		for round := 1; round <= 2; round++ {
			read := 0
			for range results {
				if read++; read == 3 {
					break
				}
			}
			wantEqual(t, "produced", produced, 3*round)
		}
		wantEqual(t, "calls", fake.Count("ListResource"), 1)
	})
}

func TestPanicInAnIterator(t *testing.T) {
	bothPaths(t, func(t *testing.T, opts mux.Options) {
		results := slices.Collect(list(t, opts, listing(func(yield func(listResult) bool) {
			yield(listResult{DisplayName: "first", Diagnostics: []*tfprotov6.Diagnostic{nil}})
			panic("kaboom")
		})))
		if len(results) != 2 || results[0].DisplayName != "first" || len(results[0].Diagnostics) != 0 {
			t.Fatalf("got %+v, want the first result and then the failure", results)
		}
		wantText(t, results[1].Diagnostics[0].Detail, `ListResource of list resource "t" in "a" panicked`, "kaboom", "TestPanicInAnIterator")
	})
}

func TestNothingIsYieldedAfterTheConsumerStops(t *testing.T) {
	bothPaths(t, func(t *testing.T, opts mux.Options) {
		yields := 0
		list(t, opts, listing(func(yield func(listResult) bool) {
			yield(listResult{})
			yield(listResult{})
			panic("kaboom")
		}))(func(listResult) bool { yields++; return false })
		wantEqual(t, "yields", yields, 1)
	})
}

func TestConsumerPanicIsNotSwallowed(t *testing.T) {
	bothPaths(t, func(t *testing.T, opts mux.Options) {
		own := errors.New("the consumer's")
		defer func() {
			if got, _ := recover().(error); !errors.Is(got, own) {
				t.Errorf("recovered %v, want the consumer's panic", got)
			}
		}()
		for range list(t, opts, listing(slices.Values([]listResult{{}, {}}))) {
			panic(own)
		}
	})
}

func TestNilIterator(t *testing.T) {
	bothPaths(t, func(t *testing.T, opts mux.Options) {
		wantReported(t, rpctest.Call(t.Context(), newMux(t, opts, listing(nil)), "ListResource", "t"), `in "a" returned no response`)
	})
}

func TestActionEndsWithOneCompletedEvent(t *testing.T) {
	progress, completed := tfprotov6.ProgressInvokeActionEventType{Message: "busy"}, tfprotov6.CompletedInvokeActionEventType{}
	type events = []tfprotov6.InvokeActionEventType
	for name, test := range map[string]struct {
		sent   events
		panics bool
		want   []string
	}{
		"pointers":          {sent: events{&progress, &completed}, want: []string{"busy", "completed"}},
		"nil diagnostic":    {sent: events{tfprotov6.CompletedInvokeActionEventType{Diagnostics: []*tfprotov6.Diagnostic{nil}}}, want: []string{"completed"}},
		"nil event":         {sent: events{progress, nil, completed}, want: []string{"busy", "Invalid Provider Response"}},
		"nil pointer":       {sent: events{(*tfprotov6.ProgressInvokeActionEventType)(nil)}, panics: true, want: []string{"Invalid Provider Response"}},
		"nil after the end": {sent: events{completed, nil}, want: []string{"completed"}},
		"panic midway":      {sent: events{progress}, panics: true, want: []string{"busy", "Provider Panic"}},
		"panic at the end":  {sent: events{completed}, panics: true, want: []string{"completed"}},
	} {
		t.Run(name, func(t *testing.T) {
			fake := fake6.New(rpctest.Types("t"))
			fake.On.InvokeAction = func(context.Context, *tfprotov6.InvokeActionRequest) (*tfprotov6.InvokeActionServerStream, error) {
				return &tfprotov6.InvokeActionServerStream{Events: func(yield func(actionEvent) bool) {
					for _, content := range test.sent {
						yield(actionEvent{Type: content})
					}
					if test.panics {
						panic("kaboom")
					}
				}}, nil
			}
			bothPaths(t, func(t *testing.T, opts mux.Options) {
				var got []string
				for event := range must(newMux(t, opts, fake).InvokeAction(t.Context(), &tfprotov6.InvokeActionRequest{ActionType: "t"})).Events {
					got = append(got, describeEvent(event))
				}
				wantEqual(t, "events", got, test.want)
			})
		})
	}
}

func describeEvent(event actionEvent) string {
	if progress, ok := event.Type.(tfprotov6.ProgressInvokeActionEventType); ok {
		return progress.Message
	}
	for _, d := range event.Type.(tfprotov6.CompletedInvokeActionEventType).Diagnostics {
		return d.Summary
	}
	return "completed"
}
