// Package dryrun takes an implementation through the life of an object as the CLI would,
// and says what would come of it. It never applies.
//
// The guard uses it for a second opinion, muxtest.Shadow on every call of an acceptance
// test, and muxtest.Check on objects that it makes up.
package dryrun

import (
	"context"
	"errors"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
)

// A Runner makes the CLI's calls to one implementation. It takes values of any schema, and
// fits them to the implementation's own.
type Runner struct {
	neutral.Implementation
	Shape  *value.Shape
	Client neutral.Client
}

// An Object is what the state holds of one resource instance.
type Object struct {
	State   value.Value // null if it does not exist
	Private []byte
	// Identity is for a Read, and is usually left out: it follows the serving side's schema.
	Identity *value.Encoded
}

// A Failure is an answer that the CLI could not go on with. Its own text says nothing
// of the answer, which may quote values.
type Failure struct{ Answer neutral.Answer }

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

// New fetches the implementation's schema, and returns its runner.
func New(ctx context.Context, of neutral.Implementation, client neutral.Client) (Runner, error) {
	shape, err := of.Shape(ctx)
	return Runner{Implementation: of, Shape: shape, Client: client}, err
}

// Validate checks a configuration.
func (r Runner) Validate(ctx context.Context, config value.Value) error {
	_, err := ObjectIn(r.send(ctx, neutral.Request{Step: neutral.Validate, Config: r.encodeConfig(config)}))
	return err
}

// Upgrade loads a stored state.
func (r Runner) Upgrade(ctx context.Context, stored neutral.Stored) (value.Value, error) {
	answer := r.send(ctx, neutral.Request{Step: neutral.Upgrade, Stored: stored})
	object, err := ObjectIn(answer)
	if err == nil && object.State.IsNull() {
		err = &Failure{Answer: answer}
	}
	return object.State, err
}

// Import finds an object by its import ID, or else by its identity.
func (r Runner) Import(ctx context.Context, id string, identity *value.Encoded) (Object, error) {
	return ObjectIn(r.send(ctx, neutral.Request{Step: neutral.Import, ImportID: id, Identity: identity}))
}

// Read refreshes an object.
func (r Runner) Read(ctx context.Context, o Object) (Object, error) {
	prior := r.Shape.Encode(r.Shape.State(o.State))
	return ObjectIn(r.send(ctx, neutral.Request{Step: neutral.Read, Prior: prior, Private: o.Private, Identity: o.Identity}))
}

// ReadData reads a data source.
func (r Runner) ReadData(ctx context.Context, config value.Value) (value.Value, error) {
	result, err := ObjectIn(r.send(ctx, neutral.Request{Step: neutral.Read, Config: r.encodeConfig(config)}))
	return result.State, err
}

// Plan plans a change, which is a destroy if the configuration is null.
func (r Runner) Plan(ctx context.Context, o Object, config value.Value) (Plan, error) {
	prior := r.Shape.State(o.State)
	config = r.Shape.Config(config)
	answer := r.send(ctx, neutral.Request{
		Step:     neutral.Plan,
		Prior:    r.Shape.Encode(prior),
		Config:   r.Shape.Encode(config),
		Proposed: r.Shape.Encode(r.Shape.Propose(prior, config)),
		Private:  o.Private,
	})
	return PlanIn(r.Shape, prior, config, answer)
}

func (r Runner) encodeConfig(config value.Value) *value.Encoded {
	return r.Shape.Encode(r.Shape.Config(config))
}

func (r Runner) send(ctx context.Context, req neutral.Request) neutral.Answer {
	req.Client = r.Client
	return r.Send(ctx, req)
}

// ObjectIn returns the object in an answer, or else a *Failure.
func ObjectIn(answer neutral.Answer) (Object, error) {
	if answer.Failed() || answer.Deferred {
		return Object{}, &Failure{Answer: answer}
	}
	state, err := value.Decode(answer.State)
	if err != nil {
		return Object{}, &Failure{Answer: neutral.Answer{Err: err}}
	}
	return Object{State: state, Private: answer.Private}, nil
}
