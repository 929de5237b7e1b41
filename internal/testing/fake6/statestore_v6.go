package fake6

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

func (s *Server) answerStateStores() {
	s.On.ReadStateBytes = func(context.Context, *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
		return &tfprotov6.ReadStateBytesStream{Chunks: slices.Values([]tfprotov6.ReadStateByteChunk{{}})}, nil
	}
}
