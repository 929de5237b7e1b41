package sdkcompat_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// rules returns a resource with a set of blocks, each of which has the given attributes.
func rules(count int, attributes string) tftypes.Value {
	blocks := make([]string, count)
	for i := range blocks {
		blocks[i] = fmt.Sprintf(`{"port": %d%s}`, i, attributes)
	}
	return object(`"disk": [], "rule": [` + strings.Join(blocks, ",") + `]`)
}

// BenchmarkSet plans no change in a set whose blocks each have four modifiers.
func BenchmarkSet(b *testing.B) {
	for _, count := range []int{10, 100, 300} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			prior := rules(count, `, "note": "", "protocol": "tcp", "ref": "r"`)
			config := rules(count, "")
			for b.Loop() {
				plan(b, withModifyPlan{}, prior, config, prior)
			}
		})
	}
}
