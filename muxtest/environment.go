package muxtest

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// A variable is one of the environment. Its name is never empty.
type variable struct {
	name, value string
}

// parseVariables reads entries of the form "NAME" or "NAME=value", and skips blank ones.
func parseVariables(entries []string) (variables []variable) {
	for _, entry := range entries {
		name, value, given := strings.Cut(entry, "=")
		if !given {
			value = "1" // a valid string, number and bool
		}
		name = strings.TrimSpace(name)
		if name != "" {
			variables = append(variables, variable{name: name, value: value})
		}
	}
	return variables
}

// environments returns the variables to set in each round: none, each by itself, and all.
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
			original = append(original, variable{name: v.name, value: value})
		}
	}
	setOnly(t, variables, set)
	return func() { setOnly(t, variables, original) }
}

func setOnly(t testing.TB, variables, set []variable) {
	for _, v := range variables {
		t.Setenv(v.name, "") // refuses a parallel test, which would race
		err := os.Unsetenv(v.name)
		if err != nil {
			t.Errorf("cannot unset %s: %v", v.name, err)
		}
	}
	for _, v := range set {
		t.Setenv(v.name, v.value)
	}
}

// describeEnvironment words one round, to follow "With".
func describeEnvironment(variables, set []variable) string {
	if len(set) == 0 {
		return joinNames(variables) + " unset"
	}
	return joinNames(set) + " set"
}

func joinNames(variables []variable) string {
	names := make([]string, len(variables))
	for i, v := range variables {
		names[i] = v.name
	}
	return strings.Join(names, " and ")
}

// everyMachineHas lists the variables that stay when the others are taken away.
var everyMachineHas = []string{"HOME", "USER", "PATH", "TMPDIR", "USERPROFILE", "SYSTEMROOT", "TEMP", "TMP"}

// withoutVariables runs f in an all but empty environment. A parallel test cannot do that.
func withoutVariables(t testing.TB, f func()) (ran bool) {
	var variables []variable
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		stays := slices.Contains(everyMachineHas, strings.ToUpper(name))
		if name != "" && !stays {
			variables = append(variables, variable{name: name})
		}
	}
	// t.Setenv refuses a parallel test with a panic, and a test cannot ask whether it is one.
	defer func() { _ = recover() }()
	restore := setEnvironment(t, variables, nil)
	defer restore()
	f()
	return true
}
