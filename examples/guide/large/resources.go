package large

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/files/sdkprovider"
)

func init() {
	Register("files_file", sdkprovider.File)
	Register("files_text", func() *schema.Resource { return deprecatedFile("Use files_file.") })
}

// deprecatedFile is a constructor that takes an argument.
func deprecatedFile(advice string) *schema.Resource {
	r := sdkprovider.File()
	r.DeprecationMessage = advice
	return r
}
