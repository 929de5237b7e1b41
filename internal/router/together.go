package router

import (
	"context"
	"errors"
	"fmt"

	"github.com/providermux/providermux/internal/fault"
)

// Together runs do for every member at once, without waiting for discovery. It
// returns when all are done or ctx ends, with their errors in member order.
func (r *Router) Together(ctx context.Context, do func(*Member) error) error {
	results := make([]chan error, len(r.Members))
	for i, m := range r.Members {
		results[i] = make(chan error, 1)
		go func() { results[i] <- do(m) }()
	}

	errs := make([]error, len(r.Members))
	for i, m := range r.Members {
		select {
		case errs[i] = <-results[i]:
		case <-ctx.Done():
			if len(results[i]) > 0 {
				errs[i] = <-results[i]
			} else {
				errs[i] = fault.Abandoned(ctx, fmt.Sprintf("%q", m.Name))
			}
		}
	}
	return errors.Join(errs...)
}
