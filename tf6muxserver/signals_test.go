package tf6muxserver_test

import (
	"context"
	"testing"

	"github.com/providermux/providermux/internal/rpcname"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

// The keys are written out, because other releases of package sdkv2 read them just so.
func TestEachContextKeyHasOneMeaning(t *testing.T) {
	type signals struct{ Filter, CheckEveryType bool }
	passes := func(value any) bool {
		filter, given := value.(func(kind, name string) bool)
		return given && filter("resource", "t_a")
	}

	sent := map[string]signals{}
	record := func(ctx context.Context, call mux.Call, next func(context.Context) error) error {
		sent[call.RPC] = signals{
			Filter:         passes(ctx.Value(struct{ ProvidermuxListedTypes bool }{})),
			CheckEveryType: passes(ctx.Value(struct{ ProvidermuxWantedTypes bool }{})),
		}
		return next(ctx)
	}
	muxtest.Check(t, func() (*tf6muxserver.Server, error) {
		opts := mux.Options{Interceptors: []mux.Interceptor{record}}
		return newMux(t, opts, fake6.New(fake6.Types{mux.Resource: {"t_a"}})), nil
	})

	wantEqual(t, "the schema call", sent[mux.RPCGetProviderSchema], signals{Filter: true})
	validation := rpcname.Neutral("ValidateProviderConfig")
	wantEqual(t, "validation", sent[validation], signals{CheckEveryType: true})
}
