package main

import (
	"errors"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/rpcname"
)

const (
	// protocolPath is the import path of a protocol's package, less the version.
	protocolPath = "github.com/hashicorp/terraform-plugin-go/tfprotov"
	// requiredServer is the interface that every provider implements.
	requiredServer = "ProviderServer"
)

// A protocol is the package tfprotov5 or tfprotov6.
type protocol struct {
	*types.Package
	version string // "5" or "6"
}

// An rpc is a method of one of a protocol's server interfaces.
type rpc struct {
	name     string
	server   string // the interface that has it
	request  *types.Named
	response *types.Named
}

func loadProtocols() (v5, v6 protocol, err error) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", openExportData)
	pkg5, err5 := compiled.Import(protocolPath + "5")
	pkg6, err6 := compiled.Import(protocolPath + "6")
	v5 = protocol{Package: pkg5, version: "5"}
	v6 = protocol{Package: pkg6, version: "6"}
	return v5, v6, errors.Join(err5, err6)
}

// openExportData opens the compiler's description of a package, at the version in go.mod.
func openExportData(importPath string) (io.ReadCloser, error) {
	file, err := goList("-export", "-f", "{{.Export}}", importPath)
	if err != nil {
		return nil, err
	}
	return os.Open(file)
}

// rpcs returns every RPC, required or optional, sorted by name.
func (p protocol) rpcs() []rpc {
	byName := map[string]rpc{}
	// The required interface goes last, so that it gets the methods of those that it embeds.
	for _, server := range append(p.Scope().Names(), requiredServer) {
		methods, isInterface := p.Scope().Lookup(server).Type().Underlying().(*types.Interface)
		if !isInterface || !strings.HasSuffix(server, "Server") {
			continue
		}
		for method := range methods.Methods() {
			// Each is func(context.Context, *Request) (*Response, error).
			signature := method.Signature()
			byName[method.Name()] = rpc{
				name:     method.Name(),
				server:   server,
				request:  pointee(signature.Params().At(1).Type()),
				response: pointee(signature.Results().At(0).Type()),
			}
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b rpc) int { return strings.Compare(a.name, b.name) })
}

// renameRPCs gives each RPC in text the name that it has in p.
func (p protocol) renameRPCs(text string) string {
	if p.version == "5" {
		return rpcname.Old(text)
	}
	return rpcname.Neutral(text)
}

// dir returns p's twin of a folder that is named for protocol 6.
func (p protocol) dir(dirForSix string) string {
	if p.version == "5" {
		return swapVersions(dirForSix)
	}
	return dirForSix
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

// fieldsOf returns the fields of a struct, in order.
func fieldsOf(t *types.Named) []*types.Var {
	return slices.Collect(t.Underlying().(*types.Struct).Fields())
}

// field returns a struct's field of that name, or nil.
func field(t *types.Named, name string) *types.Var {
	for _, f := range fieldsOf(t) {
		if f.Name() == name {
			return f
		}
	}
	return nil
}

// qualified returns a type as it is written outside its package, such as "tfprotov6.Schema".
func qualified(t types.Type) string {
	return types.TypeString(t, (*types.Package).Name)
}
