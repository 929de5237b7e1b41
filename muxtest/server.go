package muxtest

// Building the server under test.

import (
	"context"
	"errors"

	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/mux"
)

// A Server is a *tf5muxserver.Server or a *tf6muxserver.Server.
type Server interface {
	Validate(ctx context.Context) error
	Routes(ctx context.Context) ([]mux.Route, error)
}

// build calls newServer and opens its result. A panic in the author's code becomes an error.
func build[S Server](newServer func() (S, error)) (server S, view inspect.View, err error) {
	describe := func() string { return "Building the server" }
	err = contain.Call(describe, func() (err error) {
		server, err = newServer()
		if err != nil {
			return err
		}
		if contain.IsNil(server) {
			return errors.New("the function that builds the server returned nil")
		}
		view, err = open(server)
		return err
	})
	return server, view, err
}

// open looks inside a server, which from then on ignores the user's TF_MUX_TYPES.
func open[S Server](server S) (inspect.View, error) {
	view, err := inspect.Open(server)
	if err == nil {
		view.ServeEveryType()
	}
	return view, err
}
