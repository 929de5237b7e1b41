package neutral

import (
	"context"

	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
)

// A Hook stands between the CLI and the serving member, for the calls that it chooses. In a
// provider it is the guard, and under muxtest.Shadow a comparison.
type Hook interface {
	// Handles is asked on every routed call, and so must be quick.
	Handles(key router.Key, private []byte) bool
	// Handle decides on one call. It passes that on to the serving implementation by
	// calling serve, at most once, with the private data that the member is to see.
	Handle(ctx context.Context, serving Implementation, req Request, serve func(private []byte) Answer) Verdict
}

// A Verdict is what a Hook makes of a call.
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
