package rename

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// The CLIs require a provider's binary to be named after the last part of its address.
var binaryName = regexp.MustCompile(`^terraform-provider-([^_.]+)`)

// fromThisProvider compares names alone, since a mirror or a fork gives one binary another
// host and namespace.
//
// For a move to files_file, example.org/fork/files is this provider, and example.com/acme/other is not.
func (m Move) fromThisProvider() bool {
	name := nameIn(m.Request.Source.Provider)
	if m.Address != "" && name == nameIn(m.Address) {
		return true
	}
	installed := binaryName.FindStringSubmatch(filepath.Base(os.Args[0]))
	if installed != nil && name == installed[1] {
		return true
	}
	// Some releases of OpenTofu send only the source type's prefix.
	prefix := name + "_"
	return strings.HasPrefix(m.Request.Source.Name, prefix) || strings.HasPrefix(m.Target.Key.Name, prefix)
}

// nameIn returns the last part of a provider's address.
func nameIn(address string) string {
	return path.Base(strings.ToLower(strings.TrimSpace(address)))
}
