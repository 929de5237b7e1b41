package tree

import (
	"fmt"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/mux"
)

// MaxDepth is how deep a schema may nest. A stack overflow cannot be recovered,
// so whatever recurses through a member's schema stops here.
const MaxDepth = 128

// TooDeep refuses a schema that nests beyond MaxDepth.
func TooDeep(member, schema string) *fault.Problem {
	return &fault.Problem{
		Code:    mux.CodeInvalidSchema,
		Summary: "Invalid Provider Schema",
		Detail: fmt.Sprintf("In %q, the schema of %s is cyclic or nested more than %d levels deep. %s",
			member, schema, MaxDepth, fault.ReportIt),
	}
}
