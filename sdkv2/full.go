package sdkv2

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Full builds every resource and data source in types, adds them to p's maps, and returns p.
//
// It is for code that reads those maps and never calls a server: a test of InternalValidate,
// sweepers, test helpers, Pulumi's bridge and Crossplane. Give [Server] a provider that has not
// been through Full.
//
// It panics if a name is already in p's maps, or if a constructor is nil or returns nil. The
// message names every such type.
func Full(p *schema.Provider, types Types) *schema.Provider {
	c := newCatalog(p, types)
	managed, managedErr := c.resources.buildAll()
	data, dataErr := c.dataSources.buildAll()
	if err := errors.Join(managedErr, dataErr); err != nil {
		panic(fmt.Errorf("sdkv2.Full: %w", err))
	}
	// The maps are replaced and not written to, because several providers may share them.
	p.ResourcesMap = managed
	p.DataSourcesMap = data
	return p
}

func (s *typeSet[T]) buildAll() (map[string]*T, error) {
	types := map[string]*T{}
	err := s.inBatches(slices.Sorted(slices.Values(s.names())), func(batch map[string]*T) {
		maps.Copy(types, batch)
	})
	return types, err
}
