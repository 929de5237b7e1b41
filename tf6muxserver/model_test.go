package tf6muxserver_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
)

// A world is a random mux, and the model of it: who claims each type, and what
// goes wrong where.
type world struct {
	opts      mux.Options
	fakes     []*fake6.Server
	claimants map[router.Key][]int
	faults    map[fake6.Call]string // "panic" or "error"; the same for every member
	hiccups   atomic.Int64          // failures of discovery that are still to come
	doomed    bool                  // a member panics in discovery
}

var (
	worldNames = []string{"t0", "t1", "t2", "t3"}
	errHiccup  = errors.New("hiccup")
)

type trace struct{}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func newWorld(random *rand.Rand) *world {
	w := &world{claimants: map[router.Key][]int{}, faults: map[fake6.Call]string{}, doomed: random.IntN(15) == 0}
	w.hiccups.Store(random.Int64N(3))
	w.opts.ConcurrentSchemas = random.IntN(2) == 0
	if random.IntN(2) == 0 {
		w.opts.Interceptors = []mux.Interceptor{passThrough}
	}
	for i := range 1 + random.IntN(4) {
		w.fakes = append(w.fakes, w.newMember(random, i))
	}
	for range 20 {
		w.faults[fake6.Call{RPC: pick(random, routedRPCs), Name: pick(random, worldNames)}] = pick(random, []string{"panic", "error"})
	}
	if claimants := w.claimants[router.Key{Kind: mux.Resource, Name: "t0"}]; len(claimants) == 2 {
		w.opts.Migrations = []mux.Migration{{Name: "t0", From: string(rune('a' + claimants[1])), To: string(rune('a' + claimants[0]))}}
		w.claimants[router.Key{Kind: mux.Resource, Name: "t0"}] = claimants[:1]
	}
	return w
}

func (w *world) newMember(random *rand.Rand, index int) *fake6.Server {
	fake := fake6.New(fake6.Types{})
	for _, rpc := range []string{"ReadResource", "ReadDataSource", "OpenEphemeralResource", "ListResource", "CallFunction", "PlanAction",
		"GetStates", // protocol 6 only
	} {
		for _, name := range worldNames {
			if key := (router.Key{Kind: rpctest.KindOf(rpc), Name: name}); random.IntN(3) == 0 {
				fake.Types[key.Kind], w.claimants[key] = append(fake.Types[key.Kind], name), append(w.claimants[key], index)
			}
		}
	}
	fake.Capabilities.GetProviderSchemaOptional = random.IntN(3) > 0
	fake.Silent = []string{pick(random, routedRPCs)}
	metadata := pick(random, []string{"full", "full", "empty", "unimplemented"})
	if metadata == "empty" {
		fake.On.GetMetadata = nil
	}

	fake.Before = func(ctx context.Context, call fake6.Call) error {
		discovery := call.RPC == "GetMetadata" || call.RPC == "GetProviderSchema"
		if rpctest.KindOf(call.RPC) != 0 {
			reached := ctx.Value(trace{}).(*[]int)
			*reached = append(*reached, index)
		}
		switch {
		case discovery && w.doomed && index == 0, w.faults[call] == "panic":
			panic("kaboom")
		case discovery && w.hiccups.Add(-1) >= 0:
			return errHiccup
		case call.RPC == "GetMetadata" && metadata == "unimplemented":
			return unimplemented(ctx)
		case w.faults[call] == "error":
			return errors.New("out to lunch")
		case discovery:
			return ctx.Err()
		}
		return nil
	}
	return fake
}

// expect returns the members that a routed call reaches, and how it fails.
func (w *world) expect(rpc, name string) (reached []int, failure string) {
	claimants := w.claimants[router.Key{Kind: rpctest.KindOf(rpc), Name: name}]
	call := fake6.Call{RPC: rpc, Name: name}
	if rpc == "WriteStateBytes" {
		call.Name = "" // the fake does not look into the stream
	}
	switch {
	case w.doomed:
		return nil, "kaboom"
	case len(claimants) == 0:
		return nil, "Not Implemented"
	case len(claimants) > 1:
		return nil, "Invalid Provider Server Combination"
	case w.faults[call] == "panic":
		return claimants, "kaboom"
	case w.faults[call] == "error":
		return claimants, "out to lunch"
	case slices.Contains(w.fakes[claimants[0]].Silent, rpc):
		return claimants, "returned no response"
	}
	return claimants, ""
}

// check makes one random call and holds it to the model.
func (w *world) check(t *testing.T, s rpctest.Server, random *rand.Rand) {
	t.Helper()
	var reached []int
	ctx, cancel := context.WithCancel(context.WithValue(t.Context(), trace{}, &reached))
	defer cancel()
	impatient := random.IntN(8) == 0
	if impatient {
		go cancel()
	}

	rpc, name := pick(random, allRPCs), pick(random, worldNames)
	failure := rpctest.Call(ctx, s, rpc, name).Failure()
	if strings.Contains(failure, errHiccup.Error()) || impatient && strings.Contains(failure, context.Canceled.Error()) {
		wantEqual(t, "members reached without routes", reached, nil)
		return
	}
	wantReached, wantFailure := w.expect(rpc, name)
	if rpctest.KindOf(rpc) == 0 {
		wantReached, wantFailure = nil, w.expectOfBroadcast(rpc)
	}
	if !slices.Equal(reached, wantReached) || !strings.Contains(failure, wantFailure) || (failure == "") != (wantFailure == "") {
		t.Errorf("%s of %s reached %v and failed with %q, want %v and %q", rpc, name, reached, failure, wantReached, wantFailure)
	}
}

func (w *world) expectOfBroadcast(rpc string) string {
	if w.doomed && rpc != "StopProvider" {
		return "kaboom"
	}
	for key, claimants := range w.claimants {
		lists := rpc == "GetProviderSchema" || rpc == "GetMetadata" || rpc == "GetFunctions" && key.Kind == mux.Function
		if lists && len(claimants) > 1 {
			return "Invalid Provider Server Combination"
		}
	}
	return ""
}

func TestAgainstAModel(t *testing.T) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := newWorld(rand.New(rand.NewPCG(seed, 0)))
			s := newMux(t, w.opts, w.fakes...)
			var callers sync.WaitGroup
			for caller := range uint64(6) {
				callers.Go(func() {
					random := rand.New(rand.NewPCG(seed, 1+caller))
					for range 20 {
						w.check(t, s, random)
					}
				})
			}
			callers.Wait()
		})
	}
}
