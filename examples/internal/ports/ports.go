// Package ports rebuilds, on the real SDKs, the ways in which ports from SDKv2 to the
// framework have gone wrong. Each case is one resource, files_thing, with its old
// implementation, a faulty port and a corrected one.
package ports

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/mux"
)

// Type is the name of the resource, and of the data source where a case has one.
const Type = "files_thing"

// A Case says how its two implementations differ from the plain ones.
type Case struct {
	Old  func(*Old)
	Port func(p *Port, faulty bool)
	// Accept is what the corrected port is meant to do differently.
	Accept []string
}

// Pair returns the provider in which files_thing migrates. Its backend is in dir.
func (c Case) Pair(dir string, faulty bool) halves.Pair {
	old, port := newOld(), newPort()
	if c.Old != nil {
		c.Old(old)
	}
	if c.Port != nil {
		c.Port(port, faulty)
	}

	backend := &Backend{dir}
	sdkHalf := &sdk.Provider{
		ResourcesMap:         map[string]*sdk.Resource{Type: old.Resource},
		ConfigureContextFunc: func(context.Context, *sdk.ResourceData) (any, sdkdiag.Diagnostics) { return backend, nil },
	}
	frameworkHalf := halves.Framework{
		Types: []func() resource.Resource{port.resource},
		OnConfigure: func(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
			resp.ResourceData = backend
		},
	}
	migrations := []mux.Migration{{Name: Type, From: "sdkv2", To: "framework"}}
	if !faulty {
		migrations[0].Accept = c.Accept
	}
	if old.DataSource != nil {
		sdkHalf.DataSourcesMap = map[string]*sdk.Resource{Type: old.DataSource}
		frameworkHalf.Sources = []func() datasource.DataSource{func() datasource.DataSource { return port.DataSource }}
		migrations = append(migrations, mux.Migration{Kind: mux.DataSource, Name: Type, From: "sdkv2", To: "framework"})
	}
	return halves.Pair{SDK: sdkHalf, Framework: frameworkHalf, Options: mux.Options{Migrations: migrations}}
}

// A Backend is the API behind files_thing. It keeps each object in a file.
type Backend struct{ Dir string }

// A Record is an object as the backend has it.
type Record struct {
	Name, Topic, Text string
}

// Path returns the file of an object.
func (b *Backend) Path(id string) string { return filepath.Join(b.Dir, id+".json") }

// Put creates or changes an object.
func (b *Backend) Put(r Record) error {
	text, err := json.Marshal(r)
	return errors.Join(err, os.WriteFile(b.Path(r.Name), text, 0o600))
}

// Get returns nil if there is no such object.
func (b *Backend) Get(id string) (r *Record, err error) {
	text, err := os.ReadFile(b.Path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return r, errors.Join(err, json.Unmarshal(text, &r))
}

// Delete removes an object.
func (b *Backend) Delete(id string) error { return os.Remove(b.Path(id)) }

// Tell leaves a file for the test to read.
func (b *Backend) Tell(name, text string) error {
	return os.WriteFile(filepath.Join(b.Dir, name), []byte(text), 0o600)
}
