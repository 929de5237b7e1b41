package large

import (
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/files/fwprovider"
	"github.com/providermux/providermux/examples/files/sdkprovider"
)

// Halves returns the example provider for a program that embeds it, and so bypasses the mux.
// Configure the SDKv2 half first: the framework half takes its client from there.
func Halves() (*schema.Provider, provider.Provider) {
	sdk := sdkprovider.New()
	delete(sdk.ResourcesMap, "files_note") // the framework half serves it
	return sdk, fwprovider.New(sdk.Meta)
}
