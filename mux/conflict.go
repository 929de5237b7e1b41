package mux

import "strconv"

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

// String returns the subject as it reads in a sentence, such as "provider schema".
func (s Subject) String() string {
	switch s {
	case ProviderSchema:
		return "provider schema"
	case ProviderMetaSchema:
		return "provider_meta schema"
	case TypeNames:
		return "type names"
	case MigratedType:
		return "migrated type"
	default:
		return "Subject(" + strconv.Itoa(int(s)) + ")"
	}
}

// A Difference is one point of a [Conflict].
type Difference struct {
	// Path is the dotted path of an argument, such as "update.gssapi.realm", and
	// is empty for the block itself. For TypeNames it is the type name.
	Path string
	// Field is what differs: one of the constants, such as [FieldRequired]. A field
	// that a newer terraform-plugin-go adds to schemas has its name there, in snake case.
	Field string
	// Values holds each member's side, in the order of Conflict.Members.
	Values [2]string
	// Hint gives the cause and the fix, where they are known.
	Hint string
	// Warning marks a difference with which the provider still loads: in documentation,
	// or in item limits that can both be met.
	Warning bool
}

// The values of [Difference.Field].
const (
	FieldPresence = "presence" // only one member declares the argument or block
	FieldType     = "type"     // such as string against number
	FieldNesting  = "nesting"  // such as a list block against a set block, or against an attribute
	FieldOwner    = "owner"    // both members register the type name

	FieldRequired  = "required"
	FieldOptional  = "optional"
	FieldComputed  = "computed"
	FieldSensitive = "sensitive"
	FieldWriteOnly = "write_only"
	FieldMinItems  = "min_items"
	FieldMaxItems  = "max_items"

	FieldDescription        = "description"
	FieldDescriptionKind    = "description_kind" // plain text against Markdown
	FieldDeprecated         = "deprecated"
	FieldDeprecationMessage = "deprecation_message"

	FieldVersion         = "version"          // of the schema
	FieldIdentityVersion = "identity_version" // of a resource's identity schema
)

// Warning reports whether every difference is a warning, so that the provider still loads.
func (c *Conflict) Warning() bool {
	for _, d := range c.Differences {
		if !d.Warning {
			return false
		}
	}
	return true
}
