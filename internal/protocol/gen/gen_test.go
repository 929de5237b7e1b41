package main

import (
	"bytes"
	"go/token"
	"go/types"
	"io/fs"
	"strings"
	"testing"
)

func TestGeneratedCodeIsFresh(t *testing.T) {
	m, err := findModule()
	if err != nil {
		t.Fatal(err)
	}
	files, err := generate(m)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		got, _ := fs.ReadFile(m.files, name) // a missing file is stale too
		if !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run make generate", name)
		}
	}
	existing, err := m.generatedFiles()
	if err != nil {
		t.Fatal(err)
	}
	if len(existing) < len(files) {
		t.Errorf("found %d generated files, want %d", len(existing), len(files))
	}
	for _, name := range existing {
		if files[name] == nil {
			t.Errorf("%s is left over: run make generate", name)
		}
	}
}

func TestWhatCannotBeMappedIsNamed(t *testing.T) {
	message := func(version string, fields map[string]types.Type) *types.Named {
		pkg := types.NewPackage(protocolPath+version, "tfprotov"+version)
		var vars []*types.Var
		for name, typ := range fields {
			vars = append(vars, types.NewField(token.NoPos, pkg, name, typ, false))
		}
		return types.NewNamed(types.NewTypeName(token.NoPos, pkg, "Message", nil), types.NewStruct(vars, nil), nil)
	}
	text := types.Typ[types.String]
	number := types.Typ[types.Int64]
	c := newConverter()
	c.function(
		message("5", map[string]types.Type{"Dropped": text, "Changed": number}),
		message("6", map[string]types.Type{"Added": text, "Changed": text}),
	)

	v5, v6, err := loadProtocols()
	if err != nil {
		t.Fatal(err)
	}
	c.adapter("upgraded", protocol{Package: v5.Package, version: "6"}, v6) // so that three names go unmatched

	got := c.err().Error()
	for _, want := range []string{"field Message.Dropped", "field Message.Added", "type of Message.Changed", "RPC ValidateProviderConfig"} {
		if !strings.Contains(got, want) {
			t.Errorf("missing %q in:\n%s", want, got)
		}
	}
}
