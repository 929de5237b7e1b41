package mux

import "slices"

// A Conflict is every way in which two members disagree on one subject. Its
// Error text is what users read in the diagnostic.
type Conflict struct {
	Subject Subject
	// Kind and Name identify the type when Subject is MigratedType.
	Kind Kind
	Name string
	// Members are in the order in which they were listed. For a migration they
	// are From and To.
	Members [2]string
	// Differences are sorted: errors before warnings, then by path.
	Differences []Difference
}

// A Subject is what the members of a [Conflict] disagree on.
type Subject int

// The subjects.
const (
	ProviderSchema     Subject = iota + 1 // the provider block
	ProviderMetaSchema                    // the provider_meta block
	TypeNames                             // names that both members claim
	MigratedType                          // the old and new schema of a Migration
)

// A Difference is one point of a [Conflict].
type Difference struct {
	// Path is the dotted path of an argument, such as "update.gssapi.realm", and
	// is empty for the block itself. For TypeNames it is the type name.
	Path string
	// Field is what differs: "presence", "type", "nesting", "identity_version",
	// "owner" for a name claimed twice, or a field of the protocol's schema in
	// snake case, such as "required", "max_items" or "description".
	Field string
	// Values holds each member's side, in the order of Conflict.Members.
	Values [2]string
	// Hint gives the cause and the fix, where they are known.
	Hint string
	// Warning marks a difference with which the provider still loads: in documentation,
	// or in item limits that can both be met.
	Warning bool
}

// Warning reports whether every difference is a warning, so that the provider still loads.
func (c *Conflict) Warning() bool {
	return !slices.ContainsFunc(c.Differences, func(d Difference) bool { return !d.Warning })
}
