package tf6muxserver_test

import (
	"context"
	"runtime"
	"testing"
	"testing/synctest"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
)

type (
	writeChunk  = tfprotov6.WriteStateBytesChunk
	writeStream = tfprotov6.WriteStateBytesStream
)

// singleUse streams that many chunks of data to a store, as the gRPC layer does:
// a second range carries on from the first. It counts the chunks sent.
func singleUse(store string, chunks int, data []byte, sent *int) *writeStream {
	return &writeStream{Chunks: func(yield func(*writeChunk, []*tfprotov6.Diagnostic) bool) {
		for *sent < chunks {
			chunk := &writeChunk{StateByteChunk: tfprotov6.StateByteChunk{Bytes: data, Range: tfprotov6.StateByteRange{Start: int64(*sent)}}}
			if *sent++; *sent == 1 {
				chunk.Meta = &tfprotov6.WriteStateChunkMeta{TypeName: store}
			}
			if !yield(chunk, nil) {
				return
			}
		}
	}}
}

func storing(read func(*writeStream)) *fake6.Server {
	fake := fake6.New(rpctest.Types("t"))
	fake.On.WriteStateBytes = func(_ context.Context, req *writeStream) (*tfprotov6.WriteStateBytesResponse, error) {
		read(req)
		return &tfprotov6.WriteStateBytesResponse{}, nil
	}
	return fake
}

func TestWriteStateBytesReadsNoMoreThanTheMember(t *testing.T) {
	var got []int64
	take := func(req *writeStream, n int) {
		for chunk := range req.Chunks {
			if got, n = append(got, chunk.Range.Start), n-1; n == 0 {
				return
			}
		}
	}
	for name, test := range map[string]struct {
		store  string
		read   func(*writeStream)
		want   []int64
		failed bool
	}{
		"whole":        {store: "t", read: func(req *writeStream) { take(req, -1) }, want: []int64{0, 1, 2, 3}, failed: false},
		"unread":       {store: "t", read: func(*writeStream) {}, failed: false},
		"half read":    {store: "t", read: func(req *writeStream) { take(req, 2) }, want: []int64{0, 1}, failed: false},
		"ranged twice": {store: "t", read: func(req *writeStream) { take(req, 1); take(req, -1); take(req, -1) }, want: []int64{0, 1, 2, 3}, failed: false},
		"panic midway": {store: "t", read: func(req *writeStream) { take(req, 2); panic("kaboom") }, want: []int64{0, 1}, failed: true},
		"refused":      {store: "absent", failed: true},
	} {
		t.Run(name, func(t *testing.T) {
			bothPaths(t, func(t *testing.T, opts mux.Options) {
				got = nil
				sent := 0
				resp := must(newMux(t, opts, storing(test.read)).WriteStateBytes(t.Context(), singleUse(test.store, 4, nil, &sent)))
				wantEqual(t, "failed", len(resp.Diagnostics) > 0, test.failed)
				wantEqual(t, "chunks received", got, test.want)
				wantEqual(t, "chunks sent", sent, max(1, len(test.want)))
			})
		})
	}
}

func TestWriteStateBytesWithoutAStore(t *testing.T) {
	starting := func(chunk *writeChunk, diagnostics ...*tfprotov6.Diagnostic) *writeStream {
		return &writeStream{Chunks: func(yield func(*writeChunk, []*tfprotov6.Diagnostic) bool) { yield(chunk, diagnostics) }}
	}
	bothPaths(t, func(t *testing.T, opts mux.Options) {
		s := newMux(t, opts, storing(nil))
		for req, want := range map[*writeStream]string{
			{}:                               "is nil",
			singleUse("t", 0, nil, new(int)): "does not start with a chunk that names a state store",
			starting(&writeChunk{}):          "does not start with a chunk that names a state store",
			starting(nil, failure("broken")): "broken",
		} {
			d := must(s.WriteStateBytes(t.Context(), req)).Diagnostics[0]
			wantText(t, d.Summary+d.Detail, want)
		}
	})
}

func TestWriteStateBytesDoesNotWaitForAnAbandonedRead(t *testing.T) {
	bothPaths(t, func(t *testing.T, opts mux.Options) {
		resume := make(chan struct{})
		defer close(resume)
		stalled := &writeStream{Chunks: func(yield func(*writeChunk, []*tfprotov6.Diagnostic) bool) {
			yield(&writeChunk{Meta: &tfprotov6.WriteStateChunkMeta{TypeName: "t"}}, nil)
			<-resume
		}}
		givesUp := storing(func(req *writeStream) {
			go req.Chunks(func(*writeChunk, []*tfprotov6.Diagnostic) bool { return true })
			synctest.Wait()
		})
		wantEqual(t, "diagnostics", must(newMux(t, opts, givesUp).WriteStateBytes(t.Context(), stalled)).Diagnostics, nil)
	})
}

func TestPanicWhileReadingAState(t *testing.T) {
	fake := fake6.New(rpctest.Types("t"))
	fake.On.ReadStateBytes = func(context.Context, *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
		return &tfprotov6.ReadStateBytesStream{Chunks: func(func(tfprotov6.ReadStateByteChunk) bool) { panic("kaboom") }}, nil
	}
	wantReported(t, rpctest.Call(t.Context(), newMux(t, mux.Options{}, fake), "ReadStateBytes", "t"), `state store "t" in "a" panicked`)
}

func TestLargeStatePassesInConstantMemory(t *testing.T) {
	const size, chunks = 256 << 20, 4096
	data, passed := make([]byte, size/chunks), 0
	fake := storing(func(req *writeStream) {
		for chunk := range req.Chunks {
			passed += len(chunk.Bytes)
		}
	})
	fake.On.ReadStateBytes = func(context.Context, *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
		return &tfprotov6.ReadStateBytesStream{Chunks: func(yield func(tfprotov6.ReadStateByteChunk) bool) {
			for range chunks {
				yield(tfprotov6.ReadStateByteChunk{StateByteChunk: tfprotov6.StateByteChunk{Bytes: data}})
			}
		}}, nil
	}
	s := newMux(t, mux.Options{}, fake)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(s.WriteStateBytes(t.Context(), singleUse("t", chunks, data, new(int))))
	for chunk := range must(s.ReadStateBytes(t.Context(), &tfprotov6.ReadStateBytesRequest{TypeName: "t"})).Chunks {
		passed += len(chunk.Bytes)
	}
	runtime.ReadMemStats(&after)

	wantEqual(t, "bytes passed", passed, 2*size)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 {
		t.Errorf("passing the state allocated %d bytes", allocated)
	}
}

// Terraform looks into them before it reads the diagnostics.
func TestFailedConfigureStateStoreHasCapabilities(t *testing.T) {
	const rpc = mux.RPCConfigureStateStore
	for name, spoil := range map[string]func(*fake6.Server){
		"a panic":          func(f *fake6.Server) { f.Before = on(rpc, explode) },
		"no such store":    func(f *fake6.Server) { f.Types = nil },
		"the member's own": func(f *fake6.Server) { f.On.ConfigureStateStore = reporting(rpc, failure("No")).On.ConfigureStateStore },
	} {
		a, b := twoFakes()
		spoil(b)
		resp := must(started(t, a, b).ConfigureStateStore(t.Context(), &tfprotov6.ConfigureStateStoreRequest{TypeName: "t_b"}))
		wantEqual(t, name, resp.Capabilities != nil && len(resp.Diagnostics) == 1, true)
	}
}
