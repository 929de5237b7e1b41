package router

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/nearest"
	"github.com/providermux/providermux/internal/process/typelist"
	"github.com/providermux/providermux/mux"
)

// notImplemented holds summaries that log filters and tests rely on.
var notImplemented = [kindCount]string{
	mux.Resource:          "Resource Not Implemented",
	mux.DataSource:        "Data Source Not Implemented",
	mux.EphemeralResource: "Ephemeral Resource Not Implemented",
	mux.ListResource:      "List Resource Not Implemented",
	mux.Function:          "Function Not Implemented",
	mux.Action:            "Action Not Implemented",
	mux.StateStore:        "State Store Not Implemented",
}

// noOwnerError explains why a type has no owner: the user left it out, several members claim it,
// its migration lacks a side, or no member has it.
func (t *Table) noOwnerError(key Key) error {
	claimants := t.claims[key.Kind][key.Name]
	if claimants != nil && t.LeftOut(key) {
		detail := fmt.Sprintf("The environment variable %s leaves out the %s. Add it there, or unset the variable.", typelist.Types, key)
		return &fault.Problem{Summary: notImplemented[key.Kind], Detail: detail}
	}
	var errs []error
	if len(claimants) > 1 {
		var twice duplicates
		twice.addType(key, claimants)
		errs = append(errs, twice.err())
	}
	if migration := t.router.migrations[key]; migration != nil {
		errs = append(errs, migration.checkBothSides(claimants))
	}
	if errs != nil {
		return errors.Join(errs...)
	}

	detail := fmt.Sprintf("This provider has no %s named %q.", key.Kind, key.Name)
	if kinds := t.kindsOf(key.Name); kinds != nil {
		detail += fmt.Sprintf(" It has that name as another kind: %s.", strings.Join(kinds, ", "))
	}
	if similar := t.closest(key); similar != "" {
		detail += fmt.Sprintf(" Did you mean %q?", similar)
	}
	return &fault.Problem{Summary: notImplemented[key.Kind], Detail: detail}
}

// kindsOf returns the kinds under which a name is claimed.
func (t *Table) kindsOf(name string) (kinds []string) {
	for kind, claims := range t.claims {
		if claims[name] != nil {
			kinds = append(kinds, mux.Kind(kind).String())
		}
	}
	return kinds
}

// closest guesses which name of that kind was meant, or returns "". It allows a typo in every
// third letter, and two at most.
func (t *Table) closest(key Key) string {
	typed := strings.ToLower(strings.TrimSpace(key.Name))
	names := slices.Collect(maps.Keys(t.claims[key.Kind]))
	return nearest.Name(typed, names, min(2, len(typed)/3))
}
