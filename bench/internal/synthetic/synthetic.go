// Package synthetic generates a provider of any size on the real SDKs. It needs
// no network: its resources keep what they are given.
package synthetic

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Address is the provider's source address.
const Address = "example.com/acme/big"

// A Size says how many types of each sort a provider has.
type Size struct {
	SDKResources, SDKDataSources, FrameworkResources int
}

// Sizes are the providers that the benchmark builds. The large one is about as
// big as the AWS provider.
var Sizes = map[string]Size{
	"large": {1250, 650, 400},
	"small": {28, 14, 8},
}

// SizeName chooses among Sizes. The linker sets it.
var SizeName = "small"

const providerArguments = 40

// A shape is the layout of one type, from which either SDK's schema is made.
type shape struct {
	attributes int
	blocks     []shape
}

// shapeOf varies with the type: 15 to 30 attributes, and one to three blocks of
// which some nest further.
func shapeOf(i int) shape {
	random := rand.New(rand.NewPCG(uint64(i), 1))
	s := shape{attributes: 15 + random.IntN(16)}
	for range 1 + random.IntN(3) {
		block := shape{attributes: 3 + random.IntN(6)}
		for range random.IntN(2) {
			block.blocks = append(block.blocks, shape{attributes: 2 + random.IntN(4)})
		}
		s.blocks = append(s.blocks, block)
	}
	return s
}

// Names are looked up and not formatted, as they would be literals in a real provider.
var attributeNames, blockNames = numbered("attribute", providerArguments), numbered("block", 3)

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("%s_%d", prefix, i)
	}
	return names
}

func sdkName(i int) string { return fmt.Sprintf("big_sdk_%d", i) }

func frameworkName(i int) string { return fmt.Sprintf("big_framework_%d", i) }

// Config returns a configuration with that many instances. They are spread over
// up to 20 types, three quarters of them in SDKv2, as the provider's are.
func Config(instances int) string {
	var config strings.Builder
	fmt.Fprintf(&config, "terraform {\n  required_providers {\n    big = { source = %q }\n  }\n}\n\nprovider \"big\" {\n  attribute_0 = \"region\"\n}\n", Address)
	types := min(instances, 20)
	for i := range types {
		name := sdkName(i)
		if i%4 == 3 {
			name = frameworkName(i / 4)
		}
		fmt.Fprintf(&config, `
resource %q "this" {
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
`, name, instances/types)
	}
	return config.String()
}
