package sdkv2

// The schema and identity calls are about every type, and the CLI waits for them. So SDKv2
// converts the types in batches, on every core, while the next ones are being built.

import (
	"context"
	"errors"
	"maps"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// batchSize is large enough to hide what a call to SDKv2 costs. It is small enough to keep every
// core busy to the end, although one type may be a thousand times the size of another.
const batchSize = 16

func (s *server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.view(nil, nil).GetProviderSchema(ctx, req)
	if err != nil {
		return resp, err
	}

	type response = tfprotov5.GetProviderSchemaResponse
	var parts conversions[*response]
	defer parts.wait() // a constructor may panic
	managedErr := s.resources.inBatches(s.resources.listed(ctx), func(batch resources) {
		parts.start(func() (*response, error) {
			return schema.NewGRPCProviderServer(&schema.Provider{ResourcesMap: batch}).GetProviderSchema(ctx, req)
		})
	})
	dataErr := s.dataSources.inBatches(s.dataSources.listed(ctx), func(batch resources) {
		parts.start(func() (*response, error) {
			return schema.NewGRPCProviderServer(&schema.Provider{DataSourcesMap: batch}).GetProviderSchema(ctx, req)
		})
	})
	listErr := s.lists.inBatches(s.lists.listed(ctx), func(batch map[string]*List) {
		for name, list := range batch {
			resp.ListResourceSchemas[name] = list.protoSchema(ctx)
		}
	})

	answers, err := parts.results()
	if err != nil {
		return nil, err
	}
	for _, answer := range answers {
		maps.Copy(resp.ResourceSchemas, answer.ResourceSchemas)
		maps.Copy(resp.DataSourceSchemas, answer.DataSourceSchemas)
		resp.Diagnostics = append(resp.Diagnostics, answer.Diagnostics...)
	}
	resp.Diagnostics = append(resp.Diagnostics, invalid(errors.Join(managedErr, dataErr, listErr))...)
	return resp, nil
}

func (s *server) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	resp, err := s.view(nil, nil).GetResourceIdentitySchemas(ctx, req)
	if err != nil {
		return resp, err
	}

	type response = tfprotov5.GetResourceIdentitySchemasResponse
	var parts conversions[*response]
	defer parts.wait() // a constructor may panic
	// The schema call reports the types that cannot be built.
	_ = s.resources.inBatches(s.resources.listed(ctx), func(batch resources) {
		parts.start(func() (*response, error) {
			return s.view(batch, nil).GetResourceIdentitySchemas(ctx, req)
		})
	})

	answers, err := parts.results()
	if err != nil {
		return nil, err
	}
	for _, answer := range answers {
		maps.Copy(resp.IdentitySchemas, answer.IdentitySchemas)
		resp.Diagnostics = append(resp.Diagnostics, answer.Diagnostics...)
	}
	return resp, nil
}

// conversions runs calls to SDKv2 side by side. They reach provider code, such as a SchemaFunc,
// so a panic in one is passed on to the goroutine that asks for the results. The mux contains it there.
type conversions[Resp any] struct {
	running sync.WaitGroup
	started []*conversion[Resp]
}

type conversion[Resp any] struct {
	convert func() (Resp, error)

	resp       Resp
	err        error
	returned   bool // false after a panic or runtime.Goexit
	panicValue any
}

func (c *conversions[Resp]) start(convert func() (Resp, error)) {
	one := &conversion[Resp]{convert: convert}
	c.started = append(c.started, one)
	c.running.Go(func() {
		defer func() { one.panicValue = recover() }()
		one.resp, one.err = convert()
		one.returned = true
	})
}

func (c *conversions[Resp]) wait() { c.running.Wait() }

// results returns the responses in the order in which their calls were started.
func (c *conversions[Resp]) results() ([]Resp, error) {
	c.wait()
	responses := make([]Resp, len(c.started))
	for i, one := range c.started {
		if !one.returned {
			one.panicAgain()
		}
		if one.err != nil {
			return nil, one.err
		}
		responses[i] = one.resp
	}
	return responses, nil
}

// panicAgain repeats the call on this goroutine, so that the stack that is reported leads to the
// provider's faulty line.
func (c *conversion[Resp]) panicAgain() {
	_, _ = c.convert()
	// Code behind a sync.Once fails only the first time, and its second answer cannot be trusted.
	panic(c.panicValue)
}
