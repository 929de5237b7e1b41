// Package servers has one resource with all that makes real ones hard to port: a
// CustomizeDiff, a StateFunc, a DiffSuppressFunc, a Default, a set with a computed member,
// values that the API never returns, and a secret that it shows once. Its port is faithful,
// unless it is given a fault.
package servers

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/mux"
)

// The names of the resource.
const (
	Type        = "files_server"
	RenamedPort = "files_machine" // the port, in a Release that renames it
	RenamedOld  = "files_host"    // another name for the old implementation
)

// The callers of the API.
const (
	OldCaller  = "sdkv2"
	PortCaller = "framework"
)

// A Fault is a way in which the port differs from the old implementation.
type Fault string

// The faults.
const (
	PlansNull       Fault = "plans null for an empty string"
	PlansNullInSet  Fault = "plans null inside a set"
	SeesNullEntries Fault = "sees a null map entry"
	ComparesDigest  Fault = "compares the text with a digest"
	MindsCase       Fault = "lost a DiffSuppressFunc"
	LostDefault     Fault = "lost a default"
	ReplacesForText Fault = "replaces for what can be updated"
	UpdatesDisk     Fault = "updates where a block is removed"
	UnknownID       Fault = "leaves the id unknown"
	ReadsDefault    Fault = "reads the API's default"
	MasksPassword   Fault = "reads a masked password"
	BlanksToken     Fault = "blanks a secret"
	OutageIsGone    Fault = "takes an outage for gone"
	ForgetsPassword Fault = "has an upgrader that forgets"
)

// Faults are all of them.
var Faults = []Fault{
	PlansNull, PlansNullInSet, SeesNullEntries, ComparesDigest, MindsCase, LostDefault, ReplacesForText,
	UpdatesDisk, UnknownID, ReadsDefault, MasksPassword, BlanksToken, OutageIsGone, ForgetsPassword,
}

// A Release says what the provider has made of the resource.
type Release struct {
	// Retyped gives the port a schema version, a single block for the disk, and the argument label.
	Retyped bool
	// Renamed makes the port a new type, and no migration.
	Renamed bool
	// Unported leaves the port out, so that there are only the two names of the old implementation.
	Unported bool
	// IDFollowsText has the port's update change the id, which it therefore plans as unknown.
	IDFollowsText bool
	Fault         Fault
}

// Pair returns the provider, whose API is in dir. If the framework half is to be served
// alone, it has both names and moves states itself.
func (r Release) Pair(dir string, frameworkAlone bool) halves.Pair {
	old := old{api: API{Dir: dir, Caller: OldCaller}}
	portNamed := func(name string) func() resource.Resource {
		return func() resource.Resource {
			return &port{Release: r, name: name, movesState: frameworkAlone, api: API{Dir: dir, Caller: PortCaller}}
		}
	}

	var framework halves.Framework
	opts := mux.Options{Renames: map[string]string{Type: RenamedOld}}
	switch {
	case r.Unported:
	case frameworkAlone:
		framework.Types = append(framework.Types, portNamed(Type), portNamed(RenamedPort))
	case r.Renamed:
		framework.Types = append(framework.Types, portNamed(RenamedPort))
		opts.Renames[RenamedOld] = RenamedPort
	default:
		framework.Types = append(framework.Types, portNamed(Type))
		opts.Migrations = []mux.Migration{{Name: Type, From: "sdkv2", To: "framework"}}
	}
	provider := &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{Type: old.resource(), RenamedOld: old.resource()}}
	return halves.Pair{SDK: provider, Framework: framework, Options: opts}
}
