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
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A Move is a request to turn an object of one resource type into one of another.
type Move struct {
	Members neutral.Members
	Target  neutral.Implementation
	Request neutral.Request
	// Address is the provider's own, if that is known.
	Address string
	// Configured says that the members have their clients.
	Configured bool
}

// Refusal returns nil if the author has listed the move, and it comes from this provider.
func (m Move) Refusal() error {
	if m.chain() == nil {
		return m.refused("Use a removed block and an import block instead, or ask the provider's developers to list the pair in mux.Options.Renames.")
	}
	if !m.fromThisProvider() {
		return m.refused(fmt.Sprintf("Its state belongs to the provider %q, and a rename is only accepted within this provider.", m.Request.Source.Provider))
	}
	return nil
}

func (m Move) chain() []string {
	return migrate.RenameChain(m.Members.Router, m.Request.Source.Name, m.Target.Key.Name)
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
func (m Move) Do(ctx context.Context) neutral.Answer {
	var warnings []fault.Message
	chain := m.chain()
	for _, name := range chain[:len(chain)-1] {
		between, registered := m.Members.Registered(ctx, name)
		if !registered {
			continue
		}
		partway := m
		partway.Target = between
		moved := partway.once(ctx)
		if moved.Failed() {
			return failureOf(moved)
		}
		m.Request, moved.Err = partway.nextRequest(ctx, moved)
		if moved.Failed() {
			return failureOf(moved)
		}
		warnings = append(warnings, moved.Messages...)
	}

	moved := m.once(ctx)
	moved.Messages = slices.Concat(warnings, moved.Messages)
	if moved.Failed() {
		return failureOf(moved)
	}
	return moved
}

// failureOf leaves out whatever did arrive.
func failureOf(moved neutral.Answer) neutral.Answer {
	return neutral.Answer{Messages: moved.Messages, Err: moved.Err}
}

// nextRequest returns the request that moves the result of this move further.
func (m Move) nextRequest(ctx context.Context, moved neutral.Answer) (neutral.Request, error) {
	shape, err := m.Target.Shape(ctx)
	if err != nil {
		return neutral.Request{}, err
	}
	state, _ := value.Decode(moved.State)
	next := neutral.Request{
		Step:    neutral.Move,
		Stored:  neutral.Stored{Version: shape.Version(), JSON: state.JSON()},
		Private: moved.Private,
		Source:  neutral.Source{Provider: m.Request.Source.Provider, Name: m.Target.Key.Name},
	}
	identity, _ := value.Decode(moved.Identity)
	if !identity.IsNull() {
		next.Source.Identity.JSON = identity.JSON()
	}
	return next, nil
}

// once moves an object straight to the target.
func (m Move) once(ctx context.Context) neutral.Answer {
	data, err := private.Open(m.Request.Private)
	if err != nil {
		return neutral.Answer{Err: m.refused(fmt.Sprintf("That is because %v.", err))}
	}
	data.HandTo(m.Target.Member.Name, "")
	m.Request.Private = data.Own

	moved, declined := m.byItsOwnMover(ctx)
	if declined {
		moved = m.byUpgrade(ctx)
	}
	if !moved.Failed() {
		moved.Private = private.Data{Own: moved.Private, Record: m.record(ctx, data.Record, moved.State)}.Bytes()
	}
	return moved
}

func (m Move) byItsOwnMover(ctx context.Context) (moved neutral.Answer, declined bool) {
	if !m.Members.Capabilities(m.Target.Member).MoveResourceState {
		return neutral.Answer{}, true
	}
	moved = m.Target.Send(ctx, m.Request)
	return moved, slices.ContainsFunc(moved.Messages, sdktext.DeclinesMove)
}

func (m Move) byUpgrade(ctx context.Context) neutral.Answer {
	stored := m.Request.Stored
	if len(stored.JSON) == 0 && len(stored.Flatmap) == 0 {
		return neutral.Answer{Err: fault.BadRequest(mux.RPCMoveResourceState, "has no source state")}
	}
	moved := m.upgrade(ctx, neutral.Upgrade, stored)
	if moved.Failed() {
		return moved
	}
	moved.Private = m.Request.Private
	moved.Err = m.checkNothingIsLost(ctx, moved.State)
	if moved.Failed() || len(m.Request.Source.Identity.JSON) == 0 {
		return moved
	}

	identity := m.moveIdentity(ctx)
	moved.Identity = identity.Identity
	moved.Messages = slices.Concat(moved.Messages, identity.Messages)
	moved.Err = identity.Err
	return moved
}

// upgrade puts a state or an identity through the target's upgraders.
func (m Move) upgrade(ctx context.Context, step neutral.Step, stored neutral.Stored) neutral.Answer {
	answer := m.Target.Send(ctx, neutral.Request{Step: step, Stored: stored})
	if answer.Failed() {
		mayLackClient := !m.Configured && !slices.ContainsFunc(answer.Messages, sdktext.RejectsStoredState)
		if mayLackClient {
			answer.Messages = append(answer.Messages, m.notConfigured())
		}
		return answer
	}

	// An empty answer would take the object out of the state.
	if value.Absent(answer.State) && answer.Identity == nil {
		rpc := mux.RPCUpgradeResourceState
		if step == neutral.UpgradeIdentity {
			rpc = mux.RPCUpgradeResourceIdentity
		}
		answer.Err = fault.Unanswered(m.Target.Member.Call(rpc, m.Target.Key), fault.ErrNoResponse)
	}
	return answer
}

func (m Move) notConfigured() fault.Message {
	return fault.Message{
		Summary: "Provider Not Configured During Move",
		Detail: fmt.Sprintf("An upgrader of the %s failed. Terraform moves state before it configures the provider, so an upgrader that needs the provider's client cannot run during a move.\n\n"+
			"Change the resource block back to %q, take the moved block out, and apply once, which upgrades the state. Then move it.", m.Target.Key, m.Request.Source.Name),
	}
}

// record lets the guard compare the plans after a move with those of the source type.
func (m Move) record(ctx context.Context, before private.Record, state *value.Encoded) private.Record {
	record := private.Record{RenamedFrom: m.firstSource(ctx, before)}
	guarded := record.RenamedFrom != "" || m.Members.Migration(m.Target.Key) != nil
	stored, err := m.Request.Stored.Decode()
	if !guarded || err != nil {
		return record
	}
	moved, _ := value.Decode(state)
	inMove := private.RewritesBetween(stored, moved, m.Target.Member.Name, private.InUpgrade)
	record.Rewrites = before.Rewrites.Then(inMove).TrueOf(moved)
	return record
}

// firstSource returns the earliest registered type that the object has been moved from, or "".
// Each later one in a chain may have the same fault as the target.
func (m Move) firstSource(ctx context.Context, before private.Record) string {
	for _, name := range []string{before.RenamedFrom, m.Request.Source.Name} {
		_, registered := m.Members.Registered(ctx, name)
		if registered && name != m.Target.Key.Name {
			return name
		}
	}
	return ""
}
