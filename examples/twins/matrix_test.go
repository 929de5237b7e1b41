package twins

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// matrix returns every change of an argument in one place, from a state that spells unset either way.
func matrix(place string) []edit {
	body := func(sparse bool, value string) string {
		if place == "top" {
			return fmt.Sprintf("sparse = %t; value = %s", sparse, value)
		}
		return fmt.Sprintf("sparse = %t; block {; port = 1; value = %s;}", sparse, value)
	}
	var edits []edit
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		empty := kinds[kind][0]
		set := kinds[kind][1]
		afters := append([]string{"null"}, kinds[kind]...)
		for _, forceNew := range []bool{false, true} {
			add := func(sparse bool, before string, afters ...string) {
				for _, after := range afters {
					edits = append(edits, edit{resourceType: matrixType(kind, place, forceNew), before: body(sparse, before), after: body(sparse, after)})
				}
			}
			add(true, "null", "null", empty, set)
			add(false, "null", "null", empty, set)
			add(true, empty, "null", empty, set)
			add(false, set, afters...)
			add(false, set, "later("+set+")")
			if kind == "map" {
				add(true, "null", "{ b = null }")
				add(false, "null", "{ b = null }")
				add(false, `{ a = "1", b = null }`, afters...)
			}
		}
	}
	return edits
}

// valueIn returns the one argument of a type of the matrix.
func valueIn(object map[string]any) any {
	if blocks, ok := object["block"].([]any); ok {
		return blocks[0].(map[string]any)["value"]
	}
	return object["value"]
}

func TestEveryChangeOfEveryType(t *testing.T) {
	for _, place := range places {
		t.Run(place, func(t *testing.T) {
			underEachCLI(t, func(w *workspace) {
				counts := map[string]int{}
				w.compare(matrix(place), func(e edit, old, port plannedChange) {
					want := old.action()
					// The CLI does not let null stay against a configured value.
					configured := !strings.Contains(e.after, "value = null")
					if want == noOp && valueIn(port.Before) == nil && configured {
						want = update
						counts["an update that the CLI forces"]++
					}
					counts[want]++
					if port.action() != want {
						w.Errorf("%v: the port plans %v, and SDKv2 %v", e, port, old)
					}
				})
				w.Log(counts)
				if len(counts) != 4 {
					w.Errorf("the matrix lacks a kind of plan: %v", counts)
				}
			})
		})
	}
}
