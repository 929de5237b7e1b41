package guide

import (
	"go/doc/comment"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"
	"testing"
)

// Each block of code in a public package's comments is a passage of a file in this module,
// and so compiles against the real SDKs.
func TestCodeInCommentsIsCompiled(t *testing.T) {
	sources := readAll(t, ".go")
	var compiled strings.Builder
	for name, source := range sources {
		if strings.HasPrefix(name, "examples/") {
			compiled.WriteString(tokens(source))
		}
	}

	checked := 0
	for name, source := range sources {
		if !isPublic(name) {
			continue
		}
		for _, block := range codeInComments(t, name, source) {
			checked++
			if !strings.Contains(compiled.String(), tokens(block)) {
				t.Errorf("%s shows code that is in no Go file under examples:\n%s", name, block)
			}
		}
	}
	if checked == 0 {
		t.Error("found no code in any comment")
	}
}

// isPublic reports whether a file's comments are published. Those of "mux/route.go" are.
// Those of "mux/example_test.go" and "bench/plan/main.go" are not.
func isPublic(name string) bool {
	folder, _, _ := strings.Cut(name, "/")
	if folder == "internal" || folder == "examples" || folder == "bench" {
		return false
	}
	return !strings.HasSuffix(name, "_test.go")
}

// codeInComments returns the indented blocks in a file's comments that call something.
// Tables are indented too, but have no parentheses.
func codeInComments(t *testing.T, name, source string) []string {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	var blocks []string
	for _, group := range file.Comments {
		for _, block := range new(comment.Parser).Parse(group.Text()).Content {
			code, isIndented := block.(*comment.Code)
			if isIndented && strings.Contains(code.Text, "(") {
				blocks = append(blocks, code.Text)
			}
		}
	}
	return blocks
}

// tokens returns code without its layout and comments, so that no comment can match itself.
func tokens(code string) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	var out strings.Builder
	for {
		_, kind, literal := s.Scan()
		if kind == token.EOF {
			return out.String()
		}
		out.WriteString(kind.String() + literal + " ")
	}
}
