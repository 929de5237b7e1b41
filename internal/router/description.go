package router

// What a member says about itself, in a form that knows no protocol.

import (
	"slices"

	"github.com/providermux/providermux/internal/schema/tree"
)

// A Source is an RPC in which a member lists its types.
type Source uint8

// The sources.
const (
	Metadata Source = 1 << iota
	Schema
	Functions
	Identities
)

// Capabilities are what a member announces about itself.
type Capabilities struct {
	GetProviderSchemaOptional bool
	MoveResourceState         bool
	PlanDestroy               bool
	GenerateResourceConfig    bool
}

// A Description is what a member said in one Source.
type Description struct {
	Names        [kindCount][]string
	Capabilities Capabilities
	// Unimplemented says that the member lacks the RPC, as older servers do.
	Unimplemented bool
	// Tree returns one of the schemas, or nil. Only the Schema source has it.
	Tree func(Key) (*tree.Node, error)
	// CheckDepth goes through all the schemas. Only the Schema source has it.
	CheckDepth func() error
	// Identities, by resource, are all that the Identities source has.
	Identities map[string]*Identity
}

// An Identity is the schema of a resource's identity.
type Identity struct {
	Version    int64
	Attributes []string
}

// Empty reports whether d lists no type.
func (d *Description) Empty() bool {
	return !slices.ContainsFunc(d.Names[:], func(names []string) bool { return len(names) > 0 })
}
