package mux

import (
	"fmt"
	"strings"
)

// A Finding is one thing that is wrong with a mux, or worth knowing about it. A server's
// Validate method returns them, and package muxtest reports them.
type Finding struct {
	Code     Code
	Severity Severity
	// Member is the one to fix. Where two disagree, it is the later one, or the port.
	Member string
	// Kind and Name identify the type, and Path its attribute, if the finding has one.
	Kind Kind
	Name string
	Path string
	// Summary and Detail are for people. Their wording may change.
	Summary, Detail string
	// Conflict holds the differences, if the finding is that two schemas differ.
	Conflict *Conflict
	// Cause is the error of a member that failed.
	Cause error
}

// Error returns the summary and the detail, or the text of the conflict.
func (f *Finding) Error() string {
	if f.Conflict != nil {
		return f.Conflict.Error()
	}
	return f.Summary + ": " + f.Detail
}

// Unwrap returns the conflict or the cause.
func (f *Finding) Unwrap() error {
	if f.Conflict != nil {
		return f.Conflict
	}
	return f.Cause
}

// Findings are all that a check found, the most severe first.
type Findings []*Finding

// Error lists every finding.
func (fs Findings) Error() string {
	texts := make([]string, len(fs))
	for i, f := range fs {
		texts[i] = f.Error()
	}
	return strings.Join(texts, "\n")
}

// Unwrap returns only the findings of the highest severity, so that errors.As never
// gives a warning for a provider that cannot load.
func (fs Findings) Unwrap() (worst []error) {
	highest := SeverityNote
	for _, f := range fs {
		highest = min(highest, f.Severity)
	}
	for _, f := range fs {
		if f.Severity == highest {
			worst = append(worst, f)
		}
	}
	return worst
}

// A Severity says how much a finding or a diagnostic matters.
type Severity int

// The severities, the highest first.
const (
	SeverityError   Severity = iota + 1 // the provider does not load, or users would meet a difference
	SeverityWarning                     // the provider works, but should be fixed
	SeverityNote                        // worth knowing; there may be nothing to fix
)

// String returns "error", "warning" or "note".
func (s Severity) String() string {
	switch s {
	case SeverityError:
		return "error"
	case SeverityWarning:
		return "warning"
	case SeverityNote:
		return "note"
	}
	return fmt.Sprintf("Severity(%d)", int(s))
}

// A Code says what a [Finding] is about. To accept one finding, put "code:path" in
// [Migration.Accept], or the code alone if the finding has no path.
type Code string

// The codes of findings about the way in which members are put together.
const (
	CodeMemberFailed      Code = "member-failed"      // a member or its factory did not answer
	CodeInvalidSchema     Code = "invalid-schema"     // a schema is too deep, or SDKv2 rejects it
	CodeProviderBlock     Code = "provider-block"     // the provider or provider_meta blocks differ
	CodeDefaultFunc       Code = "default-func"       // they will, when an environment variable changes
	CodeWithoutConfig     Code = "without-config"     // a WithoutConfig member declares or reads arguments
	CodeDuplicateType     Code = "duplicate-type"     // two members claim one name
	CodeMissingType       Code = "missing-type"       // a migration or a rename names a type that is not there
	CodeMetadata          Code = "poor-metadata"      // GetMetadata fails, or disagrees with the schema
	CodeMisplacedIdentity Code = "misplaced-identity" // an identity is not with its resource, or a list resource has none
	CodeUnusedAccept      Code = "unused-accept"      // an accepted path is in neither schema
)

// The codes of findings about a port, or the target of a rename.
const (
	CodeSchemaChange   Code = "schema-change"      // existing states or configurations would not fit
	CodeValidation     Code = "validation-differs" // one side rejects a configuration
	CodeUpgradeFails   Code = "upgrade-fails"      // one side cannot load a stored state
	CodeImportFails    Code = "import-fails"       // one side cannot import
	CodeReadFails      Code = "read-fails"         // one side cannot read
	CodePlanFails      Code = "plan-fails"         // one side cannot plan a change
	CodeDestroyFails   Code = "destroy-fails"      // one side cannot plan a destroy
	CodeExistence      Code = "existence-differs"  // one side finds that the object is gone
	CodeActionDiffers  Code = "action-differs"     // one side replaces or updates, and the other does not
	CodeValueDiffers   Code = "value-differs"      // the two store or plan different values
	CodeValueUnknown   Code = "value-unknown"      // the port plans as unknown a value that the old one knows
	CodeRollbackBarred Code = "rollback-barred"    // the old implementation cannot take an object back
	CodeNotTried       Code = "not-tried"          // a comparison could not be made, or no plan at all
)
