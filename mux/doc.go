// Package mux holds the vocabulary that both protocols share: the [Options] of
// a mux, the [Interceptor] hook, the [Route] list, the [Findings] of a check,
// and the [Conflict] that says how two members disagree.
//
// A member is one of the provider servers behind a mux. The muxes themselves
// are in the packages tf5muxserver and tf6muxserver.
package mux
