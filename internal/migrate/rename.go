package migrate

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/fault"
)

// A Move is a request to turn one resource type's state into another's.
type Move struct {
	SourceProvider, Source, Target string
	Member                         string // the one that serves Target
}

// Refusal returns nil if the move is one of the renames and comes from this
// provider, whose address is empty if it is not known.
func (m Move) Refusal(renames map[string]string, address string) error {
	var reason string
	switch {
	case renames[m.Source] != m.Target:
		reason = "Use a removed block and an import block instead, or ask the provider's developers to list the pair in mux.Options.Renames."
	case !m.comesFrom(address):
		reason = fmt.Sprintf("Its state belongs to the provider %q, and a rename is only accepted within this provider.", m.SourceProvider)
	default:
		return nil
	}
	return m.refused(reason)
}

// Loss returns an error if the target's state upgrade would quietly drop stored
// values. It has no upgrader for a version above its own, and SDKv2 then keeps just
// the attributes whose names it knows.
func (m Move) Loss(target *block.Node, version int64, state []byte) error {
	var stored map[string]json.RawMessage
	if target.Empty() || version <= target.Schema.Version || json.Unmarshal(state, &stored) != nil {
		return nil //nolint:nilerr // the upgrade reports a state that it cannot read
	}
	maps.DeleteFunc(stored, func(name string, value json.RawMessage) bool {
		return target.Child(name) != nil || string(value) == "null"
	})
	if len(stored) == 0 {
		return nil
	}
	return m.refused(fmt.Sprintf("That has schema version %d, which the target, at version %d, cannot upgrade, and these attributes would be lost: %s. %s",
		version, target.Schema.Version, strings.Join(slices.Sorted(maps.Keys(stored)), ", "), fault.ReportIt))
}

func (m Move) refused(reason string) error {
	return &fault.Problem{
		Summary: "Move Resource State Not Supported",
		Detail:  fmt.Sprintf("The resource %q in %q cannot take over the state of %q. %s", m.Target, m.Member, m.Source, reason),
	}
}

// publicHosts serve the same providers, to Terraform and to OpenTofu.
var publicHosts = []string{"registry.terraform.io", "registry.opentofu.org"}

func (m Move) comesFrom(address string) bool {
	source, own := addressParts(m.SourceProvider), addressParts(address)
	if len(source) > 1 && address != "" {
		return slices.Equal(source, own)
	}
	// Only a name can be compared: OpenTofu sends no more, and without Serve the
	// provider's own is known only from the way in which its types begin.
	name := source[len(source)-1]
	return name != "" && (name == own[len(own)-1] || strings.HasPrefix(m.Target, name+"_"))
}

// addressParts splits host/namespace/type, leaving out a public host.
func addressParts(address string) []string {
	parts := strings.Split(strings.ToLower(strings.TrimSpace(address)), "/")
	if len(parts) == 3 && slices.Contains(publicHosts, parts[0]) {
		return parts[1:]
	}
	return parts
}
