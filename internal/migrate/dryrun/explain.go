package dryrun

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

// looksLikeDigest guesses whether a change is between a text and its digest. The guess only
// chooses the wording, after a difference has been found.
func looksLikeDigest(c value.Change) bool {
	if c.From.Text == "" || c.To.Text == "" {
		return false
	}
	return digest.MatchString(c.From.Text) != digest.MatchString(c.To.Text)
}

const emptyFix = "SDKv2 treats empty and null alike, and the framework does not. " +
	"Make the argument Optional and Computed with sdkcompat.KeepEmpty(), and use sdkcompat.ForceNew() in place of RequiresReplace. " +
	"A default of the empty value alone is no fix: it replaces objects that hold null."

// Explain gives the likely cause of a change from a state to a plan.
func Explain(c value.Change) Explanation {
	switch {
	case c.Path.Usage().WriteOnly:
		return Explanation{
			Cause: "it is write-only, so the CLI cannot tell whether it has changed",
			Fix:   "Let another attribute, such as a version number, force the replacement.",
		}
	case !c.To.Known():
		return Explanation{
			Cause: "its planned value is unknown",
			Fix:   "If no update changes it, give it UseStateForUnknown, before any RequiresReplace. Inside a block, use UseNonNullStateForUnknown.",
		}
	case c.NullEntry:
		return Explanation{
			Cause: "the map has a null entry in one of the state and the plan, and no such entry in the other",
			Fix: "SDKv2 leaves null entries out of a map, and the framework keeps them. " +
				"Make the map Optional and Computed with sdkcompat.KeepEmpty(), and use sdkcompat.ForceNew() in place of RequiresReplace.",
		}
	case c.Cosmetic() && c.To.IsNull():
		return Explanation{Cause: empty(c.From) + " in the state, null in the plan", Fix: emptyFix}
	case c.Cosmetic():
		return Explanation{Cause: "null in the state, " + empty(c.To) + " in the plan", Fix: emptyFix}
	case looksLikeDigest(c):
		return Explanation{
			Cause: "one of the state and the plan has the text, and the other a digest of it from a StateFunc",
			Fix:   "The framework has no StateFunc. Give the old function to sdkcompat.StateFunc, which keeps a stored digest of the configured value.",
		}
	case c.From.IsNull():
		return Explanation{
			Cause: "null in the state, a value in the plan",
			Fix:   "Give both implementations the same default.",
		}
	case c.To.Empty():
		return Explanation{
			Cause: "a value in the state, none in the plan",
			Fix:   "If the old attribute has a Default or is Computed, the new one must be Computed too, with that default.",
		}
	}
	return Explanation{
		Cause: "its value changes",
		Fix: "Compare RequiresReplace and the defaults with the old ForceNew and Default. " +
			"Port a DiffSuppressFunc with sdkcompat.Suppress, and a StateFunc with sdkcompat.StateFunc.",
	}
}

func empty(v value.Value) string { return "empty (" + string(v.JSON()) + ")" }
