package sdkv2_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/sdkv2"
)

func ExampleServer() {
	resourceFile := func() *schema.Resource {
		fmt.Println("building files_file")
		return &schema.Resource{}
	}
	factory := sdkv2.Server(&schema.Provider{}, sdkv2.Types{
		Resources: map[string]func() *schema.Resource{"files_file": resourceFile},
	})

	// A mux takes the factory, as in tf6muxserver.V5("sdkv2", factory). Listing the types builds none.
	metadata, err := factory().GetMetadata(context.Background(), &tfprotov5.GetMetadataRequest{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(metadata.Resources)
	// Output: [{files_file}]
}
