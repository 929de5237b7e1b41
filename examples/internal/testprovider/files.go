package main

// Scenarios made from the example provider, and from package ports.

import (
	"os"

	"github.com/providermux/providermux/examples/files/fwprovider"
	"github.com/providermux/providermux/examples/files/sdkprovider"
	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/examples/internal/ports"
	"github.com/providermux/providermux/mux"
)

func files() halves.Pair {
	sdk := sdkprovider.New()
	return halves.Pair{SDK: sdk, Framework: listing{fwprovider.New(sdk.Meta)}, Borrower: "framework", Options: mux.Options{
		Migrations: []mux.Migration{{Name: "files_note", From: "sdkv2", To: "framework"}},
		Renames:    map[string]string{"files_text": "files_file"},
	}}
}

// port is the case of package ports that TEST_PORT names. Its backend is the working directory.
func port() halves.Pair {
	pair := ports.Cases[os.Getenv("TEST_PORT")].Pair(".", os.Getenv("TEST_FAULTY") != "")
	if os.Getenv("TEST_MIGRATION_IS_OVER") != "" {
		pair.Options.Migrations, pair.SDK.ResourcesMap = nil, nil
	}
	return pair
}

func renames() halves.Pair { return ports.Renames(".", os.Getenv("TEST_FAULTY") != "") }
