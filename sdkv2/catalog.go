package sdkv2

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A kind is a namespace of types, as providermux names it.
type kind string

const (
	resource     kind = "resource"
	dataSource   kind = "data source"
	listResource kind = "list resource"
)

// A catalog holds a server's types, each built when it is first asked for.
type catalog struct {
	resources   typeSet[schema.Resource]
	dataSources typeSet[schema.Resource]
	lists       typeSet[List]
}

// A typeSet holds the types of one kind. It copies no map, so it costs nothing to set up.
type typeSet[T any] struct {
	kind         kind
	constructors map[string]func() *T
	ready        map[string]*T // the provider's own
	check        func(name string, built *T) error

	building *sync.Mutex // shared by all kinds, because constructors may share state
	entries  sync.Map    // an *entry[T], by name
}

// An entry builds one type at most once, and checks it at most once. Every caller gets the same outcome.
type entry[T any] struct {
	built   func() (*T, error)
	checked func() error
}

func newCatalog(p *schema.Provider, types Types) *catalog {
	building := new(sync.Mutex)
	c := &catalog{
		resources: typeSet[schema.Resource]{
			kind:         resource,
			constructors: types.Resources,
			ready:        p.ResourcesMap,
			building:     building,
		},
		dataSources: typeSet[schema.Resource]{
			kind:         dataSource,
			constructors: types.DataSources,
			ready:        p.DataSourcesMap,
			building:     building,
		},
		lists: typeSet[List]{kind: listResource, constructors: types.ListResources, building: building},
	}
	c.resources.check = func(name string, r *schema.Resource) error {
		return (&schema.Provider{ResourcesMap: map[string]*schema.Resource{name: r}}).InternalValidate()
	}
	c.dataSources.check = func(name string, r *schema.Resource) error {
		return (&schema.Provider{DataSourcesMap: map[string]*schema.Resource{name: r}}).InternalValidate()
	}
	c.lists.check = c.checkList
	return c
}

func (s *typeSet[T]) has(name string) bool {
	_, constructed := s.constructors[name]
	_, ready := s.ready[name]
	return constructed || ready
}

// names returns each name once, in no fixed order.
func (s *typeSet[T]) names() []string {
	names := slices.AppendSeq(make([]string, 0, len(s.constructors)+len(s.ready)), maps.Keys(s.constructors))
	for name := range s.ready {
		if _, both := s.constructors[name]; !both {
			names = append(names, name)
		}
	}
	return names
}

// entry returns a type's one entry, even to callers that race to make it.
func (s *typeSet[T]) entry(name string) *entry[T] {
	if stored, found := s.entries.Load(name); found {
		return stored.(*entry[T])
	}
	e := &entry[T]{built: sync.OnceValues(func() (*T, error) { return s.build(name) })}
	e.checked = sync.OnceValue(func() error {
		built, err := e.built()
		if err != nil {
			return err
		}
		return s.check(name, built)
	})
	stored, _ := s.entries.LoadOrStore(name, e)
	return stored.(*entry[T])
}

// build calls a type's constructor, or takes the type from the provider's own map.
func (s *typeSet[T]) build(name string) (*T, error) {
	built, ready := s.ready[name]
	constructor, listed := s.constructors[name]
	if listed && ready {
		return nil, fmt.Errorf("%s %s: it is both in the provider's own map and in sdkv2.Types; "+
			"remove it from one, and do not pass on a provider that sdkv2.Full has filled", s.kind, name)
	}
	if constructor != nil {
		s.building.Lock()
		defer s.building.Unlock()
		built = constructor()
	}
	if built == nil {
		return nil, fmt.Errorf("%s %s: it is nil, or its constructor is or returns nil", s.kind, name)
	}
	return built, nil
}

// use returns a map that holds one type, built and checked. It is empty for an unknown name,
// so that SDKv2 gives its own answer.
func (s *typeSet[T]) use(name string) (map[string]*T, error) {
	if !s.has(name) {
		return map[string]*T{}, nil
	}
	e := s.entry(name)
	built, _ := e.built()
	return map[string]*T{name: built}, e.checked()
}

// listed returns the names of the types that a listing has to hold, sorted.
func (s *typeSet[T]) listed(ctx context.Context) []string {
	filter := filterIn(ctx)
	names := slices.DeleteFunc(s.names(), func(name string) bool { return !filter(string(s.kind), name) })
	slices.Sort(names)
	return names
}

// inBatches builds the named types in order, and passes them to use a few at a time. It does not
// check them. The error names those that it left out because they cannot be built.
func (s *typeSet[T]) inBatches(names []string, use func(map[string]*T)) error {
	var errs []error
	for chunk := range slices.Chunk(names, batchSize) {
		batch := make(map[string]*T, len(chunk))
		for _, name := range chunk {
			built, err := s.entry(name).built()
			if err != nil {
				errs = append(errs, err)
				continue
			}
			batch[name] = built
		}
		use(batch)
	}
	return errors.Join(errs...)
}

// checkAll builds and checks every type.
func (s *typeSet[T]) checkAll() error {
	var errs []error
	for _, name := range slices.Sorted(slices.Values(s.names())) {
		errs = append(errs, s.entry(name).checked())
	}
	return errors.Join(errs...)
}
