package guard

import (
	"context"
	"errors"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
)

// These follow "could not be asked:" in a message.
var (
	errNoSchema = errors.New("its schema cannot be had")
	errNoID     = errors.New("the state has no id for it to find the object by")
	errGone     = errors.New("it finds that the object no longer exists")
)

// A reference is an implementation that the serving one is checked against.
type reference struct {
	neutral.Implementation
	role     role
	accepted migrate.Accepted
}

type role int

const (
	oldImplementation role = iota // while the port serves
	port                          // under a rollback
	renameSource                  // the type from which the object was moved
)

// references returns one for a rename, one for a migration, or both.
func (c *call) references() []reference {
	var refs []reference
	if c.source != nil {
		accepted := migrate.AcceptedInRename(c.members.Router, c.source.Key.Name, c.serving.Key.Name)
		refs = append(refs, reference{Implementation: *c.source, role: renameSource, accepted: accepted})
	}
	if c.migration != nil {
		idle := reference{Implementation: c.members.Of(c.migration.Idle(), c.serving.Key), role: oldImplementation, accepted: c.migration.Accept}
		if c.rolledBack() {
			idle.role = port
		}
		refs = append(refs, idle)
	}
	return refs
}

// runnerOf returns the means to call an implementation as the CLI would.
func (c *call) runnerOf(ctx context.Context, implementation neutral.Implementation) (dryrun.Runner, error) {
	s, err := dryrun.New(ctx, implementation, c.req.Client)
	if err != nil {
		return dryrun.Runner{}, errNoSchema
	}
	return s, nil
}

// objectFor returns a state with the private data that an implementation would have beside it.
func (c *call) objectFor(s dryrun.Runner, state value.Value) dryrun.Object {
	own := c.data.Kept[s.Member.Name]
	if own == nil {
		own = c.given
	}
	return dryrun.Object{State: s.Shape.State(state), Private: own}
}

// load returns the object as a reference would have loaded it from the state file. If that
// cannot be had, it reports false, and the serving implementation's current state stands in.
func (c *call) load(ctx context.Context, s dryrun.Runner, ref reference, h history, current value.Value) (object dryrun.Object, fromStored bool) {
	stored, held := c.histories.stored(h)
	if !held {
		return c.objectFor(s, current), false
	}
	// SDKv2 takes a state of a higher version without a word, and makes of it what it can.
	canUpgrade := ref.role != renameSource && stored.Version <= s.Shape.Version()
	if canUpgrade {
		state, err := s.Upgrade(ctx, stored)
		if err == nil {
			return c.objectFor(s, state), true
		}
	}
	return c.objectFor(s, current), false
}

// importAgain has a reference import the object too. It reports false if that finds nothing,
// which is no fault: a port may take more forms of import ID.
func (c *call) importAgain(ctx context.Context, s dryrun.Runner, req *neutral.Request) (dryrun.Object, bool) {
	object, err := s.Import(ctx, req.ImportID, req.Identity)
	if err != nil || object.State.IsNull() {
		return dryrun.Object{}, false
	}
	object, err = c.readExisting(ctx, s, object)
	return object, err == nil
}

// lacksID reports whether the port has dropped an id that an implementation has. SDKv2 then
// finds every object gone, without asking the API.
func lacksID(s dryrun.Runner, object dryrun.Object) bool {
	return s.Shape.Attributes[id] != nil && object.State.Fields[id].Blank()
}

// read has an implementation read an object. The identity follows the serving one's schema,
// and may not fit. So it is sent only to one that fails without it.
func (c *call) read(ctx context.Context, s dryrun.Runner, object dryrun.Object) (dryrun.Object, error) {
	found, err := s.Read(ctx, object)
	if err == nil || c.req.Identity == nil {
		return found, err
	}
	object.Identity = c.req.Identity
	return s.Read(ctx, object)
}

// readExisting is read for an object that the serving implementation has found.
func (c *call) readExisting(ctx context.Context, s dryrun.Runner, object dryrun.Object) (dryrun.Object, error) {
	if lacksID(s, object) {
		return object, errNoID
	}
	object, err := c.read(ctx, s, object)
	if err == nil && object.State.IsNull() {
		return object, errGone
	}
	return object, err
}

// planLike has an implementation plan the configuration of the serving one's plan. Arguments
// that the serving one does not take, or does not store, are made to look unchanged.
func planLike(ctx context.Context, s dryrun.Runner, object dryrun.Object, served dryrun.Plan) (dryrun.Plan, error) {
	config := s.Shape.Config(served.Shape.Written(served.Config))
	for name, attribute := range s.Shape.Attributes {
		if !attribute.Configurable {
			continue
		}
		counterpart := served.Shape.Attributes[name]
		if counterpart == nil || !counterpart.Configurable {
			if !attribute.Computed {
				config = config.With(name, object.State.Fields[name])
			}
			continue
		}
		notStored := counterpart.WriteOnly && object.State.Fields[name].IsNull()
		if notStored && config.Fields[name].Known() {
			object.State = object.State.With(name, config.Fields[name])
		}
	}
	return s.Plan(ctx, object, config)
}
