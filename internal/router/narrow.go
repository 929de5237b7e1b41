package router

// Users can narrow a provider down to the types in TF_MUX_TYPES. The mux can narrow a listing
// down further, to the one type that it needs. A member that heeds this, as package sdkv2 does,
// builds no other type. Any other member lists all of its types, and the mux passes over them.

import (
	"context"
	"slices"

	"github.com/providermux/providermux/mux"
)

// wantedKey is shared with package sdkv2. Its type has no name, so that neither module has to
// import the other. A context reaches a member through any adapter or wrapper.
var wantedKey = struct{ ProvidermuxWantedTypes bool }{}

// A want says which types a call about the whole provider concerns.
type want func(kind, name string) bool

func everything(string, string) bool { return true }

func only(key Key) want {
	return func(kind, name string) bool { return name == key.Name && kind == key.Kind.String() }
}

func (w want) in(ctx context.Context) context.Context {
	return context.WithValue(ctx, wantedKey, (func(kind, name string) bool)(w))
}

// AboutEveryType returns a context in which validating the provider checks every type.
func AboutEveryType(ctx context.Context) context.Context { return want(everything).in(ctx) }

type unnarrowedKey struct{}

// Unnarrowed returns a context in which listings are whole, whatever TF_MUX_TYPES says.
func Unnarrowed(ctx context.Context) context.Context {
	return context.WithValue(ctx, unnarrowedKey{}, true)
}

// ServeEveryType makes the router ignore TF_MUX_TYPES from now on.
func (r *Router) ServeEveryType() { r.ignoreTypes.Store(true) }

// nested reports whether a listing is for another mux, of which this one is a member. Only the
// outermost knows all the types, so it alone applies TF_MUX_TYPES.
func nested(ctx context.Context) bool { return ctx.Value(wantedKey) != nil }

// served returns the types that a listing for the client has to hold.
func (t *Table) served(ctx context.Context) want {
	if outer, given := ctx.Value(wantedKey).(func(kind, name string) bool); given {
		return outer
	}
	if !t.narrowed() || ctx.Value(unnarrowedKey{}) != nil {
		return everything
	}
	return func(_, name string) bool { return t.router.types.Has(name) }
}

// narrowed reports whether TF_MUX_TYPES is in force. Every provider sees the same variable, so
// it is only if it matches a type of this one.
func (t *Table) narrowed() bool { return t.concerned && !t.router.ignoreTypes.Load() }

// noteConcern looks for such a match. Functions do not count, since their names have no prefix.
func (t *Table) noteConcern(names *[kindCount][]string) {
	for kind := mux.Resource; kind < kindCount && !t.concerned && !t.router.types.Empty(); kind++ {
		t.concerned = kind != mux.Function && slices.ContainsFunc(names[kind], t.router.types.Has)
	}
}

// LeftOut reports whether TF_MUX_TYPES keeps a type from being served.
func (t *Table) LeftOut(key Key) bool {
	return t.narrowed() && key.Kind != mux.Function && !t.router.types.Has(key.Name)
}
