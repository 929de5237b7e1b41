package migrate

import (
	"fmt"
	"slices"
	"strings"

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
		reason = "The provider does not list that pair in mux.Options.Renames."
	case !m.comesFrom(address):
		reason = fmt.Sprintf("Its state belongs to the provider %q, and a rename is only accepted within this provider.", m.SourceProvider)
	default:
		return nil
	}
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
