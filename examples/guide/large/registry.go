// Package large shows package sdkv2 in a provider whose types register themselves, and what
// such a provider gives to programs that embed it.
package large

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

// Types is filled by init functions, and only read after that.
var Types = sdkv2.Types{Resources: map[string]func() *schema.Resource{}}

// Register adds a resource without building it.
func Register(name string, constructor func() *schema.Resource) {
	if _, taken := Types.Resources[name]; taken {
		panic("two resources are named " + name)
	}
	Types.Resources[name] = constructor
}
