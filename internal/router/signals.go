package router

// What a mux tells its members through the context, which reaches them through any adapter or
// wrapper. Each key has one meaning.
//
// Package sdkv2 declares the same filterKey and validateKey. Their types have no name, so that
// neither module has to import the other. Any release of one may meet any release of the other,
// so those types and the types of their values must not change.

import "context"

// filterKey holds the typeFilter of a listing. A member that ignores it only does more work.
var filterKey = struct{ ProvidermuxListedTypes bool }{}

// validateKey asks a member to check its types while it validates the provider configuration.
// It holds a typeFilter that accepts them all.
var validateKey = struct{ ProvidermuxWantedTypes bool }{}

// nestedKey tells a member that is itself a mux that the listing is for another mux.
type nestedKey struct{}

// A typeFilter reports whether a call is about a type. It is an alias, so that package sdkv2
// can write the same type.
type typeFilter = func(kind, name string) bool

func everyType(string, string) bool { return true }

func onlyType(key Key) typeFilter {
	return func(kind, name string) bool { return name == key.Name && kind == key.Kind.String() }
}

// forListing returns the context in which a member is asked to list the types that pass a filter.
func forListing(ctx context.Context, filter typeFilter) context.Context {
	ctx = context.WithValue(ctx, nestedKey{}, true)
	return context.WithValue(ctx, filterKey, filter)
}

// outsideListing undoes forListing, for a call that comes back into the mux from a listing.
func outsideListing(ctx context.Context) context.Context {
	ctx = context.WithValue(ctx, nestedKey{}, nil)
	return context.WithValue(ctx, filterKey, nil)
}

// filterIn returns the filter that an outer mux has given, if there is one.
func filterIn(ctx context.Context) (filter typeFilter, given bool) {
	filter, given = ctx.Value(filterKey).(typeFilter)
	return filter, given
}

// isNested reports whether a listing is for another mux, of which this one is a member. Only the
// outermost knows all the types, so it alone applies TF_MUX_TYPES.
func isNested(ctx context.Context) bool { return ctx.Value(nestedKey{}) != nil }

// ValidateEveryType returns a context in which validating the provider checks every type.
func ValidateEveryType(ctx context.Context) context.Context {
	return context.WithValue(ctx, validateKey, everyType)
}
