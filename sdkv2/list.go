package sdkv2

// SDKv2 has no list resources, and exports no way to decode a configuration or encode a
// diagnostic. But it does both for a provider block, so a list block poses as one.

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func (l *List) asProvider() *schema.Provider { return &schema.Provider{Schema: l.Schema} }

func (l *List) protoSchema(ctx context.Context) *tfprotov5.Schema {
	server := l.asProvider().GRPCProvider()
	resp, _ := server.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{}) // SDKv2 returns no Go errors
	return resp.Provider
}

// checkList requires a Find function, a valid schema, and a resource of the same name that has an identity.
func (c *catalog) checkList(name string, l *List) error {
	managed, err := c.resources.use(name)
	switch {
	case err != nil:
		return err
	case managed[name] == nil || managed[name].Identity == nil:
		err = errors.New("this server has no resource of that name with an Identity")
	case l.Find == nil:
		err = errors.New("it has no Find function")
	default:
		err = l.asProvider().InternalValidate()
	}
	if err != nil {
		return fmt.Errorf("%s %s: %w", listResource, name, err)
	}
	return nil
}

func (s *server) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	lists, err := s.lists.use(req.TypeName)
	switch {
	case err != nil:
		return &tfprotov5.ValidateListResourceConfigResponse{Diagnostics: invalid(err)}, nil
	case len(lists) == 0:
		return s.GRPCProviderServer.ValidateListResourceConfig(ctx, req)
	}
	list := lists[req.TypeName]
	prepare := &tfprotov5.PrepareProviderConfigRequest{Config: list.orEmpty(ctx, req.Config)}
	resp, err := list.asProvider().GRPCProvider().PrepareProviderConfig(ctx, prepare)
	return &tfprotov5.ValidateListResourceConfigResponse{Diagnostics: resp.Diagnostics}, err
}

// orEmpty stands in for a config block that was left out, so that defaults and Required apply.
func (l *List) orEmpty(ctx context.Context, config *tfprotov5.DynamicValue) *tfprotov5.DynamicValue {
	if config != nil {
		if null, _ := config.IsNull(); !null {
			return config
		}
	}
	block := l.protoSchema(ctx).Block
	unset := map[string]tftypes.Value{}
	for _, attribute := range block.Attributes {
		unset[attribute.Name] = tftypes.NewValue(attribute.ValueType(), nil)
	}
	for _, nested := range block.BlockTypes {
		unset[nested.TypeName] = tftypes.NewValue(nested.ValueType(), []tftypes.Value{})
	}
	empty, _ := tfprotov5.NewDynamicValue(block.ValueType(), tftypes.NewValue(block.ValueType(), unset)) // it has its own type
	return &empty
}

func (s *server) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	lists, err := s.lists.use(req.TypeName)
	if len(lists) == 0 {
		return s.GRPCProviderServer.ListResource(ctx, req)
	}
	results := func(yield func(tfprotov5.ListResourceResult) bool) {
		if err != nil {
			yield(tfprotov5.ListResourceResult{Diagnostics: invalid(err)})
			return
		}
		managed, _ := s.resources.use(req.TypeName) // the list's check has covered it
		search := &search{List: lists[req.TypeName], resource: managed[req.TypeName], req: req, yield: yield}
		search.run(ctx, s.provider.Meta())
	}
	return &tfprotov5.ListResourceServerStream{Results: results}, nil
}

// A search is one run of a list's Find. It sends no object after the consumer has stopped, the
// limit is reached or an object has failed, even if Find goes on.
type search struct {
	*List
	resource *schema.Resource
	req      *tfprotov5.ListResourceRequest
	yield    func(tfprotov5.ListResourceResult) bool

	stateType, identityType tftypes.Type
	nullPaths               nullPaths
	found                   int64
	stopped                 bool  // the consumer wants no more
	err                     error // an object that could not be encoded
}

func (s *search) run(ctx context.Context, meta any) {
	resourceSchema := s.resource.ProtoSchema(ctx)()
	s.stateType = resourceSchema.ValueType()
	s.nullPaths = nullPathsOf(resourceSchema)
	s.identityType = s.resource.ProtoIdentitySchema(ctx)().ValueType()

	block := s.asProvider()
	block.ConfigureContextFunc = func(_ context.Context, config *schema.ResourceData) (any, diag.Diagnostics) {
		q := Query{
			Config:          config,
			Meta:            meta,
			Limit:           s.req.Limit,
			IncludeResource: s.req.IncludeResource,
			NewData:         func() *schema.ResourceData { return s.resource.Data(nil) },
		}
		diagnostics := s.Find(ctx, q, s.send)
		return nil, append(diagnostics, diag.FromErr(s.err)...)
	}

	server := block.GRPCProvider()
	defer server.StopProvider(ctx, nil) //nolint:errcheck // it only ends the goroutine that ConfigureProvider starts
	resp, _ := server.ConfigureProvider(ctx, &tfprotov5.ConfigureProviderRequest{Config: s.orEmpty(ctx, s.req.Config)})
	if len(resp.Diagnostics) > 0 && !s.stopped {
		s.yield(tfprotov5.ListResourceResult{Diagnostics: resp.Diagnostics})
	}
}

func (s *search) wantsMore() bool {
	if s.stopped || s.err != nil {
		return false
	}
	unlimited := s.req.Limit <= 0
	return unlimited || s.found < s.req.Limit
}

// send is the yield function that Find gets.
func (s *search) send(d *schema.ResourceData) bool {
	if !s.wantsMore() {
		return false
	}
	if d == nil || d.Id() == "" {
		return true // a Read clears the ID of an object that is gone
	}
	result, err := s.result(d)
	if err != nil {
		s.err = err
		return false
	}
	s.found++
	s.stopped = !s.yield(result)
	return s.wantsMore()
}

func (s *search) result(d *schema.ResourceData) (result tfprotov5.ListResourceResult, err error) {
	if len(d.State().Identity) == 0 {
		return result, fmt.Errorf("the list resource %s yielded an object without its identity", s.req.TypeName)
	}
	result.DisplayName = d.Id()
	if s.DisplayName != nil {
		result.DisplayName = s.DisplayName(d)
	}
	result.Identity = &tfprotov5.ResourceIdentityData{}
	result.Identity.IdentityData, err = encode(s.identityType, d.TfTypeIdentityState)
	if err != nil || !s.req.IncludeResource {
		return result, err
	}
	result.Resource, err = encode(s.stateType, func() (*tftypes.Value, error) { return s.nullPaths.cleanState(d) })
	return result, err
}

func encode(typ tftypes.Type, get func() (*tftypes.Value, error)) (*tfprotov5.DynamicValue, error) {
	value, err := get()
	if err != nil {
		return nil, err
	}
	encoded, err := tfprotov5.NewDynamicValue(typ, *value)
	return &encoded, err
}
