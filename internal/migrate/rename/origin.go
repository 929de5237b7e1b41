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

// fromThisProvider compares names alone. A mirror or a fork gives one binary another
// host and namespace, and some releases of OpenTofu send only the source type's prefix.
func (m Move) fromThisProvider() bool {
	nameIn := func(address string) string { return path.Base(strings.ToLower(strings.TrimSpace(address))) }
	name := nameIn(m.Request.Source.Provider)
	installed := binaryName.FindStringSubmatch(filepath.Base(os.Args[0]))
	return m.Address != "" && name == nameIn(m.Address) || installed != nil && name == installed[1] ||
		strings.HasPrefix(m.Target.Key.Name, name+"_") || strings.HasPrefix(m.Request.Source.Name, name+"_")
}
