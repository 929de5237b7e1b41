package main

// Scenarios made from the example provider.

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/providermux/providermux/examples/files/fwprovider"
	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/mux"
)

func files() halves.Pair {
	sdk := sdkprovider.New()
	return halves.Pair{SDK: sdk, Framework: fwprovider.New(sdk.Meta), Borrower: "framework", Options: mux.Options{
		Migrations: []mux.Migration{{Name: "files_note", From: "sdkv2", To: "framework"}},
		Renames:    map[string]string{"files_text": "files_file"},
	}}
}

// naivePort is files_note as an author would first port it.
func naivePort() halves.Pair {
	pair := files()
	pair.Framework = halves.Framework{
		OnConfigure: pair.Framework.Configure,
		Types:       []func() resource.Resource{func() resource.Resource { return naiveNote{fwprovider.NewNote().(resource.ResourceWithConfigure)} }},
	}
	return pair
}

type naiveNote struct{ resource.ResourceWithConfigure }

func (n naiveNote) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	n.ResourceWithConfigure.Schema(ctx, req, resp)
	topic := resp.Schema.Attributes["topic"].(schema.StringAttribute)
	topic.Computed, topic.Default = false, nil
	resp.Schema.Attributes["topic"] = topic
	resp.Schema.Attributes["colour"] = schema.StringAttribute{Optional: true} // and it adds an attribute
}

// The resource's model has no colour, so the state is passed on as it is.
func (naiveNote) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}
