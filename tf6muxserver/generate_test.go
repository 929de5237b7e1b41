package tf6muxserver_test

import (
	"context"
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
)

func TestGenerateResourceConfig(t *testing.T) {
	const rpc = mux.RPCGenerateResourceConfig
	schema := schemaOf(optional("id"), optional("set"), optional("empty"), optional("old"), optional("arn"), optional("name"))
	attributes := schema.Block.Attributes
	attributes[0].Computed, attributes[3].Deprecated = true, true
	attributes[4].Optional, attributes[4].Computed, attributes[5].Optional, attributes[5].Required = false, true, false, true
	state := object(schema, map[string]string{"id": "1", "set": "yes", "empty": "", "old": "a", "arn": "b", "name": ""})
	own, made := object(schema, map[string]string{"name": "own"}), object(schema, map[string]string{"set": "yes", "name": ""})

	for name, test := range map[string]struct {
		announces bool
		prepare   func(*fake6.Server)
		opts      mux.Options
		want      *tfprotov6.DynamicValue // nil for an error
	}{
		"it has one, and does not say so": {want: own, prepare: func(f *fake6.Server) {
			f.On.GenerateResourceConfig = func(context.Context, *tfprotov6.GenerateResourceConfigRequest) (*tfprotov6.GenerateResourceConfigResponse, error) {
				return &tfprotov6.GenerateResourceConfigResponse{Config: own}, nil
			}
		}},
		"an empty answer": {want: made, prepare: func(*fake6.Server) {}},
		"no answer":       {want: made, prepare: func(f *fake6.Server) { f.Silent = []string{rpc} }},
		"Unimplemented":   {want: made, prepare: func(f *fake6.Server) { f.Before = on(rpc, unimplemented) }},
		"a panic":         {want: made, prepare: func(f *fake6.Server) { f.Before = on(rpc, explode) }},
		"an error": {want: made, prepare: func(f *fake6.Server) {
			f.On.GenerateResourceConfig = reporting(rpc, failure("No")).On.GenerateResourceConfig
		}},
		"an error from one that announces it": {announces: true, prepare: func(f *fake6.Server) { f.Before = on(rpc, explode) }},
		"an interceptor's refusal":            {prepare: func(*fake6.Server) {}, opts: around(rpc, func(context.Context, next) error { return errors.New("no") })},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := twoFakes()
			b.Schemas, b.Capabilities.GenerateResourceConfig = map[string]*tfprotov6.Schema{"t_b": schema}, test.announces
			test.prepare(b)
			s := newMux(t, test.opts, a, b)
			wantEqual(t, "announced", must(s.GetProviderSchema(t.Context(), nil)).ServerCapabilities.GenerateResourceConfig, true)

			resp := must(s.GenerateResourceConfig(t.Context(), &tfprotov6.GenerateResourceConfigRequest{TypeName: "t_b", State: state}))
			if wantEqual(t, "failed", len(resp.Diagnostics) > 0, test.want == nil); test.want != nil {
				wantEqual(t, "configuration", must(resp.Config.Unmarshal(schema.ValueType())), must(test.want.Unmarshal(schema.ValueType())))
			}
		})
	}
}
