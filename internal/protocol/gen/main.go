// Command gen writes the files that end in _gen.go and _gen_test.go.
//
// It reads the protocol packages of terraform-plugin-go with go/types, and from
// them writes the RPC descriptors, the fakes' methods and the conversions. It
// also mirrors the code written for protocol 6 to protocol 5.
package main

//go:generate go run .

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
)

func main() {
	if err := run(); err != nil {
		log.Fatal("gen: ", err)
	}
}

// run changes nothing on disk until every file has been generated.
func run() error {
	m, err := findModule()
	if err != nil {
		return err
	}
	files, err := generate(m)
	if err != nil {
		return err
	}

	// A file whose original has gone must go too.
	existing, err := m.generatedFiles()
	if err != nil {
		return err
	}
	for _, name := range existing {
		if err := os.Remove(filepath.Join(m.dir, name)); err != nil {
			return err
		}
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(m.dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the content of every generated file, by its path in the module.
func generate(m module) (map[string][]byte, error) {
	v5, v6, err := loadProtocols()
	if err != nil {
		return nil, err
	}
	sources, err := mirrorAll(m)
	if err != nil {
		return nil, err
	}

	protoFiles, err := m.writtenFiles(protoDir)
	if err != nil {
		return nil, err
	}
	for _, p := range []protocol{v5, v6} {
		sources[p.dir(protoDir)+"/rpcs_gen.go"] = descriptors(p, protoFiles)
		sources[p.dir(fakeDir)+"/methods_gen.go"] = fakeMethods(p)
	}
	sources[muxDir+"/rpc_gen.go"] = rpcNames(v6)

	c := newConverter()
	sources[convertDir+"/adapters_gen.go"] = c.adaptersFile(m, v5, v6)
	sources[convertDir+"/types_gen.go"] = c.functionsFile(v5, v6)
	if err := c.err(); err != nil {
		return nil, err
	}
	return formatAll(sources)
}

func formatAll(sources map[string]string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, source := range sources {
		formatted, err := format.Source([]byte(source))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = formatted
	}
	return files, nil
}
