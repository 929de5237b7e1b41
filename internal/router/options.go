package router

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/providermux/providermux/mux"
)

// normalised returns a copy of the options that the author can no longer change.
func normalised(opts mux.Options) mux.Options {
	opts.Interceptors = slices.Clone(opts.Interceptors)
	opts.Migrations = slices.Clone(opts.Migrations)
	opts.Renames = maps.Clone(opts.Renames)
	opts.RenameAccept = maps.Clone(opts.RenameAccept)

	for i, m := range opts.Migrations {
		opts.Migrations[i].Kind = cmp.Or(m.Kind, mux.Resource)
		opts.Migrations[i].Accept = cleanEntries(m.Accept)
	}
	for name, entries := range opts.RenameAccept {
		opts.RenameAccept[name] = cleanEntries(entries)
	}
	return opts
}

var (
	// A dot or a colon, and the spaces around it.
	separator = regexp.MustCompile(`\s*([.:])\s*`)
	// A position in a path, as HCL or SDKv2 writes it.
	position = regexp.MustCompile(`\s*\[[^]]*]|\.\d+\b|\.\*`)
)

// cleanEntries takes Accept entries as people type them: " Value-Differs: Rule[0].zone"
// is "value-differs:rule.zone".
//
// It rejects none. A misspelled entry accepts nothing, which is no reason to keep a
// provider from loading, so Validate and muxtest.Check report it.
func cleanEntries(typed []string) []string {
	var entries []string
	for _, entry := range typed {
		entry = strings.ToLower(entry)
		entry = separator.ReplaceAllString(entry, "$1")
		entry = position.ReplaceAllString(entry, "")
		entry = strings.TrimSpace(entry)
		if entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// checkMembers requires of each member a factory and a name of its own. "sdk" and "framework"
// pass, and "sdk" and " sdk" do not.
func checkMembers[S any](specs []Spec[S]) error {
	var errs []error
	positions := map[string]int{}
	for i, spec := range specs {
		name := strings.TrimSpace(spec.Name)
		first, repeated := positions[name]
		switch {
		case name == "":
			errs = append(errs, fmt.Errorf("member %d has an empty name", i+1))
		case repeated:
			errs = append(errs, fmt.Errorf("members %d and %d are both named %q", first+1, i+1, name))
		default:
			positions[name] = i
		}
		if spec.Factory == nil {
			errs = append(errs, fmt.Errorf("member %q has a nil factory", spec.Name))
		}
	}
	return errors.Join(errs...)
}

// checkOptions joins the mistakes that show without calling a member.
func checkOptions[S any](opts mux.Options, specs []Spec[S]) error {
	var errs []error
	for i, interceptor := range opts.Interceptors {
		if interceptor == nil {
			errs = append(errs, fmt.Errorf("interceptor %d is nil", i+1))
		}
	}

	hasConfig := func(spec Spec[S]) bool { return !spec.WithoutConfig }
	if opts.MergeProviderSchemas && !slices.ContainsFunc(specs, hasConfig) {
		errs = append(errs, errors.New("MergeProviderSchemas is set, but every member is WithoutConfig"))
	}

	names := make([]string, len(specs))
	for i, spec := range specs {
		names[i] = spec.Name
	}
	listed := map[Key]bool{}
	for _, m := range opts.Migrations {
		key := Key{Kind: m.Kind, Name: m.Name}
		if err := checkMigration(m, names, listed[key]); err != nil {
			errs = append(errs, fmt.Errorf("the migration of %s %q %w", m.Kind, m.Name, err))
		}
		listed[key] = true
	}

	for _, from := range slices.Sorted(maps.Keys(opts.Renames)) {
		to := opts.Renames[from]
		switch {
		case !isTypeName(from) || !isTypeName(to):
			errs = append(errs, fmt.Errorf("the rename of %q to %q has a type name that is empty or holds spaces", from, to))
		case from == to:
			errs = append(errs, fmt.Errorf("the rename of %q leads to itself", from))
		}
	}
	for _, from := range slices.Sorted(maps.Keys(opts.RenameAccept)) {
		if opts.Renames[from] == "" {
			errs = append(errs, fmt.Errorf("RenameAccept lists %q, which is not an old name in Renames", from))
		}
	}
	return errors.Join(errs...)
}

// checkMigration returns the end of a sentence that starts with the migration.
func checkMigration(m mux.Migration, members []string, repeated bool) error {
	for _, name := range []string{m.From, m.To} {
		if !slices.Contains(members, name) {
			return fmt.Errorf("names the unknown member %q: the members are %q", name, members)
		}
	}
	switch {
	case m.Kind < mux.Resource || m.Kind >= kindCount:
		return errors.New("has an unknown kind")
	case !isTypeName(m.Name):
		return errors.New("has a type name that is empty or holds spaces")
	case m.From == m.To:
		return fmt.Errorf("has %q as both From and To", m.From)
	case repeated:
		return errors.New("is listed twice")
	}
	return nil
}

// isTypeName accepts "aws_vpc", and neither "" nor "aws_vpc ".
func isTypeName(name string) bool {
	return name != "" && !strings.ContainsAny(name, " \t\r\n")
}
