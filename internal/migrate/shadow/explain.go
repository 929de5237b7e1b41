package shadow

import (
	"regexp"

	"github.com/providermux/providermux/internal/schema/value"
)

// An Explanation says why one implementation plans a change that the other does not.
// The only values that it names are empty ones.
type Explanation struct {
	Cause string // follows the attribute's name
	Fix   string // for the author
}

// A digest in hex or base64: MD5, SHA-1, SHA-256 or SHA-512.
var digest = regexp.MustCompile(`^(([0-9a-f]{32}){1,2}|[0-9a-f]{40}|[0-9a-f]{128}|[\w+/-]{22}==|[\w+/-]{27}=|[\w+/-]{43}=|[\w+/-]{86}==)$`)

// IsDigest reports whether a change is between a text and what looks like its digest.
func IsDigest(c value.Change) bool {
	return c.From.Text != "" && c.To.Text != "" && digest.MatchString(c.From.Text) != digest.MatchString(c.To.Text)
}

// Explain gives the likely cause of a change from a state to a plan.
func Explain(c value.Change) Explanation {
	const emptyFix = "SDKv2 treats empty and null alike, and the framework does not. " +
		"Use RequiresReplaceIf to replace only when one of the two values is not empty. A default of the empty value alone is no fix: it replaces objects that hold null."
	switch {
	case c.Path.Usage().WriteOnly:
		return Explanation{"it is write-only, so the CLI cannot tell whether it has changed",
			"Let another attribute, such as a version number, force the replacement."}
	case !c.To.Known():
		return Explanation{"its planned value is unknown", "If no update changes it, give it UseStateForUnknown, before any RequiresReplace. Inside a block, use UseNonNullStateForUnknown."}
	case c.NullEntry:
		return Explanation{"the map has a null entry in one of the state and the plan, and no such entry in the other",
			"SDKv2 leaves null entries out of a map, and the framework keeps them. Pass over them in RequiresReplaceIf."}
	case c.Cosmetic() && c.To.IsNull():
		return Explanation{empty(c.From) + " in the state, null in the plan", emptyFix}
	case c.Cosmetic():
		return Explanation{"null in the state, " + empty(c.To) + " in the plan", emptyFix}
	case IsDigest(c):
		return Explanation{"one of the state and the plan has the text, and the other a digest of it from a StateFunc",
			"The framework has no StateFunc. In a plan modifier, keep the stored value when it is the digest of the configured one."}
	case c.From.IsNull():
		return Explanation{"null in the state, a value in the plan", "Give both implementations the same default."}
	case c.To.Empty():
		return Explanation{"a value in the state, none in the plan",
			"If the old attribute has a Default or is Computed, the new one must be Computed too, with that default."}
	}
	return Explanation{"its value changes",
		"Compare RequiresReplace and the defaults with the old ForceNew, Default, DiffSuppressFunc and StateFunc."}
}

func empty(v value.Value) string { return "empty (" + string(v.JSON()) + ")" }
