// Package neutral is the way to call a member without knowing its protocol. A mux turns its
// requests into a [Request] and its responses into an [Answer], and back.
package neutral

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/schema/value"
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
