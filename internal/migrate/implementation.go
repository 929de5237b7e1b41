// Package migrate is the vocabulary of the packages below it, which keep a type's move
// between members, or between names, from costing users anything.
//
// They know no protocol. A shell turns its requests into a [Request] and its responses
// into an [Answer], and back.
package migrate

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A Step is one of the calls in the life of an object.
type Step int

// The steps.
const (
	Other Step = iota // a call that has no neutral form
	Validate
	Upgrade
	UpgradeIdentity
	Move
	Import
	Read
	Plan
	Apply
)

// A Request is a call about one object. Each Step uses some of the fields.
type Request struct {
	Step   Step
	Client Client
	// Stored is the state to upgrade or move, or the identity to upgrade.
	Stored Stored
	// Proposed is the planned state in an Apply.
	Prior, Config, Proposed *value.Encoded
	Private                 []byte
	Identity                *value.Encoded
	ImportID                string
	Source                  Source // of a Move
}

// Client is what a request says about the module and the CLI that it comes from.
type Client struct {
	Meta                              *value.Encoded
	DeferralAllowed, WriteOnlyAllowed bool
}

// Stored is a state or an identity as the state file has it.
type Stored struct {
	Version int64
	JSON    []byte
	Flatmap map[string]string // in place of JSON, before Terraform 0.12
}

// Decode reads the JSON. It fails for a flatmap, which only a member can read.
func (s Stored) Decode() (value.Value, error) { return value.Decode(&value.Encoded{JSON: s.JSON}) }

// A Source is where a moved object comes from.
type Source struct {
	Provider, Name string
	Identity       Stored
}

// An Answer is what an implementation made of a Request.
type Answer struct {
	State, Identity *value.Encoded
	Private         []byte
	RequiresReplace []*tftypes.AttributePath
	Legacy          bool // the CLI tolerates SDKv2's inconsistencies
	Deferred        bool
	OwnDeferral     bool // the reason for Deferred is the resource's, and not the provider's
	Messages        []fault.Message
	Err             error // there was no response
}

// Failed reports whether the user would see an error.
func (a Answer) Failed() bool {
	return a.Err != nil || slices.ContainsFunc(a.Messages, func(m fault.Message) bool { return !m.Warning })
}

// Members reaches the implementations behind a mux.
type Members struct {
	*router.Router
	// Send is the shell's adapter. It makes a call of the mux's own, to any member.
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
	return Implementation{m, key, ms}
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
