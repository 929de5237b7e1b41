package main

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// rows returns the work that both muxes can do.
func (p protocol[S]) rows(ctx context.Context) (rows []row) {
	name := typeName(1, 0)
	// add times do on a mux of two members with that many types between them.
	add := func(title string, sizes []int, measured func(a, b S, types int) work) {
		for _, types := range sizes {
			rows = append(rows, row{title, p.version, fmt.Sprint(types), func() work {
				return measured(p.member(newFake(0, types/2)), p.member(newFake(1, types/2)), types)
			}})
		}
	}
	// warm repeats a call on one mux. cold builds a new mux for each call.
	warm := func(a, b S, do func(S)) work {
		theirs, ours := p.theirs(ctx, a, b), p.ours(ctx, a, b)
		do(theirs)
		do(ours)
		return work{theirs: func() { do(theirs) }, ours: func() { do(ours) }}
	}
	cold := func(a, b S, do func(S)) work {
		return work{theirs: func() { do(p.theirs(ctx, a, b)) }, ours: func() { do(p.ours(ctx, a, b)) }}
	}
	read := func(s S) { p.read(ctx, s, name) }
	list := func(s S) { expect("a list", p.list(ctx, s, name) == resultsInList) }
	usual, all := []int{2000}, []int{50, 2000, 20000}

	add("A routed call", all, func(a, b S, _ int) work {
		w := warm(a, b, read)
		w.members = func() { read(b) }
		return w
	})
	add("A routed call, with the member's own time", usual, func(a, b S, _ int) work { return warm(a, b, read) })
	add("A routed call over gRPC", usual, func(a, b S, _ int) work {
		return work{theirs: p.overGRPC(p.theirs(ctx, a, b), name), ours: p.overGRPC(p.ours(ctx, a, b), name)}
	})
	add("Construction and the first routed call", all, func(a, b S, _ int) work { return cold(a, b, read) })
	add("GetProviderSchema", all, func(a, b S, types int) work {
		return cold(a, b, func(s S) {
			resources, diagnostics := p.schema(ctx, s)
			expect("a schema", resources == types && diagnostics == 0)
		})
	})
	add("GetMetadata", all, func(a, b S, types int) work {
		return cold(a, b, func(s S) { expect("metadata", p.metadata(ctx, s) == types) })
	})
	add("ConfigureProvider", usual, func(a, b S, _ int) work {
		w := warm(a, b, func(s S) { p.configure(ctx, s) })
		w.members = func() { p.configure(ctx, a); p.configure(ctx, b) }
		return w
	})
	add("A list of 1,000 results", usual, func(a, b S, _ int) work { return warm(a, b, list) })

	for _, arguments := range []int{1, 1000} {
		rows = append(rows, row{"Explaining a mismatch in every argument", p.version, fmt.Sprint(arguments), func() work {
			a, b := newFake(0, 1), newFake(1, 1)
			a.Provider, b.Provider = &tfprotov6.Schema{Block: flatBlock(arguments)}, &tfprotov6.Schema{Block: flatBlock(arguments)}
			for _, attribute := range b.Provider.Block.Attributes {
				attribute.Sensitive = true
			}
			return cold(p.member(a), p.member(b), func(s S) {
				_, diagnostics := p.schema(ctx, s)
				expect("a mismatch", diagnostics == 1)
			})
		}})
	}

	adapted := func(title string, types int, once bool, do func(S)) {
		rows = append(rows, row{title, p.version, fmt.Sprint(types), func() work {
			theirs, ours := p.adapters(ctx, newFake(1, types))
			return work{theirs: func() { do(theirs) }, ours: func() { do(ours) }, once: once}
		}})
	}
	for _, types := range []int{50, 1900, 20000} {
		adapted("Converting a schema, once", types, true, func(s S) {
			resources, _ := p.schema(ctx, s)
			expect("a converted schema", resources == types)
		})
	}
	// Without loggers the member takes next to no time, which leaves the adapter's.
	adapted("A call through an adapter", 1, false, func(s S) { p.read(context.Background(), s, name) })
	adapted("A list of 1,000 results through an adapter", 1, false, list)
	return rows
}
