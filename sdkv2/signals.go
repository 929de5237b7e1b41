package sdkv2

// What a mux tells its members through the context. The root module's router declares the same
// keys. Their types have no name, so that neither module has to import the other. Any release of
// one may meet any release of the other, so those types and the types of their values must not change.

import "context"

var (
	// filterKey holds the typeFilter of a listing.
	filterKey = struct{ ProvidermuxListedTypes bool }{}
	// validateKey is set when validating the provider configuration is to check every type.
	validateKey = struct{ ProvidermuxWantedTypes bool }{}
)

// A typeFilter reports whether a listing has to hold a type.
type typeFilter = func(kind, name string) bool

// filterIn returns the filter of a listing. If the caller gave none, every type passes.
func filterIn(ctx context.Context) typeFilter {
	if filter, given := ctx.Value(filterKey).(typeFilter); given {
		return filter
	}
	return func(string, string) bool { return true }
}

// validatesEveryType is true for the call that muxtest.Check makes, and false for a CLI's.
func validatesEveryType(ctx context.Context) bool { return ctx.Value(validateKey) != nil }
