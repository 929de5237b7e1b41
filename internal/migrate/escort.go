package migrate

import (
	"context"
	"slices"

	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
)

// An Escort accompanies the CLI's calls about types that migrate or were renamed. In
// a provider it is the guard, and under muxtest.Shadow a comparison.
type Escort interface {
	// Wants is asked on every routed call, and so must be quick.
	Wants(key router.Key, private []byte) bool
	// Accompany decides on one call. It passes that on to the serving implementation by
	// calling serve, at most once, with the private data that the member is to see.
	Accompany(ctx context.Context, serving Implementation, req Request, serve func(private []byte) Answer) Verdict
}

// A Verdict is what an Escort makes of a call.
type Verdict struct {
	// Private goes to the CLI in place of the member's private data.
	Private []byte
	// Planned, if set, goes to the CLI in place of the member's planned state.
	Planned *value.Encoded
	// Legacy has the CLI tolerate, as it does for SDKv2, an apply that departs from its plan.
	Legacy bool
	// Refusal, if set, goes to the CLI in place of all the answer but its diagnostics.
	Refusal error
	// Advice, if set, is a paragraph to add to the answer's error.
	Advice string
}

// RenameChain returns the names through which Options.Renames leads from one name to
// another, ending in that one. It is nil if they do not lead there.
func (ms Members) RenameChain(from, to string) (chain []string) {
	for name := ms.Options.Renames[from]; name != "" && !slices.Contains(chain, name); name = ms.Options.Renames[name] {
		if chain = append(chain, name); name == to {
			return chain
		}
	}
	return nil
}
