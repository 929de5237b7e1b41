package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"

	"github.com/providermux/providermux/bench/internal/stats"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf6muxserver"
)

func newMux(opts mux.Options, a, b tfprotov6.ProviderServer) (*tf6muxserver.Server, error) {
	return tf6muxserver.New(opts, tf6muxserver.V6("a", factory(a)), tf6muxserver.V6("b", factory(b)))
}

// featureRows returns the work that only this library does.
func featureRows(ctx context.Context) (rows []row) {
	add := func(title string, sizes []int, setUp func(size int) work) {
		for _, size := range sizes {
			rows = append(rows, row{title, "6", fmt.Sprint(size), func() work { return setUp(size) }})
		}
	}
	name := typeName(1, 0)

	add("A routed call with this many interceptors", []int{1, 10}, func(size int) work {
		pass := func(ctx context.Context, _ mux.Call, next func(context.Context) error) error { return next(ctx) }
		b := newMember6(newFake(1, 1000))
		s := must(newMux(mux.Options{Interceptors: slices.Repeat([]mux.Interceptor{pass}, size)}, newMember6(newFake(0, 1000)), b))
		return work{ours: func() { protocol6.read(ctx, s, name) }, members: func() { protocol6.read(ctx, b, name) }}
	})
	add("Configuring merged blocks of this many arguments", []int{40, 4000}, func(size int) work {
		a, b := newFake(0, 1), newFake(1, 1)
		a.Provider, b.Provider = &tfprotov6.Schema{Block: flatBlock(size / 2)}, &tfprotov6.Schema{Block: flatBlock(size)}
		req := &tfprotov6.ConfigureProviderRequest{Config: unknownValue(b.Provider)}
		s := must(newMux(mux.Options{MergeProviderSchemas: true}, newMember6(a), newMember6(b)))
		return work{ours: func() { expect("a merged configure", len(must(s.ConfigureProvider(ctx, req)).Diagnostics) == 0) }}
	})
	add("Refusing a replacement of this many attributes", []int{15, 1500}, func(size int) work {
		schema := &tfprotov6.Schema{Block: flatBlock(size)}
		return refusal(ctx, schema, "argument_0", func(text string) tftypes.Value { return filled(schema.Block, text, "same") })
	})
	add("Refusing a replacement in a set of this many blocks", []int{10, 1000, 10000}, func(size int) work {
		rule := &tfprotov6.SchemaNestedBlock{TypeName: "rule", Nesting: tfprotov6.SchemaNestedBlockNestingModeSet, Block: flatBlock(5)}
		schema := &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{BlockTypes: []*tfprotov6.SchemaNestedBlock{rule}}}
		return refusal(ctx, schema, "rule", func(text string) tftypes.Value {
			rules := make([]tftypes.Value, size)
			for i := range rules {
				rules[i] = filled(rule.Block, text, fmt.Sprint(i))
			}
			return tftypes.NewValue(schema.ValueType(), map[string]tftypes.Value{"rule": tftypes.NewValue(rule.ValueType(), rules)})
		})
	})
	add("muxtest.Check", []int{50, 2000, 20000}, func(size int) work {
		a, b := newFake(0, size/2), newFake(1, size/2)
		a.Types[mux.ListResource], b.Types[mux.ListResource] = nil, nil
		first, second := newMember6(a), newMember6(b)
		return work{ours: func() {
			muxtest.Check(strictTest{ctx: ctx}, func() (*tf6muxserver.Server, error) { return newMux(mux.Options{}, first, second) })
		}}
	})
	return rows
}

// refusal times an edit for which the port would replace the object, and the old implementation not.
func refusal(ctx context.Context, schema *tfprotov6.Schema, cause string, object func(text string) tftypes.Value) work {
	name, old, ported := typeName(1, 0), newFake(1, 1), newFake(1, 1)
	old.Schemas[name], ported.Schemas[name], old.Types[mux.ListResource] = schema, schema, nil
	ported.On.PlanResourceChange = func(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
		replace := []*tftypes.AttributePath{tftypes.NewAttributePath().WithAttributeName(cause)}
		return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, RequiresReplace: replace}, nil
	}
	before, after := must(tfprotov6.NewDynamicValue(schema.ValueType(), object("before"))), must(tfprotov6.NewDynamicValue(schema.ValueType(), object("after")))
	req := &tfprotov6.PlanResourceChangeRequest{TypeName: name, PriorState: &before, Config: &after, ProposedNewState: &after}
	s := must(newMux(mux.Options{Migrations: []mux.Migration{{Name: name, From: "a", To: "b"}}}, old, ported))
	return work{ours: func() { expect("a refusal", must(s.PlanResourceChange(ctx, req)).PlannedState == nil) }}
}

