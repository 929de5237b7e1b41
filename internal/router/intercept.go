package router

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/contain"
	"github.com/providermux/providermux/internal/rpcname"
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
	returned := c.run(ctx, 0)

	// This also waits for a call that an interceptor left running on another
	// goroutine, whose answer would be lost, and stops one from starting late.
	ran := true
	c.once.Do(func() {
		ran = false
		c.outcome = errors.New("the call is over")
	})
	if !ran {
		return nil, refused(call, returned)
	}

	// The interceptors added no failure if they returned nil, or the member's own error, wrapped or not.
	if returned == nil || errors.Is(returned, c.outcome) {
		return nil, c.outcome
	}
	return &fault.Problem{
		Summary: "Provider Interceptor Failed",
		Detail:  fmt.Sprintf("An interceptor failed after %s had answered.\n\n%v", fault.Describe(call), returned),
		Warning: true,
	}, c.outcome
}

// A chain is one call's way through the interceptors. The member runs at most once, however
// often they call next, and outcome is set only inside once.
type chain struct {
	interceptors []mux.Interceptor
	call         mux.Call
	member       func(context.Context) error
	once         sync.Once
	outcome      error
}

// run calls interceptor i, or the member after the last.
func (c *chain) run(ctx context.Context, i int) error {
	if i == len(c.interceptors) {
		c.once.Do(func() { c.outcome = c.member(ctx) })
		return c.outcome
	}
	who := func() string { return fmt.Sprintf("Interceptor %d, around %s,", i+1, fault.Describe(c.call)) }
	return contain.Call(who, func() error {
		next := func(ctx context.Context) error { return c.run(ctx, i+1) }
		return c.interceptors[i](ctx, c.call, next)
	})
}

// refused explains a call that the interceptors did not pass on, given what they returned.
func refused(call mux.Call, reason error) error {
	var panicked *fault.Problem
	if errors.As(reason, &panicked) && panicked.Origin == fault.Panic {
		// The member was not called, so the origin is dropped.
		return &fault.Problem{Summary: panicked.Summary, Detail: panicked.Detail}
	}
	if reason == nil {
		reason = errors.New("an interceptor returned without calling next")
	}
	return &fault.Problem{
		Summary: "Provider Call Refused",
		Detail:  fmt.Sprintf("%s was refused: %v", fault.Describe(call), reason),
	}
}
