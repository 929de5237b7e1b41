package router

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/protocol/rpcname"
	"github.com/providermux/providermux/mux"
)

// intercept runs member inside the interceptors, at most once.
//
// If member ran, err is its outcome, whatever the interceptors made of that, and
// late is a failure that they added afterwards. Otherwise err is their refusal.
func (r *Router) intercept(ctx context.Context, call mux.Call, member func(context.Context) error) (late *fault.Problem, err error) {
	if len(r.Options.Interceptors) > 0 {
		r.intercepting.Add(1)
		defer r.intercepting.Add(-1)
	}
	c := &chain{interceptors: r.Options.Interceptors, call: call, member: member}
	c.call.RPC = rpcname.Neutral(call.RPC)
	verdict := c.run(ctx, 0)

	// This also waits for a call that an interceptor left running on another
	// goroutine, whose answer would be lost, and stops one from starting late.
	ran := true
	c.once.Do(func() { ran, c.outcome = false, errors.New("the call is over") })

	switch {
	case !ran:
		return nil, refused(call, verdict)
	case verdict == nil || c.outcome != nil && errors.Is(verdict, c.outcome):
		return nil, c.outcome
	}
	return &fault.Problem{
		Summary: "Provider Interceptor Failed",
		Detail:  fmt.Sprintf("An interceptor failed after %s had answered.\n\n%v", fault.Describe(call), verdict),
		Warning: true,
	}, c.outcome
}

// A chain is one call's way through the interceptors.
type chain struct {
	interceptors []mux.Interceptor
	call         mux.Call
	member       func(context.Context) error
	once         sync.Once
	outcome      error
}

func (c *chain) run(ctx context.Context, i int) error {
	if i == len(c.interceptors) {
		c.once.Do(func() { c.outcome = c.member(ctx) })
		return c.outcome
	}
	return contain.Call(
		func() string { return fmt.Sprintf("Interceptor %d, around %s,", i+1, fault.Describe(c.call)) },
		func() error {
			return c.interceptors[i](ctx, c.call, func(ctx context.Context) error { return c.run(ctx, i+1) })
		})
}

func refused(call mux.Call, verdict error) error {
	var panicked *fault.Problem
	if errors.As(verdict, &panicked) && panicked.Origin == fault.Panic {
		// The member was not called, so this is no panic of the member's.
		return &fault.Problem{Summary: panicked.Summary, Detail: panicked.Detail}
	}
	if verdict == nil {
		verdict = errors.New("an interceptor returned without calling next")
	}
	return &fault.Problem{
		Summary: "Provider Call Refused",
		Detail:  fmt.Sprintf("%s was refused: %v", fault.Describe(call), verdict),
	}
}
