package main

import (
	"testing"

	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
)

func TestProvider(t *testing.T) {
	muxtest.Check(t, newServer, "FILES_DIRECTORY")
}

func TestNoteHasMoved(t *testing.T) {
	server, err := newServer()
	if err != nil {
		t.Fatal(err)
	}
	muxtest.AssertServes(t, server, "framework", mux.Resource, "files_note")
}
