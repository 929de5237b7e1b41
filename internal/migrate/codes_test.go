package migrate_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/mux"
)

// Go cannot list constants, so this reads their declarations.
func TestEveryCodeAboutAPortCanBeAccepted(t *testing.T) {
	source, err := os.ReadFile("../../mux/finding.go")
	if err != nil {
		t.Fatal(err)
	}
	_, aboutPorts, found := strings.Cut(string(source), "// The codes of findings about a port")
	if !found {
		t.Fatal("mux/finding.go has no codes of findings about a port")
	}
	for _, match := range regexp.MustCompile(`Code = "(.+?)"`).FindAllStringSubmatch(aboutPorts, -1) {
		if !slices.Contains(migrate.AcceptableCodes, mux.Code(match[1])) {
			t.Errorf("AcceptableCodes lacks %q, so Validate would call that entry misspelled", match[1])
		}
	}
}
