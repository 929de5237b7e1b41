package synthetic

import (
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/providermux/providermux/mux"
)

// Ours returns the options and the SDKv2 half of the variant in VariantEnv. Its name is made
// of words, such as "sdkv2+merged".
func Ours() (mux.Options, func() tfprotov5.ProviderServer) {
	has := func(word string) bool { return strings.Contains(os.Getenv(VariantEnv), word) }
	opts := mux.Options{ConcurrentSchemas: has("concurrent"), MergeProviderSchemas: has("merged"), WithoutTuning: has("untuned")}
	if has("sdkv2") {
		return opts, LazySDK
	}
	return opts, SDK
}
