package proto6

import (
	"context"
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// ReadStateBytes fails with a chunk that carries the error.
var ReadStateBytes = &Stream[tfprotov6.ReadStateBytesRequest, tfprotov6.ReadStateBytesStream, tfprotov6.ReadStateByteChunk]{
	name: "ReadStateBytes",
	method: func(s tfprotov6.ProviderServer, ctx context.Context, req *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
		return callOptional(ctx, s, tfprotov6.StateStoreServer.ReadStateBytes, req)
	},
	items: func(s *tfprotov6.ReadStateBytesStream) *iter.Seq[tfprotov6.ReadStateByteChunk] { return &s.Chunks },
	failure: func(diagnostics []*tfprotov6.Diagnostic) tfprotov6.ReadStateByteChunk {
		return tfprotov6.ReadStateByteChunk{Diagnostics: diagnostics}
	},
	inspect: func(chunk *tfprotov6.ReadStateByteChunk) (last bool, failure error) {
		return false, inspectDiagnostics(&chunk.Diagnostics)
	},
}

// Terraform looks into the capabilities before it reads the diagnostics.
var rulesOfConfigureStateStore = rules[*tfprotov6.ConfigureStateStoreRequest, *tfprotov6.ConfigureStateStoreResponse]{
	failure: func(*tfprotov6.ConfigureStateStoreRequest) *tfprotov6.ConfigureStateStoreResponse {
		return &tfprotov6.ConfigureStateStoreResponse{Capabilities: &tfprotov6.StateStoreServerCapabilities{}}
	},
}
