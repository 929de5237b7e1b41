package tf6muxserver

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/block"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/mux"
)

// ApplyResourceChange goes to the member that serves the resource. It never
// returns a Go error, after which the CLI would erase private data and identity.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	rpc := proto6.ApplyResourceChange
	to, req, err := prepare(ctx, s, rpc, mux.Resource, proto6.OrEmpty(req).TypeName, req)
	if err != nil {
		return rpc.Fail(err), nil
	}
	resp, err := router.Send(ctx, to.member, rpc, to.key, req)
	if err != nil {
		return rpc.Fail(withAftermath(err, req.PriorState == nil || isNull(req.PriorState))), nil
	}
	return resp, nil
}

// withAftermath tells the user where an apply that broke off has left them.
func withAftermath(err error, create bool) error {
	var problem *fault.Problem
	if !errors.As(err, &problem) || problem.Origin == fault.Mux {
		return err
	}
	explained := *problem
	if create {
		explained.Detail += "\n\nThe object may exist untracked. Look for it, and import or delete it, before you apply again."
	} else {
		explained.Detail += "\n\nThe state is kept as it was, but the object may have changed. Plan again to see."
	}
	return &explained
}

func isNull(value *tfprotov6.DynamicValue) bool { return block.IsNull(toValue(value)) }
