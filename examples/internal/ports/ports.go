// Package ports rebuilds, on the real SDKs, the ways in which ports from SDKv2 to the
// framework have gone wrong. Each case is one resource, files_thing, with its old
// implementation, a faulty port and a corrected one.
package ports

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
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
	// Config is what an acceptance test would set beside the name, and Edit what it would
	// then set. By default it adds a text.
	Config, Edit string
	// Data is what it would set in the data source, if the case has one.
	Data string
}

// Cases holds every case, by name.
var Cases = func() map[string]Case {
	all := maps.Clone(atRunTime)
	maps.Copy(all, beforeRelease)
	maps.Copy(all, untidy)
	maps.Copy(all, misleading)
	return all
}()

// Pair returns the provider in which files_thing migrates. Its backend is in dir.
func (c Case) Pair(dir string, faulty bool) halves.Pair {
	return Together(map[string]Case{Type: c}, dir, faulty)
}

// Together returns a provider in which each case is a type, named by its key.
func Together(cases map[string]Case, dir string, faulty bool) halves.Pair {
	backend := &Backend{dir}
	sdkHalf := &sdk.Provider{
		ResourcesMap: map[string]*sdk.Resource{}, DataSourcesMap: map[string]*sdk.Resource{},
		ConfigureContextFunc: func(context.Context, *sdk.ResourceData) (any, sdkdiag.Diagnostics) { return backend, nil },
	}
	frameworkHalf := halves.Framework{OnConfigure: func(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
		resp.ResourceData = backend
	}}

	var migrations []mux.Migration
	for name, c := range cases {
		old, port := newOld(), newPort(name)
		if c.Old != nil {
			c.Old(old)
		}
		if c.Port != nil {
			c.Port(port, faulty)
		}
		migration := mux.Migration{Name: name, From: "sdkv2", To: "framework"}
		if !faulty {
			migration.Accept = c.Accept
		}
		sdkHalf.ResourcesMap[name], frameworkHalf.Types = old.Resource, append(frameworkHalf.Types, port.resource)
		if migrations = append(migrations, migration); old.DataSource != nil {
			migration.Kind, sdkHalf.DataSourcesMap[name] = mux.DataSource, old.DataSource
			frameworkHalf.Sources = append(frameworkHalf.Sources, func() datasource.DataSource { return port.DataSource })
			migrations = append(migrations, migration)
		}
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
