package tree

import (
	"fmt"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/mux"
)

// MaxDepth is how deep a schema may nest. A stack overflow cannot be recovered,
// so whatever recurses through a member's schema stops here.
const MaxDepth = 128

// A Depth counts the levels that a walk has gone down from the root of a schema, which is at zero.
type Depth int

// Deeper returns the depth of the next level, and false if that is beyond MaxDepth.
func (d Depth) Deeper() (Depth, bool) { return d + 1, d < MaxDepth }

// TooDeep refuses a schema that nests beyond MaxDepth.
func TooDeep(member, schema string) *fault.Problem {
	return &fault.Problem{
		Code:    mux.CodeInvalidSchema,
		Summary: "Invalid Provider Schema",
		Detail: fmt.Sprintf("In %q, the schema of %s is cyclic or nested more than %d levels deep. %s",
			member, schema, MaxDepth, fault.ReportIt),
	}
}
