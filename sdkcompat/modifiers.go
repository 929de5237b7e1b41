package sdkcompat

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// KeepEmpty returns a plan modifier for an argument that was Optional and not Computed in
// SDKv2. It plans no change between unset and empty, or for a null map entry. Removing the
// argument from the configuration still plans null, or the attribute's Default.
//
// The attribute must be Optional and Computed, or the CLI would not let it keep a value
// that is not configured. The CLI never allows null against a configured value, so an
// empty value that is configured while null is stored is one update in place.
func KeepEmpty() Modifier {
	return modifier{
		description: "An empty value is the same as none.",
		keepsEmpty:  true,
		plan:        keepEmpty,
	}
}

// Default returns [KeepEmpty] for an argument that has a default. Inside a set, use it in place
// of the attribute's Default field. There the framework writes that over a configured value once
// the element has another computed one, and fails if two elements become equal by it.
func Default(value attr.Value) Modifier {
	return modifier{
		description:  "If it is not set, the value is " + value.String() + ".",
		keepsEmpty:   true,
		defaultValue: value,
		plan:         keepEmpty,
	}
}

func keepEmpty(a argument) outcome {
	// Leave an unknown value, which may turn out to be anything.
	if !a.field.isKnown(a.config) {
		return outcome{}
	}

	// Leave a block, or a nested value that is configured, to the modifiers inside it.
	hasAttributes := a.field.isNested() && !isEmpty(a.config)
	if a.field.block || hasAttributes {
		return outcome{}
	}

	// Plan unknown where the spelling depends on which stored block this turns out to be.
	hasOtherSpelling := a.config.IsNull() || isMap(a.config)
	if a.undecided && a.field.computed && hasOtherSpelling {
		return planned(unknownLike(a.config))
	}

	// Keep the stored spelling: "" for null, or {} for {a = null}, but not "a" for null.
	if a.unchanged() && a.mayKeepPrior() {
		return planned(a.prior)
	}

	// Say why the stored "" cannot stay. The plan is an update to null.
	if a.config.IsNull() && !a.field.computed {
		return outcome{needsComputed: a.unchanged() && !a.prior.IsNull()}
	}

	// Plan the removal, which the CLI does not propose for a Computed attribute.
	if a.config.IsNull() {
		return planned(a.field.orDefault(a.config))
	}

	// Inside a set the framework may have written the Default over the configured value.
	if a.set != nil && a.field.frameworkDefault {
		return planned(a.config)
	}
	return outcome{}
}

// ForceNew returns a plan modifier that replaces the object for a real change, and not for
// one between unset and empty, or one that [Suppress] or [StateFunc] excuses. It goes after
// the attribute's other modifiers. A Computed value that is not configured never replaces
// for being unknown.
//
// On a block it replaces when the number of blocks changes, as in SDKv2. For an edit inside
// the block, put it on the block's arguments too.
func ForceNew() Modifier {
	return modifier{
		description: "A change replaces the resource.",
		forcesNew:   true,
		plan:        func(a argument) outcome { return outcome{replace: forcesReplacement(a)} },
	}
}

func forcesReplacement(a argument) bool {
	// Do not replace an object that is being created.
	if a.creating {
		return false
	}

	if hasChanged(a) {
		return true
	}

	// Replace when a block has left the set, as no modifier runs for that block itself.
	return a.set != nil && a.set.field.losesForceNew(a.set.config, a.set.prior)
}

func hasChanged(a argument) bool {
	// Replace for a block more or fewer, but not for an edit inside one.
	if a.field.block {
		return !a.config.IsKnown() || countBlocks(a.config) != countBlocks(a.prior)
	}

	// Go by the configuration where the plan is unfinished: the modifiers inside a nested
	// value have yet to run, and a set's plan may hold the values of another element.
	if a.field.isNested() || a.set != nil {
		return !a.unchanged()
	}

	// Do not replace for a value that the API computes.
	if a.config.IsNull() && !a.plan.IsKnown() {
		return false
	}

	// Do not replace for a suppressed change that the CLI makes the plan show.
	if a.field.suppresses(a.prior, a.plan) {
		return false
	}

	// Replace for "a" to "b", null or unknown, but not for "" to null.
	return !a.plan.IsFullyKnown() || !plain.mayEqual(a.plan, a.prior)
}

// Suppress returns a plan modifier that does the job of a DiffSuppressFunc: it keeps the
// stored value when same reports that the configured one means the same. As in SDKv2, a
// null on either side is passed as "". Unlike there, same is not asked about a create.
//
// If null is stored the CLI does not let it stay, so the plan is an update in place.
func Suppress(same func(stored, configured string) bool) planmodifier.String {
	return modifier{
		description: "A value that means the same as the stored one is no change.",
		same:        same,
		plan:        suppress,
	}
}

// StateFunc returns a plan modifier for an argument that SDKv2 stored as stateFunc of its
// configured value, such as its digest or its lower case. It keeps a stored value that
// stands for the configured one, so the plan holds that: Update must take the text itself
// from the configuration.
//
// The framework cannot store the digest of a new value, because the CLI lets it plan only
// the configured value or the stored one. A new value is stored as it is configured.
func StateFunc(stateFunc func(string) string) planmodifier.String {
	same := func(stored, configured string) bool {
		want := stateFunc(configured)
		if stored == want {
			return true
		}
		// What the port has stored did not go through stateFunc.
		return stored != "" && stateFunc(stored) == want
	}
	return modifier{
		description: "A value that the stored one stands for is no change.",
		same:        same,
		stateFunc:   true,
		plan:        suppress,
	}
}

func suppress(a argument) outcome {
	// Do nothing on a create, where nothing is stored.
	if a.creating {
		return outcome{}
	}

	// Plan unknown where the value depends on which stored block this turns out to be.
	mayBeKept := a.field.computed || !a.config.IsNull()
	if a.undecided && mayBeKept {
		return planned(unknownLike(a.config))
	}

	// Leave a value that the API computes.
	if a.config.IsNull() && a.field.computedByAPI() {
		return outcome{}
	}

	// With strings.EqualFold, keep "abc" for "ABC", but not for "abd".
	if a.field.suppresses(a.prior, a.field.orDefault(a.config)) && a.mayKeepPrior() {
		return planned(a.prior)
	}
	return outcome{}
}

// An outcome is what a modifier has decided. The zero outcome leaves the plan as it is.
type outcome struct {
	value         *tftypes.Value // the value to plan
	replace       bool
	needsComputed bool // the stored spelling could stay if the attribute were Computed
}

func planned(value tftypes.Value) outcome {
	return outcome{value: &value}
}