// filled returns an object with one text in its first attribute, and another in the other strings.
func filled(block *tfprotov6.SchemaBlock, first, others string) tftypes.Value {
	values := map[string]tftypes.Value{}
	for _, attribute := range block.Attributes {
		if values[attribute.Name] = tftypes.NewValue(attribute.Type, nil); attribute.Type.Is(tftypes.String) {
			values[attribute.Name] = tftypes.NewValue(tftypes.String, others)
		}
	}
	values["argument_0"] = tftypes.NewValue(tftypes.String, first)
	return tftypes.NewValue(block.ValueType(), values)
}

func unknownValue(schema *tfprotov6.Schema) *tfprotov6.DynamicValue {
	values := map[string]tftypes.Value{}
	for _, attribute := range schema.Block.Attributes {
		values[attribute.Name] = tftypes.NewValue(attribute.Type, tftypes.UnknownValue)
	}
	return new(must(tfprotov6.NewDynamicValue(schema.ValueType(), tftypes.NewValue(schema.ValueType(), values))))
}

// strictTest stands in for a test, and ends the run if it fails.
type strictTest struct {
	testing.TB
	ctx context.Context
}

func (strictTest) Helper()                           {}
func (t strictTest) Context() context.Context        { return t.ctx }
func (strictTest) Errorf(format string, args ...any) { check(fmt.Errorf(format, args...)) }

// printRetained measures what a mux still holds after a schema call, given members
// that build their schemas afresh and keep none, as SDKv2 does.
func printRetained(ctx context.Context) {
	fmt.Println("\n| Types | Schemas fetched | Retained by theirs | Retained by ours |\n|---|---|---|---|")
	for _, types := range []int{2000, 20000} {
		member := func(index int) *fake6.Server {
			fake := fake6.New(nil)
			fake.On.GetProviderSchema = func(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
				return newFake(index, types/2).GetProviderSchema(ctx, req)
			}
			return fake
		}
		after := func(s tfprotov6.ProviderServer) func() tfprotov6.ProviderServer {
			return func() tfprotov6.ProviderServer {
				protocol6.schema(ctx, s)
				return s
			}
		}
		fmt.Printf("| %d | %.0f KiB | %.0f KiB | %.0f KiB |\n", types,
			kibibytesHeld(func() *fake6.Server { return newFake(0, types) }),
			kibibytesHeld(after(protocol6.theirs(ctx, member(0), member(1)))),
			kibibytesHeld(after(protocol6.ours(ctx, member(0), member(1)))))
	}
}

func kibibytesHeld[T any](build func() T) float64 {
	live := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // the first leaves pools' victims
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc) / 1024
	}
	before := live()
	held := build()
	defer runtime.KeepAlive(held)
	return live() - before
}

// printScaling compares one caller with one for each core. It uses no loggers,
// whose global lock in the member would be all that it measured.
func printScaling(ctx context.Context) {
	a, b := newMember6(newFake(0, 1000)), newMember6(newFake(1, 1000))
	s, name, cores := protocol6.ours(ctx, a, b), typeName(1, 0), runtime.GOMAXPROCS(0)
	gain := func(call func()) float64 {
		var gains []float64
		for range rounds {
			gains = append(gains, timeWith(1, call)/timeWith(cores, call))
		}
		return stats.Median(gains)
	}
	fmt.Printf("\nWith %d callers, routed calls per second grow %.2fx. Setting the two log fields alone grows %.2fx.\n\n", cores,
		gain(func() { protocol6.read(context.Background(), s, name) }),
		gain(func() { tfsdklog.SetField(tflog.SetField(context.Background(), "field", name), "field", name) }))
}

// timeWith returns the time per call when several goroutines make it.
func timeWith(callers int, call func()) float64 {
	const calls = 5000
	return measure(func() {
		var wg sync.WaitGroup
		for range callers {
			wg.Go(func() {
				for range calls {
					call()
				}
			})
		}
		wg.Wait()
	}).nanoseconds / float64(callers*calls)
}
