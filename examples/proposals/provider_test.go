package proposals

// A hand-written provider that keeps each plan request, and a CLI that plans with it.

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/providermux/providermux/examples/internal/cli"
)

const address = "example.com/acme/files"

var (
	blockNesting = map[string]tfprotov6.SchemaNestedBlockNestingMode{
		"single": tfprotov6.SchemaNestedBlockNestingModeSingle,
		"group":  tfprotov6.SchemaNestedBlockNestingModeGroup,
		"list":   tfprotov6.SchemaNestedBlockNestingModeList,
		"set":    tfprotov6.SchemaNestedBlockNestingModeSet,
		"map":    tfprotov6.SchemaNestedBlockNestingModeMap,
	}
	objectNesting = map[string]tfprotov6.SchemaObjectNestingMode{
		"single": tfprotov6.SchemaObjectNestingModeSingle,
		"list":   tfprotov6.SchemaObjectNestingModeList,
		"set":    tfprotov6.SchemaObjectNestingModeSet,
		"map":    tfprotov6.SchemaObjectNestingModeMap,
	}
)

// blockOf returns the schema of some fields. With allOptional, a configuration can set
// every one of them, and so can spell out a state.
func blockOf(fields []*field, allOptional bool) *tfprotov6.SchemaBlock {
	block := &tfprotov6.SchemaBlock{}
	for _, f := range fields {
		inside := blockOf(f.children, allOptional)
		if f.isBlock {
			block.BlockTypes = append(block.BlockTypes, &tfprotov6.SchemaNestedBlock{TypeName: f.name, Nesting: blockNesting[f.nesting], Block: inside})
			continue
		}

		attribute := &tfprotov6.SchemaAttribute{Name: f.name, Optional: true}
		if !allOptional {
			attribute.Required = !f.optional && !f.computed
			attribute.Optional = f.optional
			attribute.Computed = f.computed
		}
		if f.plain != nil {
			attribute.Type = f.plain.typ
		} else {
			attribute.NestedType = &tfprotov6.SchemaObject{Nesting: objectNesting[f.nesting], Attributes: inside.Attributes}
		}
		block.Attributes = append(block.Attributes, attribute)
	}
	return block
}

// A recorder is a provider that has one resource of each type.
type recorder struct {
	tfprotov6.ProviderServer // nil: a plan calls none of the other RPCs

	schemas map[string]*tfprotov6.Schema
	states  map[string]*tfprotov6.DynamicValue

	mu       sync.Mutex
	requests map[string]*tfprotov6.PlanResourceChangeRequest
}

func (r *recorder) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{
		ServerCapabilities: &tfprotov6.ServerCapabilities{GetProviderSchemaOptional: true},
		Provider:           &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}},
		ResourceSchemas:    r.schemas,
	}, nil
}

func (*recorder) GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return &tfprotov6.GetResourceIdentitySchemasResponse{}, nil
}

func (*recorder) GetFunctions(context.Context, *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
	return &tfprotov6.GetFunctionsResponse{}, nil
}

func (*recorder) ValidateProviderConfig(context.Context, *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return &tfprotov6.ValidateProviderConfigResponse{}, nil
}

func (*recorder) ConfigureProvider(context.Context, *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return &tfprotov6.ConfigureProviderResponse{}, nil
}

func (*recorder) StopProvider(context.Context, *tfprotov6.StopProviderRequest) (*tfprotov6.StopProviderResponse, error) {
	return &tfprotov6.StopProviderResponse{}, nil
}

func (*recorder) ValidateResourceConfig(context.Context, *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return &tfprotov6.ValidateResourceConfigResponse{}, nil
}

func (r *recorder) UpgradeResourceState(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: r.states[req.TypeName]}, nil
}

// PlanResourceChange plans no change where it can, which saves the CLI from printing one.
func (r *recorder) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.requests[req.TypeName] = req

	planned := r.states[req.TypeName]
	if planned == nil {
		planned = req.ProposedNewState
	}
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: planned, UnsafeToUseLegacyTypeSystem: true}, nil
}

// stateFile lists the resources that have a state. Their values come from UpgradeResourceState.
func (r *recorder) stateFile() map[string]any {
	var resources []any
	for name := range r.states {
		resources = append(resources, map[string]any{
			"mode":      "managed",
			"type":      name,
			"name":      "it",
			"provider":  `provider["` + address + `"]`,
			"instances": []any{map[string]any{"attributes": map[string]any{}}},
		})
	}
	return map[string]any{"version": 4, "terraform_version": "1.0.0", "resources": resources}
}

// serve runs the provider in this process, and returns the variable that leads a CLI to it.
func (r *recorder) serve(t *testing.T) string {
	t.Helper()
	started := make(chan *plugin.ReattachConfig)
	stopped := make(chan error)
	go func() {
		factory := func() tfprotov6.ProviderServer { return r }
		stopped <- tf6server.Serve(address, factory, tf6server.WithDebug(t.Context(), started, make(chan struct{})), tf6server.WithLoggingSink(t))
	}()

	var config *plugin.ReattachConfig
	select {
	case config = <-started:
		t.Cleanup(func() { <-stopped })
	case err := <-stopped:
		t.Fatalf("serving the provider: %v", err)
	}
	return "TF_REATTACH_PROVIDERS=" + asJSON(t, map[string]any{address: map[string]any{
		"Protocol":        config.Protocol,
		"ProtocolVersion": config.ProtocolVersion,
		"Pid":             config.Pid,
		"Test":            true,
		"Addr":            map[string]string{"Network": config.Addr.Network(), "String": config.Addr.String()},
	}})
}

// plan runs the CLI once, and returns its plan request for each type.
func (r *recorder) plan(t *testing.T, c cli.CLI, resources string) map[string]*tfprotov6.PlanResourceChangeRequest {
	t.Helper()
	const preamble = `
terraform {
  required_providers {
    files = { source = "` + address + `" }
  }
}
resource "terraform_data" "later" {}
locals {
  unknown = jsondecode(terraform_data.later.id)
}
`
	dir := t.TempDir()
	for name, text := range map[string]string{"main.tf": preamble + resources, "terraform.tfstate": asJSON(t, r.stateFile())} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	r.requests = map[string]*tfprotov6.PlanResourceChangeRequest{}
	cmd := exec.CommandContext(t.Context(), c.Path, "plan", "-refresh=false", "-input=false", "-json")
	cmd.Dir = dir
	cmd.Env = []string{"CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE=" + cli.OfflineConfig(t, dir), r.serve(t)}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v, after:\n%s", err, out[max(0, len(out)-4000):])
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	return r.requests
}

func asJSON(t *testing.T, data map[string]any) string {
	t.Helper()
	text, err := json.Marshal(data)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
