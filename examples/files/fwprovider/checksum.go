package fwprovider

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/function"
)

type checksum struct{}

func (checksum) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "checksum"
}

func (checksum) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Summary:    "Returns a short checksum of some content, for use in a file name.",
		Parameters: []function.Parameter{function.StringParameter{Name: "content"}},
		Return:     function.StringReturn{},
	}
}

func (checksum) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var content string
	if resp.Error = req.Arguments.Get(ctx, &content); resp.Error == nil {
		sum := sha256.Sum256([]byte(content))
		resp.Error = resp.Result.Set(ctx, fmt.Sprintf("%x", sum[:4]))
	}
}
