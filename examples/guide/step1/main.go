// Command step1 is the migration guide's starting point: a plain SDKv2 provider.
package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/providermux/providermux/examples/files/sdkprovider"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: sdkprovider.New})
}
