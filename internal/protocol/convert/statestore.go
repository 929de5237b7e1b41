package convert

// Protocol 5 has no state stores. An upgraded server refuses their RPCs, so that it still
// meets every interface of protocol 6.

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/protocol/proto6"
)

func (a *upgraded) noStateStores() error {
	return &fault.Problem{
		Summary: "State Store Not Implemented",
		Detail:  fmt.Sprintf("%q speaks protocol 5, which has no state stores.", a.name),
	}
}

func (a *upgraded) ValidateStateStoreConfig(_ context.Context, req *tfprotov6.ValidateStateStoreConfigRequest) (*tfprotov6.ValidateStateStoreConfigResponse, error) {
	return proto6.ValidateStateStoreConfig.Fail(req, a.noStateStores()), nil
}

func (a *upgraded) ConfigureStateStore(_ context.Context, req *tfprotov6.ConfigureStateStoreRequest) (*tfprotov6.ConfigureStateStoreResponse, error) {
	return proto6.ConfigureStateStore.Fail(req, a.noStateStores()), nil
}

func (a *upgraded) ReadStateBytes(_ context.Context, req *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
	return proto6.ReadStateBytes.Fail(req, a.noStateStores()), nil
}

func (a *upgraded) WriteStateBytes(_ context.Context, req *tfprotov6.WriteStateBytesStream) (*tfprotov6.WriteStateBytesResponse, error) {
	return proto6.WriteStateBytes.Fail(req, a.noStateStores()), nil
}

func (a *upgraded) GetStates(_ context.Context, req *tfprotov6.GetStatesRequest) (*tfprotov6.GetStatesResponse, error) {
	return proto6.GetStates.Fail(req, a.noStateStores()), nil
}

func (a *upgraded) DeleteState(_ context.Context, req *tfprotov6.DeleteStateRequest) (*tfprotov6.DeleteStateResponse, error) {
	return proto6.DeleteState.Fail(req, a.noStateStores()), nil
}

func (a *upgraded) LockState(_ context.Context, req *tfprotov6.LockStateRequest) (*tfprotov6.LockStateResponse, error) {
	return proto6.LockState.Fail(req, a.noStateStores()), nil
}

func (a *upgraded) UnlockState(_ context.Context, req *tfprotov6.UnlockStateRequest) (*tfprotov6.UnlockStateResponse, error) {
	return proto6.UnlockState.Fail(req, a.noStateStores()), nil
}
