// Package migrate reads what an author has declared about migrations and renames. The packages
// below it keep those from costing users anything at run time, and know no protocol.
package migrate

import (
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// Accepted holds the entries of mux.Migration.Accept or mux.Options.RenameAccept, in lower
// case and without spaces or positions. Each is a path, a code, or "code:path".
type Accepted []string

// AcceptableCodes are the codes that an entry may name: those of findings about a port.
var AcceptableCodes = []mux.Code{
	mux.CodeSchemaChange,
	mux.CodeValidation,
	mux.CodeUpgradeFails,
	mux.CodeImportFails,
	mux.CodeReadFails,
	mux.CodePlanFails,
	mux.CodeDestroyFails,
	mux.CodeExistence,
	mux.CodeActionDiffers,
	mux.CodeValueDiffers,
	mux.CodeValueUnknown,
	mux.CodeRollbackBarred,
	mux.CodeNotTried,
}

const entrySeparator = ":"

// AcceptEntry returns the narrowest entry that silences a finding: "code:path", or the
// code alone if the finding has no path.
func AcceptEntry(code mux.Code, path string) string {
	if path == "" {
		return string(code)
	}
	return string(code) + entrySeparator + path
}

// SplitEntry returns the halves of a "code:path" entry, and whether the entry has that form.
func SplitEntry(entry string) (code, path string, narrow bool) {
	return strings.Cut(entry, entrySeparator)
}

// Covers reports whether the guard is off at a path, which takes a plain path as the entry.
//
// "rule" and "rule.zone" cover rule.zone. "rule.z" and "value-differs:rule.zone" do not.
func (a Accepted) Covers(path string) bool {
	return slices.ContainsFunc(a, func(entry string) bool { return value.Within(path, entry) })
}

// Silences reports whether a finding is accepted.
//
// "rule" and "value-differs:rule.zone" silence a value that differs at rule.zone.
// "value-differs:rule" does not, since a narrow entry must hide no finding but its own.
// Nor does "value-differs", which is for findings that have no path.
func (a Accepted) Silences(code mux.Code, path string) bool {
	if slices.Contains(a, AcceptEntry(code, path)) {
		return true
	}
	return a.Covers(path)
}
