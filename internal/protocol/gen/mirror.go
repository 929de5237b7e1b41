package main

// The mirror makes protocol 5 code from protocol 6 code by swapping the two versions. That is
// right for names in code, where 6 stands for "this package's protocol" and 5 for "the other",
// and where the compiler and the mirrored tests check the result. It is not right for prose:
// "SDKv2 speaks protocol 5" is about one fixed protocol, and nothing checks it. So what is
// written for people either names no version, or is written by hand for each package.

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"strings"

	"github.com/providermux/providermux/internal/rpcname"
)

// versionInName matches the version in tfprotov6, tf6server, proto6, fake6 and V6.
const versionInName = `(protov|tf|to|fake|V)[56]`

var (
	swapped = regexp.MustCompile(versionInName)
	// versionInText matches all that is swapped, and also "protocol 5" and "v6".
	versionInText = regexp.MustCompile(versionInName + `|(?i:\b(protocols?( version)? ?|v)(5|6|five|six)\b)`)
	// ownProtocol matches the two mentions that can only mean the package's own protocol: its
	// name at the start of its comment, and the plugin-go package that serves it.
	ownProtocol = regexp.MustCompile(`^Package \w+|\btf6server\.`)

	lineOnlyInSix = regexp.MustCompile(`(?m)^.*// protocol 6 only\n`)
)

// mirrorAll returns the protocol 5 twin of each file that has one, by the twin's path.
func mirrorAll(m module) (map[string]string, error) {
	twins := map[string]string{}
	var failures []error
	for _, dir := range []string{serverDir, protoDir, fakeDir} {
		files, err := m.writtenFiles(dir)
		if err != nil {
			return nil, err
		}
		for name, source := range files {
			if !isMirrored(name) {
				continue
			}
			twin, err := mirror(name, source)
			failures = append(failures, err)
			twins[twinName(name)] = twin
		}
	}
	return twins, errors.Join(failures...)
}

// isMirrored reports whether a file gets a twin. "move.go" and "move_test.go" do.
// "doc.go", "example_test.go" and "statestore_v6.go" do not.
func isMirrored(name string) bool {
	base := path.Base(name)
	if base == "doc.go" || strings.HasPrefix(base, "example_") {
		return false
	}
	return !strings.Contains(base, "_v6")
}

// twinName turns "tf6muxserver/move_test.go" into "tf5muxserver/move_gen_test.go".
func twinName(name string) string {
	name = swapVersions(name)
	if stem, isTest := strings.CutSuffix(name, "_test.go"); isTest {
		return stem + "_gen_test.go"
	}
	return strings.TrimSuffix(name, ".go") + "_gen.go"
}

// mirror drops the lines that are marked for protocol 6, gives three RPCs their protocol 5
// names, and swaps the versions. It refuses a file whose meaning the swap might change.
func mirror(name, source string) (string, error) {
	source = lineOnlyInSix.ReplaceAllString(source, "")
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
	if err != nil {
		return "", err
	}
	found := commentsWithVersions(file)
	if strings.HasSuffix(name, "_test.go") {
		found = append(found, examples(file)...)
	} else {
		// The strings of a test are checked when its twin runs. These may reach a user.
		found = append(found, stringsWithVersions(file)...)
	}
	if len(found) > 0 {
		return "", fmt.Errorf("%s: cannot mirror %s. Leave the version out, or write it once for each "+
			"protocol: in doc.go, example_*.go, or files with _v6 and _v5 in their names", name, strings.Join(found, ", "))
	}
	return header(name) + swapVersions(rpcname.Old(source)), nil
}

// commentsWithVersions describes each comment that names a protocol version, such as
// "SDKv2 speaks protocol 5". "Terraform 1.5" and "[tf6server.Serve]" pass.
func commentsWithVersions(file *ast.File) []string {
	var found []string
	for _, comment := range file.Comments {
		// A phrase may be split across two lines.
		text := strings.Join(strings.Fields(comment.Text()), " ")
		if versionInText.MatchString(ownProtocol.ReplaceAllString(text, "")) {
			found = append(found, fmt.Sprintf("the comment %q", text))
		}
	}
	return found
}

// stringsWithVersions describes each string that names a protocol version, such as
// "use tf6muxserver". An import path passes, because the compiler checks it.
func stringsWithVersions(file *ast.File) []string {
	var found []string
	ast.Inspect(file, func(node ast.Node) bool {
		literal, isLiteral := node.(*ast.BasicLit)
		if isLiteral && versionInText.MatchString(literal.Value) {
			found = append(found, "the string "+literal.Value)
		}
		_, isImport := node.(*ast.ImportSpec)
		return !isImport
	})
	return found
}

// examples describes each example. On fakes, one can pass with its versions swapped and
// still teach something false, such as V6("sdkv2", ...).
func examples(file *ast.File) []string {
	var found []string
	for _, declaration := range file.Decls {
		function, isFunction := declaration.(*ast.FuncDecl)
		if isFunction && strings.HasPrefix(function.Name.Name, "Example") {
			found = append(found, "the example "+function.Name.Name)
		}
	}
	return found
}

func swapVersions(text string) string {
	return swapped.ReplaceAllStringFunc(text, strings.NewReplacer("5", "6", "6", "5").Replace)
}
