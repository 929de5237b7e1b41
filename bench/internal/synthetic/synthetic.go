// Package synthetic generates a provider of any size on the real SDKs. It needs
// no network: its resources keep what they are given.
package synthetic

import (
	"fmt"
	"math/rand/v2"
	"os"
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

// The variables through which the benchmark tells a provider what to be.
const (
	SizeEnv    = "BENCH_SIZE"    // one of Sizes
	VariantEnv = "BENCH_VARIANT" // for Ours
)

// SizeName chooses among Sizes.
var SizeName = os.Getenv(SizeEnv)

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
