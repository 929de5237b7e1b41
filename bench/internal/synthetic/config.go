package synthetic

import (
	"fmt"
	"strings"
)

// A Workload is a configuration. Its instances are spread over up to 20 types, three quarters
// of them in SDKv2, as the provider's are.
type Workload struct {
	Aliases   int // provider blocks
	Instances int // for each of them
}

func (w Workload) String() string {
	if w.Aliases == 1 {
		return fmt.Sprint(w.Instances)
	}
	return fmt.Sprintf("%dx%d", w.Aliases, w.Instances)
}

// Types returns the names of the types in use.
func (w Workload) Types() []string {
	names := make([]string, min(w.Aliases*w.Instances, 20))
	for i := range names {
		if names[i] = sdkName(i); i%4 == 3 {
			names[i] = frameworkName(i / 4)
		}
	}
	return names
}

// HCL returns the configuration.
func (w Workload) HCL() string {
	var config strings.Builder
	fmt.Fprintf(&config, "terraform {\n  required_providers {\n    big = { source = %q }\n  }\n}\n", Address)
	types := w.Types()
	blocks := min(w.Instances, len(types))
	for alias := range w.Aliases {
		declaration, reference := "", "big" // the first is the default one
		if alias > 0 {
			declaration, reference = fmt.Sprintf("alias = \"a%d\"", alias), fmt.Sprint("big.a", alias)
		}
		fmt.Fprintf(&config, "\nprovider \"big\" {\n  %s\n  attribute_0 = \"region\"\n}\n", declaration)
		for i := range blocks {
			fmt.Fprintf(&config, resourceBlock, types[(alias*blocks+i)%len(types)], alias, reference, w.Instances/blocks)
		}
	}
	return config.String()
}

const resourceBlock = `
resource %q "a%d" {
  provider    = %s
  count       = %d
  attribute_0 = "name-${count.index}"
  attribute_1 = count.index
  attribute_2 = true
  attribute_3 = ["a", "b"]
  attribute_4 = { team = "core", stage = "test" }
  block_0 {
    attribute_0 = "nested"
  }
}
`
