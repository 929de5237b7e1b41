// Package fwprovider is the example's framework half before files_note is ported.
package fwprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/providermux/providermux/examples/files/fwprovider"
)

// New returns the framework half, which borrows its client from meta.
func New(meta func() any) provider.Provider {
	return withoutNote{fwprovider.New(meta)}
}

type withoutNote struct{ *fwprovider.Provider }

func (withoutNote) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{fwprovider.NewManifest}
}
