package neutral

import (
	"context"
	"fmt"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// Members reaches the implementations behind a mux.
type Members struct {
	*router.Router
	// Send makes a call of the mux's own, to any member.
	Send func(ctx context.Context, m *router.Member, key router.Key, req Request) Answer
}

// An Implementation is one member's version of a type.
type Implementation struct {
	Member  *router.Member
	Key     router.Key
	members Members
}

// Of returns a member's version of a type.
func (ms Members) Of(m *router.Member, key router.Key) Implementation {
	return Implementation{Member: m, Key: key, members: ms}
}

// Registered returns the implementation of a resource, if there is one, even if the user has left it out.
func (ms Members) Registered(ctx context.Context, name string) (Implementation, bool) {
	t, err := ms.Ready(ctx)
	if err != nil {
		return Implementation{}, false
	}
	m := t.Implementer(router.ResourceKey(name))
	return ms.Of(m, router.ResourceKey(name)), m != nil
}

// Send makes a call.
func (i Implementation) Send(ctx context.Context, req Request) Answer {
	return i.members.Send(ctx, i.Member, i.Key, req)
}

// Shape returns the type's schema. The first use in a process fetches it.
func (i Implementation) Shape(ctx context.Context) (*value.Shape, error) {
	schema, err := i.members.Schema(ctx, i.Member, i.Key)
	switch {
	case err != nil:
		return nil, err
	case schema == nil:
		return nil, fault.Combination(fmt.Sprintf("%q has no schema for the %s. %s", i.Member.Name, i.Key, fault.ReportIt))
	}
	return value.ShapeOf(schema), nil
}

// GenerateConfig makes a configuration from a state, without asking the member for one.
func (i Implementation) GenerateConfig(ctx context.Context, encoded *value.Encoded) (*value.Encoded, error) {
	state, err := value.Decode(encoded)
	if err != nil {
		return nil, fault.BadRequest(mux.RPCGenerateResourceConfig, "holds a state that "+err.Error())
	}
	shape, err := i.Shape(ctx)
	if err != nil {
		return nil, err
	}
	return shape.Encode(shape.Generate(state)), nil
}

// Identity returns the schema of the resource's identity, or nil if it has none.
func (i Implementation) Identity(ctx context.Context) (*router.Identity, error) {
	return i.members.Identity(ctx, i.Member, i.Key.Name)
}
