package router

// Users can narrow a provider down to the types in TF_MUX_TYPES. The mux can narrow a listing
// down further, to the one type that it needs. A member that applies the filter, as package sdkv2
// does, builds no other type. Any other member lists all of its types, and the mux skips the rest.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/mux"
)

type listEveryTypeKey struct{}

// ListEveryType returns a context in which listings are whole, whatever TF_MUX_TYPES says.
func ListEveryType(ctx context.Context) context.Context {
	return context.WithValue(ctx, listEveryTypeKey{}, true)
}

// ServeEveryType makes the router ignore TF_MUX_TYPES from now on.
func (r *Router) ServeEveryType() { r.ignoreTypes.Store(true) }

// servedTypes returns the filter of a listing for the client.
func (t *Table) servedTypes(ctx context.Context) typeFilter {
	if outer, given := filterIn(ctx); given {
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
