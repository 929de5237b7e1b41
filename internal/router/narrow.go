package router

// Users can narrow a provider down to the types in TF_MUX_TYPES. The mux can narrow a listing
// down further, to the one type that it needs. A member that applies the filter, as package sdkv2
// does, builds no other type. Any other member lists all of its types, and the mux skips the rest.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/mux"
)

// wantedKey is shared with package sdkv2. Its type has no name, so that neither module has to
// import the other. A context reaches a member through any adapter or wrapper.
var wantedKey = struct{ ProvidermuxWantedTypes bool }{}

// A typeFilter reports whether a listing has to hold a type. It is an alias, so that package
// sdkv2 can write the same type.
type typeFilter = func(kind, name string) bool

func everyType(string, string) bool { return true }

func onlyType(key Key) typeFilter {
	return func(kind, name string) bool { return name == key.Name && kind == key.Kind.String() }
}

func withFilter(ctx context.Context, filter typeFilter) context.Context {
	return context.WithValue(ctx, wantedKey, filter)
}

func withoutFilter(ctx context.Context) context.Context {
	return context.WithValue(ctx, wantedKey, nil)
}

// ValidateEveryType returns a context in which validating the provider checks every type.
func ValidateEveryType(ctx context.Context) context.Context { return withFilter(ctx, everyType) }

type listEveryTypeKey struct{}

// ListEveryType returns a context in which listings are whole, whatever TF_MUX_TYPES says.
func ListEveryType(ctx context.Context) context.Context {
	return context.WithValue(ctx, listEveryTypeKey{}, true)
}

// ServeEveryType makes the router ignore TF_MUX_TYPES from now on.
func (r *Router) ServeEveryType() { r.ignoreTypes.Store(true) }

// isNested reports whether a listing is for another mux, of which this one is a member. Only the
// outermost knows all the types, so it alone applies TF_MUX_TYPES.
func isNested(ctx context.Context) bool { return ctx.Value(wantedKey) != nil }

// servedTypes returns the filter of a listing for the client.
func (t *Table) servedTypes(ctx context.Context) typeFilter {
	if outer, given := ctx.Value(wantedKey).(typeFilter); given {
		return outer
	}
	if !t.narrowed() || ctx.Value(listEveryTypeKey{}) != nil {
		return everyType
	}
	return func(_, name string) bool { return t.router.types.Has(name) }
}

// narrowed reports whether TF_MUX_TYPES is in force. Every provider sees the same variable, so
// it is only if it matches a type of this one: "aws_vpc" narrows the AWS provider, and no other.
func (t *Table) narrowed() bool { return t.typesMatch && !t.router.ignoreTypes.Load() }

// matchesTypes reports whether TF_MUX_TYPES lists any of the names. Functions do not count,
// since their names have no prefix that ties them to one provider.
func (r *Router) matchesTypes(names *[kindCount][]string) bool {
	if r.types.Empty() {
		return false
	}
	for kind := mux.Resource; kind < kindCount; kind++ {
		if kind != mux.Function && slices.ContainsFunc(names[kind], r.types.Has) {
			return true
		}
	}
	return false
}

// LeftOut reports whether TF_MUX_TYPES keeps a type from being served. "aws_vpc" leaves out
// aws_subnet, but neither aws_vpc nor any function.
func (t *Table) LeftOut(key Key) bool {
	if !t.narrowed() || key.Kind == mux.Function {
		return false
	}
	return !t.router.types.Has(key.Name)
}
