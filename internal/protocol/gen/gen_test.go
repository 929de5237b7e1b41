package main

import (
	"bytes"
	"errors"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedCodeIsFresh(t *testing.T) {
	files, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(root, name)); !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run make generate", name)
		}
	}
	existing, err := generatedOnDisk()
	if err != nil {
		t.Fatal(err)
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
	text, number := types.Typ[types.String], types.Typ[types.Int64]
	c := &converter{functions: map[string]string{}}
	c.function(
		message("5", map[string]types.Type{"Dropped": text, "Changed": number}),
		message("6", map[string]types.Type{"Added": text, "Changed": text}),
	)

	v5, v6, err := loadProtocols()
	if err != nil {
		t.Fatal(err)
	}
	c.adapter("upgraded", protocol{v5.Package, "6"}, v6) // so that three names go unmatched

	got := errors.Join(c.errs...).Error()
	for _, want := range []string{"field Message.Dropped", "field Message.Added", "type of Message.Changed", "RPC ValidateProviderConfig"} {
		if !strings.Contains(got, want) {
			t.Errorf("missing %q in:\n%s", want, got)
		}
	}
}
