package muxtest

import (
	"os"
	"slices"
	"strings"
	"testing"
)

type variable struct {
	name, value string
}

func parseVariables(entries []string) (variables []variable) {
	for _, entry := range entries {
		name, value, given := strings.Cut(entry, "=")
		if !given {
			value = "1" // a valid string, number and bool
		}
		if name = strings.TrimSpace(name); name != "" {
			variables = append(variables, variable{name, value})
		}
	}
	return variables
}

// environments returns the variables to set in each round.
func environments(variables []variable) [][]variable {
	rounds := [][]variable{nil}
	for _, v := range variables {
		rounds = append(rounds, []variable{v})
	}
	if len(variables) > 1 {
		rounds = append(rounds, variables)
	}
	return rounds
}

// setEnvironment sets some of the variables and unsets the others.
func setEnvironment(t testing.TB, variables, set []variable) (restore func()) {
	var original []variable
	for _, v := range variables {
		if value, present := os.LookupEnv(v.name); present {
			original = append(original, variable{v.name, value})
		}
	}
	apply := func(set []variable) {
		for _, v := range variables {
			t.Setenv(v.name, "") // refuses a parallel test, which would race
			if err := os.Unsetenv(v.name); err != nil {
				t.Errorf("cannot unset %s: %v", v.name, err)
			}
		}
		for _, v := range set {
			t.Setenv(v.name, v.value)
		}
	}
	apply(set)
	return func() { apply(original) }
}

func describeEnvironment(variables, set []variable) string {
	state := " set"
	if set == nil {
		set, state = variables, " unset"
	}
	names := make([]string, len(set))
	for i, v := range set {
		names[i] = v.name
	}
	return strings.Join(names, " and ") + state
}

// everyMachineHas lists the variables that stay when the others are taken away.
var everyMachineHas = []string{"HOME", "USER", "PATH", "TMPDIR", "USERPROFILE", "SYSTEMROOT", "TEMP", "TMP"}

// withoutVariables runs f in an all but empty environment. A parallel test cannot do that.
func withoutVariables(t testing.TB, f func()) (ran bool) {
	var variables []variable
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); name != "" && !slices.Contains(everyMachineHas, strings.ToUpper(name)) {
			variables = append(variables, variable{name: name})
		}
	}
	defer func() { _ = recover() }() // how t.Setenv refuses
	defer setEnvironment(t, variables, nil)()
	f()
	return true
}
