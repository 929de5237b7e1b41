package sdkcompat

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// RestoreEmpty gives a new state the earlier spelling of its empty values. Call it after the
// state is set: at the end of Create and Update with req.Plan, and of Read with req.State.
//
// Wherever both values are empty, at any depth, the state keeps the earlier one, and a map
// keeps its null entries. So the port can store what the API returns, without "inconsistent
// result after apply" or a change on refresh. A string also keeps its earlier spelling if its
// [Suppress] or [StateFunc] says that the two mean the same. Any other difference stays.
//
// A Read does fill a null in a Computed attribute that has no [KeepEmpty], or has a Default:
// that is a value that was never read, as after an import.
func RestoreEmpty[Earlier tfsdk.Plan | tfsdk.State](ctx context.Context, earlier Earlier, state *tfsdk.State) {
	_, reading := any(earlier).(tfsdk.State)
	state.Raw = resourceField(ctx, *state).restore(tfsdk.State(earlier).Raw, state.Raw, reading)
}

func (f *field) restore(earlier, now tftypes.Value, reading bool) tftypes.Value {
	// What was unknown, or was not there at all, has no earlier spelling.
	if earlier.Type() == nil || !earlier.IsKnown() || !now.IsKnown() {
		return now
	}

	// A null that the port would never have stored was never read.
	alwaysHasValue := f.computedByAPI() || f.hasDefault()
	if reading && alwaysHasValue && earlier.IsNull() {
		return now
	}

	// Keep null for "", and {a = null} for {}, but not "a" for "".
	if isEmpty(earlier) && isEmpty(now) {
		return earlier
	}
	if f.respells(earlier, now, reading) {
		return earlier
	}

	// The elements of a set are paired by what is configured in them.
	sameElement := func(f *field, now, earlier tftypes.Value) bool { return f.mayEqual(earlier, now) }
	pairs := f.pairs(now, earlier, sameElement)
	for i, p := range pairs {
		pairs[i].value = p.field.restore(p.other, p.value, reading)
	}
	if isMap(now) {
		pairs = withNullEntriesOf(earlier, pairs)
	}
	return withParts(now, pairs)
}

// respells reports whether the API's string is only another way to write the earlier one.
func (f *field) respells(earlier, now tftypes.Value, reading bool) bool {
	return slices.ContainsFunc(f.suppressors, func(m modifier) bool {
		forward := m.suppresses(now, earlier)
		backward := m.suppresses(earlier, now)
		// A rule that holds one way, such as "ignore a lower version", must not hide drift.
		if reading && !m.stateFunc {
			return forward && backward
		}
		return forward || backward
	})
}

// withNullEntriesOf gives the entries of a map the null entries of an earlier one, and no others.
func withNullEntriesOf(earlier tftypes.Value, entries []pair) []pair {
	entries = slices.DeleteFunc(entries, func(p pair) bool { return p.value.IsNull() })
	for key, entry := range entriesOf(earlier) {
		if entry.IsNull() && !slices.ContainsFunc(entries, func(p pair) bool { return p.key == key }) {
			entries = append(entries, pair{key: key, value: entry})
		}
	}
	return entries
}
