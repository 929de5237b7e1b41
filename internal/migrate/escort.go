package migrate

import (
	"cmp"
	"context"
	"slices"

	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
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
	// Refusal, if set, goes to the CLI in place of all the answer but its diagnostics.
	Refusal error
	// Advice, if set, is a paragraph to add to the answer's error.
	Advice string
}

// Accepted is the dotted paths on which two implementations are meant to differ.
type Accepted []string

// Covers reports whether a path is accepted, itself or as part of another.
func (a Accepted) Covers(path string) bool {
	return slices.ContainsFunc(a, func(accepted string) bool { return value.Within(path, accepted) })
}

// Silences reports whether a finding is accepted: by its path, or by its code if it has none.
func (a Accepted) Silences(code mux.Code, path string) bool {
	return a.Covers(cmp.Or(path, string(code)))
}

// AcceptedInRename returns what may differ between two names of a resource.
func (ms Members) AcceptedInRename(from, to string) Accepted {
	var accepted Accepted
	for _, name := range append([]string{from}, ms.RenameChain(from, to)...) {
		if name != to {
			accepted = append(accepted, ms.Options.RenameAccept[name]...)
		}
		if m := ms.Migration(router.ResourceKey(name)); m != nil {
			accepted = append(accepted, m.Accept...)
		}
	}
	return accepted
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
