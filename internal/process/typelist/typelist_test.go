package typelist_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/process/typelist"
)

func read(t *testing.T, typed string) typelist.List {
	t.Helper()
	t.Setenv(typelist.Rollback, typed)
	return typelist.Read(typelist.Rollback)
}

func TestWhatPeopleType(t *testing.T) {
	for _, typed := range []string{
		"files_note", "a,files_note", "a; files_note;", "a files_note", "a\r\n\tfiles_note\r\n", `"files_note"`, `'a','files_note'`,
		`["a", "files_note"]`, `\"files_note\"`, "“files_note”", "\ufefffiles_note\u00a0", "FILES_Note", "*", "files_*", "*_note", "files_n?te",
	} {
		if !read(t, typed).Has("files_note") {
			t.Errorf("%q does not list files_note", typed)
		}
	}
	for _, typed := range []string{"", ` , ; "" `, "files", "files_", "files_notes", "aws_*"} {
		if read(t, typed).Has("files_note") {
			t.Errorf("%q lists files_note", typed)
		}
	}
}

func TestUnmatched(t *testing.T) {
	eligible := []string{"files_manifest", "files_note"}
	own := append([]string{"files_file"}, eligible...)
	for typed, nearest := range map[string]string{
		"files_note,files_m*,*": "", "aws_instance,aws_*": "", "filescc_note": "",
		"files_nte": "files_note", "flies_note": "files_note", "files_note.todo": "files_note", "files_file": "files_note", "files_manifesto*": "files_manifest",
	} {
		err := errors.Join(read(t, typed).Unmatched(eligible, own, "migrating type")...)
		if (err == nil) != (nearest == "") || err != nil && !strings.Contains(err.Error(), fmt.Sprintf("The nearest is %q", nearest)) {
			t.Errorf("%q: got %v, want the nearest name %q", typed, err, nearest)
		}
	}
}
