package main

import (
	"path"
	"regexp"
	"strings"

	"github.com/providermux/providermux/internal/rpcname"
)

var (
	versionMention = regexp.MustCompile(`(protov|tf|to|fake|V|rotocol ?)[56]`)
	onlyInSix      = regexp.MustCompile(`(?m)^.*// protocol 6 only\n`)
)

// mirrorAll returns the protocol 5 twin of each file that has one, by the twin's path.
func mirrorAll(m module) (map[string]string, error) {
	twins := map[string]string{}
	for _, dir := range []string{serverDir, protoDir, fakeDir} {
		files, err := m.writtenFiles(dir)
		if err != nil {
			return nil, err
		}
		for name, source := range files {
			if strings.Contains(path.Base(name), "_v6") {
				continue
			}
			twins[twinName(name)] = header(name) + mirror(source)
		}
	}
	return twins, nil
}

// twinName turns "tf6muxserver/move_test.go" into "tf5muxserver/move_gen_test.go".
func twinName(name string) string {
	name = swapVersions(name)
	if stem, isTest := strings.CutSuffix(name, "_test.go"); isTest {
		return stem + "_gen_test.go"
	}
	return strings.TrimSuffix(name, ".go") + "_gen.go"
}

// mirror drops the lines that are marked for protocol 6, gives three RPCs their
// protocol 5 names, and swaps every mention of the two versions.
func mirror(source string) string {
	return swapVersions(rpcname.Old(onlyInSix.ReplaceAllString(source, "")))
}

func swapVersions(text string) string {
	return versionMention.ReplaceAllStringFunc(text, strings.NewReplacer("5", "6", "6", "5").Replace)
}
