package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/rpcname"
)

const (
	modulePath   = "github.com/providermux/providermux"
	protocolPath = "github.com/hashicorp/terraform-plugin-go/tfprotov"
)

// A protocol is the package tfprotov5 or tfprotov6.
type protocol struct {
	*types.Package
	version string
}

// An rpc is a method of one of a protocol's server interfaces.
type rpc struct {
	name      string
	optional  string // the interface that has it, unless ProviderServer does
	req, resp *types.Named
}

func loadProtocols() (v5, v6 protocol, err error) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, fmt.Errorf("go list %s: %w", path, err)
		}
		return os.Open(string(bytes.TrimSpace(file)))
	})
	pkg5, err5 := compiled.Import(protocolPath + "5")
	pkg6, err6 := compiled.Import(protocolPath + "6")
	return protocol{pkg5, "5"}, protocol{pkg6, "6"}, errors.Join(err5, err6)
}

// rpcs returns every RPC, required or optional, sorted by name.
func (p protocol) rpcs() []rpc {
	var rpcs []rpc
	// ProviderServer goes first, so that it has the methods it embeds.
	for _, name := range append([]string{"ProviderServer"}, p.Scope().Names()...) {
		server, ok := p.Scope().Lookup(name).Type().Underlying().(*types.Interface)
		if !ok || !strings.HasSuffix(name, "Server") {
			continue
		}
		for method := range server.Methods() {
			if slices.ContainsFunc(rpcs, func(r rpc) bool { return r.name == method.Name() }) {
				continue
			}
			signature := method.Signature()
			r := rpc{name: method.Name(), req: pointee(signature.Params().At(1).Type()), resp: pointee(signature.Results().At(0).Type())}
			if name != "ProviderServer" {
				r.optional = name
			}
			rpcs = append(rpcs, r)
		}
	}
	slices.SortFunc(rpcs, func(a, b rpc) int { return strings.Compare(a.name, b.name) })
	return rpcs
}

// rename returns what p calls an RPC or type of the other protocol.
func (p protocol) rename(name string) string {
	if p.version == "5" {
		return rpcname.Old(name)
	}
	return rpcname.Neutral(name)
}

// pointee returns the named type that t points to, or nil.
func pointee(t types.Type) *types.Named {
	pointer, ok := t.(*types.Pointer)
	if !ok {
		return nil
	}
	named, _ := pointer.Elem().(*types.Named)
	return named
}

// field returns a struct's field of that name, or nil.
func field(t *types.Named, name string) *types.Var {
	for f := range t.Underlying().(*types.Struct).Fields() {
		if f.Name() == name {
			return f
		}
	}
	return nil
}

// source returns a type as it is written outside its package.
func source(t types.Type) string {
	return types.TypeString(t, (*types.Package).Name)
}
