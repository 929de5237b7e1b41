package compare

// The likely cause of each kind of difference, and its fix. Nothing here decides whether there
// is a difference.

import (
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

var (
	droppedArgument = dryrun.Explanation{
		Cause: "the argument was dropped, or made read-only",
		Fix:   "Keep it, as Optional.",
	}
	lostForceNew = dryrun.Explanation{
		Cause: "the old attribute is ForceNew, or its CustomizeDiff forces a replacement",
		Fix:   "Add sdkcompat.ForceNew() or RequiresReplaceIf, after any plan modifier that changes the value.",
	}
	lostForceNewOfBlock = dryrun.Explanation{
		Cause: "a block was added or removed, and the plan modifiers of its arguments do not see a block that is gone",
		Fix:   "Put sdkcompat.ForceNew() on the block too.",
	}
	unknownWithoutChange = dryrun.Explanation{
		Cause: "the framework makes computed values unknown before plan modifiers run, " +
			"and leaves them so when those remove the only change",
		Fix: "Call sdkcompat.RestoreComputed in ModifyPlan, and set nothing to unknown there unless an argument changes.",
	}
	lacksKeepEmpty = dryrun.Explanation{
		Cause: "the argument is Computed only in the port, so the framework plans it as unknown when it is not set",
		Fix:   "Give it sdkcompat.KeepEmpty(), as its first plan modifier.",
	}
	unknownInUpdate = dryrun.Explanation{
		Cause: "the framework plans each computed value as unknown in an update, and whatever refers to it then changes too",
		Fix:   "None is needed if some update can change it. Only if you know that none can, give it UseStateForUnknown.",
	}
	readStoresNull = dryrun.Explanation{
		Cause: "its Read stores null for an empty value, so users who configure that see an update after every refresh",
		Fix:   "End Read with sdkcompat.RestoreEmpty, and make the argument Optional and Computed with sdkcompat.KeepEmpty().",
	}
	keepsWhatIsGone = dryrun.Explanation{
		Cause: "a blank id does not remove an object in the framework, so it would never be created again",
		Fix:   "Call resp.State.RemoveResource in Read.",
	}
	losesWhatExists = dryrun.Explanation{
		Cause: "its Read does not find the object from the stored state, so it would be created a second time",
		Fix:   "Look the object up as the old Read does, by the same id.",
	}
	forcedUpdate = dryrun.Explanation{
		Cause: "null is stored and an empty value is configured, and the CLI lets only SDKv2 plan null for that",
		Fix: "None is possible where null was stored before. Users see one update that changes nothing, so Update has to succeed for it. " +
			"If SDKv2 stored the empty value, see that Read ends with sdkcompat.RestoreEmpty.",
	}
)

func explainFailure(code mux.Code, portErr error) dryrun.Explanation {
	switch {
	case portErr == nil:
		return dryrun.Explanation{
			Cause: "a check of the old implementation was not ported",
			Fix:   "Port it, so that users hear of the mistake as early as before.",
		}
	case Says(portErr, sdktext.LacksUpgrader):
		return dryrun.Explanation{
			Cause: "the framework does not chain upgraders, or skip a version that has none",
			Fix:   "Give UpgradeState an upgrader from every earlier version.",
		}
	case Says(portErr, sdktext.LacksImport):
		return dryrun.Explanation{Cause: "the old Importer was not ported", Fix: "Implement ImportState."}
	case code == mux.CodeDestroyFails:
		return dryrun.Explanation{
			Cause: "the framework calls ModifyPlan for a destroy too, with a null plan",
			Fix:   "Return early if req.Plan.Raw.IsNull().",
		}
	case Says(portErr, sdktext.MisreadsValue):
		return dryrun.Explanation{
			Cause: "it decodes a null or unknown value, such as a dynamic block or a null map entry, into a plain Go type",
			Fix:   "Decode into types.List, types.String and the like, and skip what is null or unknown.",
		}
	case code == mux.CodeUpgradeFails:
		return dryrun.Explanation{
			Cause: "the stored state does not fit its schema, or its upgrader",
			Fix:   "Give the upgrader the schema that the old implementation had at that version.",
		}
	}
	return dryrun.Explanation{
		Cause: "the port is stricter than the old implementation, or has a fault of its own",
		Fix:   "Have it take whatever the old one takes.",
	}
}

// FailsWhenGone explains a port's failure to read an object that the old implementation finds gone.
var FailsWhenGone = dryrun.Explanation{
	Cause: "its Read takes a missing object for an error, or leaves the identity unset, which a stored state may lack",
	Fix:   "If the object is gone, call resp.State.RemoveResource and return no error. Set any identity before that.",
}

func explainValue(step neutral.Step, c value.Change) dryrun.Explanation {
	switch {
	case step == neutral.Upgrade:
		return dryrun.Explanation{Cause: "its state upgrader loses or changes the value", Fix: "Carry the attribute over as it is."}
	case step == neutral.Import:
		return dryrun.Explanation{
			Cause: "its import, or the Read after it, stores another value",
			Fix:   "Store what the old ones store, defaults included.",
		}
	case c.Cosmetic():
		return dryrun.Explanation{
			Cause: "SDKv2 and the framework treat empty and null differently, and what uses the result sees that",
			Fix:   "Return exactly what the old Read does, empty and null map entries included.",
		}
	}
	return dryrun.Explanation{
		Cause: "its Read stores another value",
		Fix:   "Store what the old Read stores, and not the API's default or its spelling of the configured value.",
	}
}

func (p planPair) explainReplacement(c value.Change) dryrun.Explanation {
	if p.isUnknownForBeingComputed(c) {
		return lacksKeepEmpty
	}
	isRealEdit := c.To.Known() && !c.Cosmetic()
	if isRealEdit && p.oldChanges.touches(c.Path.String()) {
		return dryrun.Explanation{
			Cause: "the old attribute is not ForceNew",
			Fix:   "Remove RequiresReplace, and handle the change in Update.",
		}
	}
	return dryrun.Explain(c)
}

func explainUpdate(c value.Change) dryrun.Explanation {
	explanation := dryrun.Explain(c)
	switch {
	case c.Cosmetic():
		explanation.Fix = "Users see an update that changes nothing. Make the argument Optional and Computed with sdkcompat.KeepEmpty(), " +
			"and end Create, Read and Update with sdkcompat.RestoreEmpty."
	case c.To.Empty() && c.Path.Shape.Object() != nil:
		explanation = dryrun.Explanation{
			Cause: "the old block is Optional and Computed, so it may be left out, and a block of the framework cannot be computed",
			Fix:   "Make it an Optional and Computed attribute: a list of objects.",
		}
	}
	return explanation
}

func explainMissedUpdate(c value.Change) dryrun.Explanation {
	if !c.To.Known() {
		return dryrun.Explanation{
			Cause: "the old CustomizeDiff expects it to change, and if it does, the apply ends in an inconsistent result",
			Fix:   "Plan it as unknown in that case, unless it is configured.",
		}
	}
	return dryrun.Explanation{
		Cause: "the port keeps the stored value, so the change is lost",
		Fix: "Do not keep the state for an argument that is edited or removed. " +
			"If it is Computed, plan its default, or use sdkcompat.KeepEmpty().",
	}
}

// explainStalePlan takes a change from the port's plan to what the old apply stored.
func explainStalePlan(c value.Change) dryrun.Explanation {
	const cause = "only SDKv2 may store another value than it planned, so the port's apply would end in an inconsistent result"
	if c.From.IsNull() {
		return dryrun.Explanation{Cause: cause, Fix: "UseStateForUnknown keeps null, also in a new block. Use UseNonNullStateForUnknown."}
	}
	return dryrun.Explanation{Cause: cause, Fix: "Leave it unknown in an update, without UseStateForUnknown."}
}
