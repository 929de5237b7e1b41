package vary_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/internal/testing/fakepair"
	"github.com/providermux/providermux/internal/testing/golden"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
	"github.com/providermux/providermux/muxtest/internal/vary"
)

func TestVariations(t *testing.T) {
	members, key := fakepair.New(t, mux.Resource, nil, nil)
	pair, _ := compare.NewPair(t.Context(), members, key, neutral.Client{})
	shape := pair.Old.Shape
	config := shape.Config(fakepair.Value(`{"name":"n","zone":"z","tags":{"k":"v"},"rule":[{"port":1,"note":"x"},{"port":2}]}`))
	show := func(v value.Value) string {
		if v.Kind == value.Unknown {
			return "unknown"
		}
		return string(v.JSON())
	}

	var lines []string
	variations := vary.Of(pair, config)
	for _, v := range variations {
		for _, c := range value.Diff(value.Root(shape), config, v.Configs(shape, config)[0]) {
			lines = append(lines, fmt.Sprintf("%s: %s -> %s", v, show(c.From), show(c.To)))
		}
	}
	golden.Check(t, "variations", strings.Join(lines, "\n"))

	paths := 0
	combined := vary.Combine(shape, variations, 1)
	for _, v := range combined {
		paths += len(v.Paths)
	}
	if paths != len(variations) || len(combined) > len(variations)/2 {
		t.Errorf("%d variations were combined into %d, which cover %d", len(variations), len(combined), paths)
	}
}
