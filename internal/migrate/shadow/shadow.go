// Package shadow takes an implementation through the life of an object as the CLI
// would, and says what would come of it. Nothing that it does changes the object.
//
// The guard uses it for a second opinion on a replacement, muxtest.Shadow on every
// call of an acceptance test, and muxtest.Check on objects that it makes up. Values
// may come from any schema: they are fitted to the implementation's own on the way in.
package shadow

import (
	"context"
	"errors"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/schema/value"
)

// A Shadow is an implementation that follows objects without serving them.
type Shadow struct {
	migrate.Implementation
	Shape  *value.Shape
	Client migrate.Client
}

// An Object is what the state holds of one resource instance. It has no identity: that
// follows the serving side's schema, and every Read has to cope without one.
type Object struct {
	State   value.Value // null if it does not exist
	Private []byte
}

// A Failure is an answer that the CLI could not go on with. Its own text says nothing
// of the answer, which may quote values.
type Failure struct{ Answer migrate.Answer }

func (f *Failure) Error() string {
	if f.Answer.Deferred {
		return "it deferred"
	}
	return "it failed"
}

// Deferred reports whether a call ended in a deferral.
func Deferred(err error) bool {
	var failure *Failure
	return errors.As(err, &failure) && failure.Answer.Deferred
}

// New fetches the implementation's schema, and returns its shadow.
func New(ctx context.Context, of migrate.Implementation, client migrate.Client) (Shadow, error) {
	shape, err := of.Shape(ctx)
	return Shadow{of, shape, client}, err
}

// Validate checks a configuration.
func (s Shadow) Validate(ctx context.Context, config value.Value) error {
	_, err := ObjectIn(s.send(ctx, migrate.Request{Step: migrate.Validate, Config: s.encodeConfig(config)}))
	return err
}

// Upgrade loads a stored state.
func (s Shadow) Upgrade(ctx context.Context, stored migrate.Stored) (value.Value, error) {
	answer := s.send(ctx, migrate.Request{Step: migrate.Upgrade, Stored: stored})
	object, err := ObjectIn(answer)
	if err == nil && object.State.IsNull() {
		err = &Failure{answer}
	}
	return object.State, err
}

// Import finds an object by its import ID, or else by its identity.
func (s Shadow) Import(ctx context.Context, id string, identity *value.Encoded) (Object, error) {
	return ObjectIn(s.send(ctx, migrate.Request{Step: migrate.Import, ImportID: id, Identity: identity}))
}

// Read refreshes an object.
func (s Shadow) Read(ctx context.Context, o Object) (Object, error) {
	return ObjectIn(s.send(ctx, migrate.Request{Step: migrate.Read, Prior: s.Shape.Encode(s.Shape.State(o.State)), Private: o.Private}))
}

// ReadData reads a data source.
func (s Shadow) ReadData(ctx context.Context, config value.Value) (value.Value, error) {
	result, err := ObjectIn(s.send(ctx, migrate.Request{Step: migrate.Read, Config: s.encodeConfig(config)}))
	return result.State, err
}

// Plan plans a change, which is a destroy if the configuration is null.
func (s Shadow) Plan(ctx context.Context, o Object, config value.Value) (Plan, error) {
	prior, config := s.Shape.State(o.State), s.Shape.Config(config)
	answer := s.send(ctx, migrate.Request{
		Step: migrate.Plan, Private: o.Private,
		Prior: s.Shape.Encode(prior), Config: s.Shape.Encode(config), Proposed: s.Shape.Encode(s.Shape.Propose(prior, config)),
	})
	return PlanIn(s.Shape, prior, config, answer)
}

func (s Shadow) encodeConfig(config value.Value) *value.Encoded {
	return s.Shape.Encode(s.Shape.Config(config))
}

func (s Shadow) send(ctx context.Context, req migrate.Request) migrate.Answer {
	req.Client = s.Client
	return s.Send(ctx, req)
}

// ObjectIn returns the object in an answer, or else a *Failure.
func ObjectIn(answer migrate.Answer) (Object, error) {
	if answer.Failed() || answer.Deferred {
		return Object{}, &Failure{answer}
	}
	state, err := value.Decode(answer.State)
	if err != nil {
		return Object{}, &Failure{migrate.Answer{Err: err}}
	}
	return Object{state, answer.Private}, nil
}
