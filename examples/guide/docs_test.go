package guide

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var (
	repository = os.DirFS("../..")
	goBlock    = regexp.MustCompile("(?s)```go\n(.*?)```")
	link       = regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
)

// readAll returns the repository's files that have an extension, by path.
func readAll(t *testing.T, extension string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case path.Ext(name) == extension:
			content, err := fs.ReadFile(repository, name)
			files[name] = string(content)
			return err
		}
		return nil
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found no %s files: %v", extension, err)
	}
	return files
}

func unindented(code string) string { return strings.Join(strings.Fields(code), " ") }

// Each Go block in the docs is a passage of a file that the tests compile.
func TestCodeInTheDocsIsCompiled(t *testing.T) {
	var code strings.Builder
	for _, source := range readAll(t, ".go") {
		code.WriteString(unindented(source) + "\n")
	}
	for name, page := range readAll(t, ".md") {
		for _, match := range goBlock.FindAllStringSubmatch(page, -1) {
			if !strings.Contains(code.String(), unindented(match[1])) {
				t.Errorf("%s shows code that is in no Go file:\n%s", name, match[1])
			}
		}
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	for name, page := range readAll(t, ".md") {
		for _, match := range link.FindAllStringSubmatch(goBlock.ReplaceAllString(page, ""), -1) {
			if _, err := fs.Stat(repository, path.Join(path.Dir(name), match[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

// The tests in examples/cases hold the golden file to what the real SDKs make the mux say.
func TestMismatchInTheDocsIsTheRealOne(t *testing.T) {
	golden := readAll(t, ".txt")["examples/cases/testdata/default_func_set.txt"]
	summary, detail, found := strings.Cut(golden, ": ")
	if !found {
		t.Fatalf("the golden file has no summary:\n%s", golden)
	}
	pages := readAll(t, ".md")
	for name, want := range map[string]string{"README.md": summary + " " + detail, "docs/diagnostics.md": detail} {
		if !strings.Contains(unindented(pages[name]), unindented(want)) {
			t.Errorf("%s does not show this:\n%s", name, want)
		}
	}
}
