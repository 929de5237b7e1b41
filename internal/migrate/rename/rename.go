// Package rename moves an object to a new name of its resource type, for targets that
// cannot do so themselves. The state goes through the target's own upgrade, and all of
// state, private data and identity arrive, or none of them.
package rename

import (
	"context"
	"fmt"
	"slices"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/private"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A Move is a request to turn an object of one resource type into one of another.
type Move struct {
	Members migrate.Members
	Target  migrate.Implementation
	Request migrate.Request
	// Address is the provider's own, if that is known.
	Address string
	// Configured says that the members have their clients.
	Configured bool
}

// Refusal returns nil if the author has listed the move, and it comes from this provider.
func (m Move) Refusal() error {
	switch source := m.Request.Source; {
	case m.Members.RenameChain(source.Name, m.Target.Key.Name) == nil:
		return m.refused("Use a removed block and an import block instead, or ask the provider's developers to list the pair in mux.Options.Renames.")
	case !m.fromThisProvider():
		return m.refused(fmt.Sprintf("Its state belongs to the provider %q, and a rename is only accepted within this provider.", source.Provider))
	}
	return nil
}

func (m Move) refused(reason string) error {
	return &fault.Problem{
		Summary: "Move Resource State Not Supported",
		Detail:  fmt.Sprintf("The %s in %q cannot take over the state of %q. %s", m.Target.Key, m.Target.Member.Name, m.Request.Source.Name, reason),
	}
}

// Do makes a move that has no Refusal. OpenTofu asks for the two ends of a chain of
// renames, so this goes through each name between them that is still registered, as
// Terraform does.
func (m Move) Do(ctx context.Context) migrate.Answer {
	var warnings []fault.Message
	chain := m.Members.RenameChain(m.Request.Source.Name, m.Target.Key.Name)
	for _, name := range chain[:len(chain)-1] {
		stop := m
		var registered bool
		if stop.Target, registered = m.Members.Registered(ctx, name); !registered {
			continue
		}
		moved := stop.step(ctx)
		if !moved.Failed() {
			m.Request, moved.Err = stop.onward(ctx, moved)
		}
		if moved.Failed() {
			return migrate.Answer{Messages: moved.Messages, Err: moved.Err}
		}
		warnings = append(warnings, moved.Messages...)
	}

	moved := m.step(ctx)
	if moved.Messages = slices.Concat(warnings, moved.Messages); moved.Failed() {
		return migrate.Answer{Messages: moved.Messages, Err: moved.Err}
	}
	return moved
}

// onward returns the request that moves the result of one step further.
func (m Move) onward(ctx context.Context, moved migrate.Answer) (migrate.Request, error) {
	shape, err := m.Target.Shape(ctx)
	if err != nil {
		return migrate.Request{}, err
	}
	state, _ := value.Decode(moved.State)
	next := migrate.Request{
		Step: migrate.Move, Stored: migrate.Stored{Version: shape.Version(), JSON: state.JSON()}, Private: moved.Private,
		Source: migrate.Source{Provider: m.Request.Source.Provider, Name: m.Target.Key.Name},
	}
	if identity, _ := value.Decode(moved.Identity); !identity.IsNull() {
		next.Source.Identity.JSON = identity.JSON()
	}
	return next, nil
}

// step moves an object across one rename.
func (m Move) step(ctx context.Context) migrate.Answer {
	data, err := private.Open(m.Request.Private)
	if err != nil {
		return migrate.Answer{Err: m.refused(fmt.Sprintf("That is because %v.", err))}
	}
	data.HandTo(m.Target.Member.Name, "")
	m.Request.Private = data.Own

	moved, declined := m.byItsOwnMover(ctx)
	if declined {
		moved = m.byUpgrade(ctx)
	}
	if !moved.Failed() {
		moved.Private = private.Data{Own: moved.Private, Note: m.note(ctx, data.Note, moved.State)}.Bytes()
	}
	return moved
}

func (m Move) byItsOwnMover(ctx context.Context) (moved migrate.Answer, declined bool) {
	if !m.Members.Capabilities(m.Target.Member).MoveResourceState {
		return moved, true
	}
	moved = m.Target.Send(ctx, m.Request)
	return moved, slices.ContainsFunc(moved.Messages, sdktext.DeclinesMove)
}

func (m Move) byUpgrade(ctx context.Context) migrate.Answer {
	if len(m.Request.Stored.JSON)+len(m.Request.Stored.Flatmap) == 0 {
		return migrate.Answer{Err: fault.BadRequest(mux.RPCMoveResourceState, "has no source state")}
	}
	moved := m.upgrade(ctx, migrate.Upgrade, m.Request.Stored)
	if !moved.Failed() {
		moved.Private, moved.Err = m.Request.Private, m.checkNothingIsLost(ctx, moved.State)
	}
	if !moved.Failed() && len(m.Request.Source.Identity.JSON) > 0 {
		identity := m.moveIdentity(ctx)
		moved.Identity, moved.Messages, moved.Err = identity.Identity, slices.Concat(moved.Messages, identity.Messages), identity.Err
	}
	return moved
}

// upgrade puts a state or an identity through the target's upgraders.
func (m Move) upgrade(ctx context.Context, step migrate.Step, stored migrate.Stored) migrate.Answer {
	answer := m.Target.Send(ctx, migrate.Request{Step: step, Stored: stored})
	switch {
	case !answer.Failed() && value.Absent(answer.State) && answer.Identity == nil:
		rpc := map[migrate.Step]string{migrate.Upgrade: mux.RPCUpgradeResourceState, migrate.UpgradeIdentity: mux.RPCUpgradeResourceIdentity}[step]
		answer.Err = fault.Unanswered(m.Target.Member.Call(rpc, m.Target.Key), fault.ErrNoResponse)
	case answer.Failed() && !m.Configured && !slices.ContainsFunc(answer.Messages, sdktext.RejectsStoredState):
		answer.Messages = append(answer.Messages, fault.Message{
			Summary: "Provider Not Configured During Move",
			Detail: fmt.Sprintf("An upgrader of the %s failed. Terraform moves state before it configures the provider, so an upgrader that needs the provider's client cannot run during a move.\n\n"+
				"Change the resource block back to %q, take the moved block out, and apply once, which upgrades the state. Then move it.", m.Target.Key, m.Request.Source.Name),
		})
	}
	return answer
}

// note lets the guard compare the plans after a move with those of the source type. In a
// chain that is the first type, since each later one may have the same fault.
func (m Move) note(ctx context.Context, before private.Note, state *value.Encoded) (note private.Note) {
	for _, name := range []string{before.RenamedFrom, m.Request.Source.Name} {
		if _, registered := m.Members.Registered(ctx, name); registered && name != m.Target.Key.Name && note.RenamedFrom == "" {
			note.RenamedFrom = name
		}
	}
	stored, err := m.Request.Stored.Decode()
	if err == nil && (note.RenamedFrom != "" || m.Members.Migration(router.ResourceKey(m.Target.Key.Name)) != nil) {
		moved, _ := value.Decode(state)
		note.Rewrites = before.Rewrites.Then(private.RewritesBetween(stored, moved, m.Target.Member.Name, private.InUpgrade)).TrueOf(moved)
	}
	return note
}
