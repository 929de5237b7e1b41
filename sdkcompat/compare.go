package sdkcompat

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// mayEqual reports whether SDKv2 could see no change from a prior value to a configured one,
// once that is known. It holds from "" to null and from "a" to unknown, but not from "a" to null.
func (f *field) mayEqual(config, prior tftypes.Value) bool {
	// The state says nothing of the first, and the configuration nothing of the others.
	if f.writeOnly || f.readOnly || !config.IsKnown() {
		return true
	}
	if config.IsNull() && f.computedByAPI() {
		return true
	}

	config = f.orDefault(config)
	if f.suppresses(prior, config) {
		return true
	}
	if config.IsNull() || prior.IsNull() {
		return isEmpty(config) && isEmpty(prior)
	}
	return f.sameParts(withoutNullEntries(config), withoutNullEntries(prior), (*field).mayEqual)
}

// suppresses reports whether a Suppress or a StateFunc excuses the difference between two strings.
func (f *field) suppresses(prior, config tftypes.Value) bool {
	return slices.ContainsFunc(f.suppressors, func(m modifier) bool { return m.suppresses(prior, config) })
}

func (m modifier) suppresses(prior, config tftypes.Value) bool {
	if !config.IsKnown() || !prior.IsKnown() {
		return false
	}
	// SDKv2 does not call a StateFunc for an argument that is not set.
	if m.stateFunc && config.IsNull() {
		return false
	}
	stored := as[string](prior)
	configured := as[string](config)
	return stored != configured && m.same(stored, configured)
}

// proposes reports whether the framework could hand its modifiers this plan for this
// configuration. For a Computed attribute, null proposes "a", but "b" does not.
func (f *field) proposes(config, plan tftypes.Value) bool {
	// Inside a set, the framework may write the Default even over a configured value.
	if f.frameworkDefault && identical(plan, *f.defaultValue) {
		return true
	}
	if f.writeOnly {
		return true
	}
	if config.IsNull() && f.computed {
		return !f.frameworkDefault
	}
	if !config.IsKnown() || !plan.IsKnown() {
		return config.IsKnown() == plan.IsKnown()
	}
	if config.IsNull() || plan.IsNull() {
		return config.IsNull() == plan.IsNull()
	}
	return f.sameParts(config, plan, (*field).proposes)
}

// identical reports whether two values are the same, in spelling and in what is unknown too.
func identical(a, b tftypes.Value) bool {
	return plain.proposes(a, b)
}

// isKnown reports whether a configured value is fully known, apart from what is write-only.
func (f *field) isKnown(config tftypes.Value) bool {
	if f.writeOnly || config.IsFullyKnown() {
		return true
	}
	if !config.IsKnown() {
		return false
	}
	return !slices.ContainsFunc(f.parts(config), func(p pair) bool { return !p.field.isKnown(p.value) })
}

// parts returns the parts of a value, without counterparts.
func (f *field) parts(value tftypes.Value) []pair {
	return f.pairs(value, tftypes.Value{}, nil)
}

// losesForceNew reports whether a block is gone that had a ForceNew argument set, for which
// SDKv2 replaces. In a set, an edited block counts as one gone and one new.
func (f *field) losesForceNew(config, prior tftypes.Value) bool {
	if !f.isNested() || !config.IsKnown() {
		return false
	}
	if !f.holdsForceNew(prior) {
		return false
	}
	if config.IsNull() {
		return !f.computedByAPI()
	}
	remains := func(f *field, prior, config tftypes.Value) bool { return f.mayEqual(config, prior) }
	return slices.ContainsFunc(f.pairs(prior, config, remains), func(p pair) bool { return p.field.losesForceNew(p.other, p.value) })
}

// holdsForceNew reports whether to unset some ForceNew argument of a stored value would change it.
func (f *field) holdsForceNew(prior tftypes.Value) bool {
	if f.forcesNew && !f.mayEqual(tftypes.Value{}, prior) {
		return true
	}
	return f.isNested() && slices.ContainsFunc(f.parts(prior), func(p pair) bool { return p.field.holdsForceNew(p.value) })
}
