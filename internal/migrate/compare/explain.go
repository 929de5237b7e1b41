package compare

// The likely cause of each kind of difference, and its fix.

import (
	"regexp"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/shadow"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

func explainFailure(code mux.Code, portErr error) shadow.Explanation {
	switch {
	case portErr == nil:
		return shadow.Explanation{Cause: "a check of the old implementation was not ported", Fix: "Port it, so that users hear of the mistake as early as before."}
	case Says(portErr, sdktext.LacksUpgrader):
		return shadow.Explanation{Cause: "the framework does not chain upgraders, or skip a version that has none", Fix: "Give UpgradeState an upgrader from every earlier version."}
	case Says(portErr, sdktext.LacksImport):
		return shadow.Explanation{Cause: "the old Importer was not ported", Fix: "Implement ImportState."}
	case code == mux.CodeDestroyFails:
		return shadow.Explanation{Cause: "the framework calls ModifyPlan for a destroy too, with a null plan", Fix: "Return early if req.Plan.Raw.IsNull()."}
	case Says(portErr, sdktext.MisreadsValue):
		return shadow.Explanation{
			Cause: "it decodes a null or unknown value, such as a dynamic block, into a plain Go type",
			Fix:   "Decode into types.List, types.String and the like, and pass over what is unknown.",
		}
	case code == mux.CodeReadFails:
		return shadow.Explanation{Cause: "its Read has a fault, or takes a missing object for an error", Fix: "If the object is gone, call resp.State.RemoveResource and return no error."}
	case code == mux.CodeUpgradeFails:
		return shadow.Explanation{Cause: "the stored state does not fit its schema, or its upgrader", Fix: "Give the upgrader the schema that the old implementation had at that version."}
	}
	return shadow.Explanation{Cause: "the port is stricter than the old implementation, or has a fault of its own", Fix: "Have it take whatever the old one takes."}
}

func explainValue(step migrate.Step, c value.Change) shadow.Explanation {
	switch {
	case step == migrate.Upgrade:
		return shadow.Explanation{Cause: "its state upgrader loses or changes the value", Fix: "Carry the attribute over as it is."}
	case step == migrate.Import:
		return shadow.Explanation{Cause: "its import, or the Read after it, stores another value", Fix: "Store what the old ones store, defaults included."}
	case c.Cosmetic():
		return shadow.Explanation{Cause: "SDKv2 and the framework treat empty and null differently, and what uses the result sees that", Fix: "Return exactly what the old Read does, null map entries included."}
	}
	return shadow.Explanation{Cause: "its Read stores another value", Fix: "Store what the old Read stores, and not the API's default or its spelling of the configured value."}
}

func explainReplacement(c value.Change, byOld changes) shadow.Explanation {
	if c.To.Known() && byOld.touches(c.Path.String()) {
		return shadow.Explanation{Cause: "the old attribute is not ForceNew", Fix: "Remove RequiresReplace, and handle the change in Update."}
	}
	return shadow.Explain(c)
}

func explainUpdate(c value.Change) shadow.Explanation {
	e := shadow.Explain(c)
	switch {
	case c.NullEntry:
		e.Fix = "Users see an update that changes nothing. Have a plan modifier keep the stored map when only null entries differ."
	case c.Cosmetic():
		e.Fix = "Users see an update that changes nothing. For an unset argument, make it Computed and have a plan modifier keep the stored empty value, or have Read keep null."
	case c.To.Empty() && c.Path.Shape.Object() != nil:
		e = shadow.Explanation{
			Cause: "the old block is Optional and Computed, so it may be left out, and a block of the framework cannot be computed",
			Fix:   "Make it an Optional and Computed attribute: a list of objects.",
		}
	}
	return e
}

func explainMissedUpdate(c value.Change) shadow.Explanation {
	if !c.To.Known() {
		return shadow.Explanation{
			Cause: "the old CustomizeDiff expects it to change, and if it does, the apply ends in an inconsistent result",
			Fix:   "Plan it as unknown in that case, in place of UseStateForUnknown.",
		}
	}
	return shadow.Explanation{
		Cause: "the port keeps the stored value, so the change is lost",
		Fix:   "Do not keep the state for an argument that is edited or removed. If it is Computed, plan its default or null.",
	}
}

// PathOf returns the dotted path that a message points at.
func PathOf(m fault.Message) (path string) {
	for _, step := range m.Path.Steps() {
		if name, ok := step.(tftypes.AttributeName); ok {
			path = tree.Join(path, string(name))
		}
	}
	return path
}

// A computed value that an update changes has to be planned as unknown. SDKv2 plans it as
// unchanged and gets away with that, so short of an apply only its name tells which it is.
var (
	stable     = regexp.MustCompile(`(^|[._])(id|arn|urn|uuid|guid|name|url|uri|link|endpoint|fqdn|address|fingerprint|token|secret|owner)s?$|(^|[._])creat(ed?|ion)($|_)`)
	timeOfEdit = regexp.MustCompile(`(^|[._])(updated?|modified|changed|last)($|_)`)
)

// SoundsStable reports whether an attribute is named like one that no update changes.
func SoundsStable(path string) bool { return stable.MatchString(path) && !SoundsLikeAnEditTime(path) }

// SoundsLikeAnEditTime reports whether an attribute may change in an update, and yet not in a
// test's, which comes within the same second as the create.
func SoundsLikeAnEditTime(path string) bool { return timeOfEdit.MatchString(path) }
