package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/providermux/providermux/internal/rpcname"
)

// mirrored lists the protocol 6 packages that have a protocol 5 twin. Files with
// _v6 in their name have no mirror image.
var mirrored = []string{"tf6muxserver", "internal/protocol/proto6", "internal/testing/fake6"}

var (
	versionMention = regexp.MustCompile(`(protov|tf|to|fake|V|rotocol ?)[56]`)
	onlyInSix      = regexp.MustCompile(`(?m)^.*// protocol 6 only\n`)
)

func mirrorAll() (map[string]string, error) {
	module := os.DirFS(root)
	sources := map[string]string{}
	for _, dir := range mirrored {
		names, err := fs.Glob(module, dir+"/*.go")
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if isGenerated(name) || strings.Contains(path.Base(name), "_v6") {
				continue
			}
			original, err := fs.ReadFile(module, name)
			if err != nil {
				return nil, err
			}
			stem, isTest := strings.CutSuffix(strings.TrimSuffix(swapVersions(name), ".go"), "_test")
			image := stem + "_gen.go"
			if isTest {
				image = stem + "_gen_test.go"
			}
			sources[image] = header(name) + mirror(string(original))
		}
	}
	return sources, nil
}

// mirror drops the lines that are marked for protocol 6, gives three RPCs their
// protocol 5 names, and swaps every mention of the two versions.
func mirror(source string) string {
	return swapVersions(rpcname.Old(onlyInSix.ReplaceAllString(source, "")))
}

func swapVersions(text string) string {
	return versionMention.ReplaceAllStringFunc(text, strings.NewReplacer("5", "6", "6", "5").Replace)
}
